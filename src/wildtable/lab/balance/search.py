"""The search for the hardest fight that still meets a target."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing

from msgspec import Struct

from wildtable.core.errors import did_you_mean
from wildtable.lab.balance.foes import PERCENTS, FoeAdjustment, VariableFoes
from wildtable.lab.balance.target import Target
from wildtable.lab.job import Job, new_seed, seeds
from wildtable.lab.results import Rate, Results
from wildtable.lab.simulation import batches
from wildtable.refusal import Refusal

WAYS_TO_VARY = ("both", "number", "strength")
FIGHTS = 2000
MOST_FIGHTS = 100_000
FIRST_FIGHTS = 50  # A candidate is first judged after this many, and then each time that they have doubled.

Candidate = tuple[int, int]  # a number of foes, and a percentage of their HP


class TrialReport(Struct):
    """A `Trial` as JSON."""

    foes: int
    hp_percent: int
    commands: tuple[str, ...]
    fights: int
    wins: Rate
    any_death: Rate


class Trial(Struct, frozen=True):
    """A change that was tried, and how its fights went."""

    change: FoeAdjustment
    results: Results

    def __str__(self) -> str:
        return f"{self.change}: {self.summary}"

    @property
    def summary(self) -> str:
        wins, deaths = self.results.win(self.results.party), self.results.any_death(self.results.party)
        return f"the party wins {wins.value:.1%}, and someone dies in {deaths.value:.1%}"

    def report(self) -> TrialReport:
        return TrialReport(
            foes=self.change.foes,
            hp_percent=self.change.percent,
            commands=self.change.commands,
            fights=self.results.fights,
            wins=self.results.win(self.results.party).as_rate(),
            any_death=self.results.any_death(self.results.party).as_rate(),
        )


class Progress(Struct, frozen=True):
    change: FoeAdjustment  # what is being played
    checking: bool  # It is the likely answer, and is being checked on fresh seeds.
    done: int  # fights, out of those `planned`
    planned: int
    fights: int  # in the whole search so far

    def __str__(self) -> str:
        return f"{'Checking' if self.checking else 'Trying'} {self.change}"


class Answer(Struct, frozen=True):
    met: bool
    trial: Trial  # the hardest fight that met the target on fresh seeds, or else the easiest of all
    before: Trial  # the scene as it is
    harder: Trial | None  # the nearest harder fight that was tried, and fell short


class Search:
    """A binary search over candidates, all played on the same seeds. Its choice is then checked on fresh seeds."""

    def __init__(
        self,
        job: Job,
        target: Target,
        by: str = "both",
        foes: Sequence[str] = (),
        seed: int | None = None,
        fights: int = FIGHTS,
    ) -> None:
        if by not in WAYS_TO_VARY:
            raise Refusal(f"Foes can't be varied by “{by}”.{did_you_mean(by, WAYS_TO_VARY)}")
        if not 0 < fights <= MOST_FIGHTS:
            raise Refusal(f"A check is from 1 to {MOST_FIGHTS:,} fights.")
        target.verify(fights)
        self.target, self.by, self.fights = target, by, fights
        self.seed = new_seed() if seed is None else seed
        self.variable_foes = VariableFoes(job, foes)
        self.tried: dict[Candidate, Trial] = {}
        self.answer: Answer | None = None  # once `run` has ended
        self._fights_played = 0
        self._batches: Callable[[Job, range], Generator[Results, None, None]] = batches

    def run(self, executor: Executor | None = None, workers: int = 1) -> Generator[Progress, None, None]:
        """Search, yielding progress about ten times a second, and set `answer`. Close the generator to stop.

        The answer is the same on any executor.
        """
        self._batches = lambda job, chosen: batches(job, chosen, executor, workers)
        present = (len(self.variable_foes.names), 100)
        yield from self._passes(present, self.fights // 4)  # That is enough to describe the scene as it is.
        candidates = [present]
        if self.by != "strength":
            candidates = yield from self._up_to_hardest_passing(
                [(number, 100) for number in self.variable_foes.numbers], present
            )
        if self.by != "number" and (number := candidates[-1][0]):
            strengths = [(number, percent) for percent in PERCENTS if percent >= 100 or len(candidates) == 1]
            candidates = candidates[:-1] + (yield from self._up_to_hardest_passing(strengths, (number, 100)))

        checked: dict[Candidate, Trial] = {}
        for candidate in reversed(candidates):
            checked[candidate] = yield from self._check(candidate, len(checked))
            if met := self.target.met(checked[candidate].results):
                break
        known = self.tried | checked
        harder = min((other for other in known if other > candidate), default=None)
        self.answer = Answer(met, known[candidate], known[present], known[harder] if met and harder else None)

    def _up_to_hardest_passing(
        self, candidates: list[Candidate], start: Candidate
    ) -> Generator[Progress, None, list[Candidate]]:
        """Return the candidates up to the hardest that is likely to meet the target, or else only the easiest."""
        good, bad, index, stride = -1, len(candidates), candidates.index(start), 1
        while bad - good > 1:
            if (yield from self._passes(candidates[index])):
                good = index
            else:
                bad = index
            # Crowds take long to play, so go up by growing strides until one fails, and only then halve the range.
            index = min(good + stride, bad - 1) if bad == len(candidates) else (good + bad) // 2
            stride *= 2
        return candidates[: max(good, 0) + 1]

    def _passes(self, candidate: Candidate, least: int = 0) -> Generator[Progress, None, bool]:
        """Return whether a candidate is likely to meet the target.

        It is played until that is clear, or for half as many fights as a check.
        """
        if candidate not in self.tried:
            change, job = self.variable_foes.changed(*candidate)
            results, most = Results(job.party), max(1, self.fights // 2)
            while results.fights < most and not (self.target.met(results) or self.target.missed(results)):
                more = min(max(FIRST_FIGHTS, least, results.fights), most - results.fights)
                yield from self._play(change, job, seeds(self.seed, more, results.fights), results, False)
            self.tried[candidate] = Trial(change, results)
        return self.target.likely_met(self.tried[candidate].results, self.fights)

    def _check(self, candidate: Candidate, earlier: int) -> Generator[Progress, None, Trial]:
        change, job = self.variable_foes.changed(*candidate)
        results = Results(job.party)
        yield from self._play(change, job, seeds(self.seed, self.fights, (1 + earlier) * self.fights), results, True)
        return Trial(change, results)

    def _play(
        self, change: FoeAdjustment, job: Job, chosen: range, results: Results, checking: bool
    ) -> Generator[Progress, None, None]:
        planned = results.fights + len(chosen)
        with closing(self._batches(job, chosen)) as played:
            for batch in played:
                results.add(batch)
                self._fights_played += batch.fights
                yield Progress(change, checking, results.fights, planned, self._fights_played)
