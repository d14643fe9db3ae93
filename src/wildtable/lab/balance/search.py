"""The search for the hardest fight that still meets a target."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing

from msgspec import Struct

from wildtable.core.errors import did_you_mean
from wildtable.lab.balance.opposition import PERCENTS, Change, Opposition
from wildtable.lab.balance.target import Target
from wildtable.lab.job import Job, new_seed, seeds
from wildtable.lab.results import Rate, Results
from wildtable.lab.simulation import batches
from wildtable.refusal import Refusal

WAYS = ("both", "number", "strength")
FIGHTS = 2000
MOST_FIGHTS = 100_000
FIRST_LOOK = 50  # fights; each later look doubles them

Setting = tuple[int, int]  # a number of foes, and a percentage of their HP


class TrialReport(Struct):
    """A `Trial` as JSON."""

    foes: int
    hp_percent: int
    commands: tuple[str, ...]
    fights: int
    wins: Rate
    any_death: Rate


class Trial(Struct, frozen=True):
    change: Change
    results: Results

    def __str__(self) -> str:
        return f"{self.change}: {self.outlook}"

    @property
    def outlook(self) -> str:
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
    change: Change  # what is being played,
    checking: bool  # whether on fresh seeds, as the likely answer,
    done: int  # and how far that has come
    planned: int
    fights: int  # in the whole search so far

    def __str__(self) -> str:
        return f"{'Checking' if self.checking else 'Trying'} {self.change}"


class Answer(Struct, frozen=True):
    met: bool
    trial: Trial  # on fresh seeds: the hardest fight that met the target, or else the easiest, which didn't
    before: Trial  # the scene as it is
    harder: Trial | None  # the nearest harder fight that was tried, and fell short


class Search:
    """It tries candidates on one run of seeds, halving the range, and then checks its choice on seeds of its own."""

    def __init__(
        self,
        job: Job,
        target: Target,
        by: str = "both",
        foes: Sequence[str] = (),
        seed: int | None = None,
        fights: int = FIGHTS,
    ) -> None:
        if by not in WAYS:
            raise Refusal(f"Foes can't be varied by “{by}”.{did_you_mean(by, WAYS)}")
        if not 0 < fights <= MOST_FIGHTS:
            raise Refusal(f"A check is from 1 to {MOST_FIGHTS:,} fights.")
        target.verify(fights)
        self.target, self.by, self.fights = target, by, fights
        self.seed = new_seed() if seed is None else seed
        self.opposition = Opposition(job, foes)
        self.tried: dict[Setting, Trial] = {}
        self.answer: Answer | None = None  # once `run` has ended
        self._fought = 0
        self._batches: Callable[[Job, range], Generator[Results, None, None]] = batches

    def run(self, executor: Executor | None = None, workers: int = 1) -> Generator[Progress, None, None]:
        """Progress, about ten times a second. The answer is the same on any executor. Close it to stop."""
        self._batches = lambda job, chosen: batches(job, chosen, executor, workers)
        present = (len(self.opposition.names), 100)
        yield from self._passes(present, self.fights // 4)  # enough to say how things stand
        ladder = [present]
        if self.by != "strength":
            ladder = yield from self._passing([(number, 100) for number in self.opposition.numbers], present)
        if self.by != "number" and (number := ladder[-1][0]):
            rungs = [(number, percent) for percent in PERCENTS if percent >= 100 or len(ladder) == 1]
            ladder = ladder[:-1] + (yield from self._passing(rungs, (number, 100)))

        checked: dict[Setting, Trial] = {}
        for setting in reversed(ladder):
            checked[setting] = yield from self._check(setting, len(checked))
            if met := self.target.met(checked[setting].results):
                break
        known = self.tried | checked
        harder = min((other for other in known if other > setting), default=None)
        self.answer = Answer(met, known[setting], known[present], known[harder] if met and harder else None)

    def _passing(self, ladder: list[Setting], start: Setting) -> Generator[Progress, None, list[Setting]]:
        """The rungs up to the hardest that promises to meet the target, or else only the easiest."""
        good, bad, rung, stride = -1, len(ladder), ladder.index(start), 1
        while bad - good > 1:
            if (yield from self._passes(ladder[rung])):
                good = rung
            else:
                bad = rung
            # Crowds take long to play, so go up by growing strides until some rung fails.
            rung, stride = min(good + stride, bad - 1) if bad == len(ladder) else (good + bad) // 2, 2 * stride
        return ladder[: max(good, 0) + 1]

    def _passes(self, setting: Setting, least: int = 0) -> Generator[Progress, None, bool]:
        """Play until the verdict is plain, or for half as many fights as a check."""
        if setting not in self.tried:
            change, job = self.opposition.changed(*setting)
            results, most = Results(job.party), max(1, self.fights // 2)
            while results.fights < most and not (self.target.met(results) or self.target.missed(results)):
                more = min(max(FIRST_LOOK, least, results.fights), most - results.fights)
                yield from self._play(change, job, seeds(self.seed, more, results.fights), results, False)
            self.tried[setting] = Trial(change, results)
        return self.target.promising(self.tried[setting].results, self.fights)

    def _check(self, setting: Setting, earlier: int) -> Generator[Progress, None, Trial]:
        change, job = self.opposition.changed(*setting)
        results = Results(job.party)
        yield from self._play(change, job, seeds(self.seed, self.fights, (1 + earlier) * self.fights), results, True)
        return Trial(change, results)

    def _play(
        self, change: Change, job: Job, chosen: range, results: Results, checking: bool
    ) -> Generator[Progress, None, None]:
        planned = results.fights + len(chosen)
        with closing(self._batches(job, chosen)) as played:
            for batch in played:
                results.add(batch)
                self._fought += batch.fights
                yield Progress(change, checking, results.fights, planned, self._fought)
