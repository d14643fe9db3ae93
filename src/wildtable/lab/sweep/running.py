"""Playing a plan, in parts that are the same wherever and whenever they are played."""

# Not compiled: it only hands work out.

from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice, pairwise
from math import ceil

from wildtable.lab.job import MOST_FIGHTS, Job, seeds
from wildtable.lab.sweep.journal import Journal
from wildtable.lab.sweep.outcomes import VERSION, Outcomes, play_part
from wildtable.lab.sweep.plan import SweepPlan
from wildtable.refusal import Refusal

PART_FIGHTS = 100


def identity(plan: SweepPlan, fights: int) -> dict[str, object]:
    """Return what tells this sweep from any other, for its journal. Refused if the sweep is too big."""
    if plan.size * fights > MOST_FIGHTS:
        raise Refusal(f"That is {plan.size:,} variants of {fights:,} fights, and a sweep is at most {MOST_FIGHTS:,}.")
    return plan.identity() | {"the number of fights": fights, "Wildtable's version": VERSION}


class Sweep:
    def __init__(self, plan: SweepPlan, fights: int, journal: Journal) -> None:
        self.plan = plan
        self.journal = journal
        self.refused: dict[int, str] = {}  # the variants that the rules don't allow, and why
        count = min(fights, ceil(fights / (PART_FIGHTS * plan.jobs_per_variant)) * plan.jobs_per_variant)
        edges = [fights * number // count for number in range(count + 1)]
        self.parts = [seeds(journal.seed, end - start, start) for start, end in pairwise(edges)]
        # The number of fights that are done. Those of refused variants count as done.
        self.done = sum(self.outcomes(variant).fights for variant in range(plan.size))

    def outcomes(self, variant: int) -> Outcomes:
        """Return the outcomes of all of a variant's fights that the journal has."""
        total = Outcomes()
        for part in self.journal.parts(variant).values():
            total.extend(part)
        return total

    def run(self, executor: Executor | None = None, workers: int = 1) -> Generator[int, None, None]:
        """Play the parts that the journal lacks, yielding the number of fights that are done. You may stop early."""
        waiting = self._unplayed_parts()
        if executor is None:
            for variant, number, job in waiting:
                yield self._save(variant, number, play_part(job, self.parts[number], VERSION))
            return
        sent: dict[Future[Outcomes], tuple[int, int]] = {}
        try:
            while True:
                for variant, number, job in islice(waiting, 4 * workers - len(sent)):
                    sent[executor.submit(play_part, job, self.parts[number], VERSION)] = variant, number
                if not sent:
                    return
                for future in wait(sent, return_when=FIRST_COMPLETED).done:
                    yield self._save(*sent.pop(future), future.result())
        finally:
            for future in sent:
                future.cancel()

    def _unplayed_parts(self) -> Iterator[tuple[int, int, Job]]:
        for variant in range(self.plan.size):
            kept = self.journal.parts(variant)
            if len(kept) == len(self.parts):
                continue
            try:
                jobs = self.plan.jobs(variant)
            except Refusal as refusal:
                self.refused[variant] = " ".join(str(refusal).splitlines())
                self.done += sum(map(len, self.parts))
                continue
            for number in range(len(self.parts)):
                if number not in kept:
                    yield variant, number, jobs[number * len(jobs) // len(self.parts)]

    def _save(self, variant: int, number: int, outcomes: Outcomes) -> int:
        self.journal.save(variant, number, outcomes)
        self.done += outcomes.fights
        return self.done
