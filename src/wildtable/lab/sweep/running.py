"""Playing a plan, in parts that are the same wherever and whenever they are played."""

# Not compiled: it only hands work out.

from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice, pairwise

from wildtable.lab.job import MOST_FIGHTS, Job, seeds
from wildtable.lab.sweep.journal import Journal
from wildtable.lab.sweep.plan import Plan
from wildtable.lab.sweep.tally import VERSION, Tally, tally_fights
from wildtable.refusal import Refusal

PART_FIGHTS = 100


def identity(plan: Plan, fights: int) -> dict[str, object]:
    """What makes it this sweep and no other. Refused if it is too big."""
    if plan.size * fights > MOST_FIGHTS:
        raise Refusal(f"That is {plan.size:,} variants of {fights:,} fights, and a sweep is at most {MOST_FIGHTS:,}.")
    return plan.identity() | {"the number of fights": fights, "Wildtable's version": VERSION}


class Sweep:
    def __init__(self, plan: Plan, fights: int, journal: Journal) -> None:
        self.plan = plan
        self.journal = journal
        self.refused: dict[int, str] = {}  # cells that the rules don't allow, and why
        count = min(fights, -(-fights // (PART_FIGHTS * plan.settings)) * plan.settings)
        edges = [fights * number // count for number in range(count + 1)]
        self.parts = [seeds(journal.seed, end - start, start) for start, end in pairwise(edges)]
        self.done = sum(self.tally(cell).fights for cell in range(plan.size))  # fights, those of refused cells too

    def tally(self, cell: int) -> Tally:
        total = Tally()
        for part in self.journal.parts(cell).values():
            total.extend(part)
        return total

    def run(self, executor: Executor | None = None, workers: int = 1) -> Generator[int, None, None]:
        """Play what the journal lacks, telling how many fights are done. Stop whenever you like."""
        waiting = self._waiting()
        if executor is None:
            for cell, number, job in waiting:
                yield self._keep(cell, number, tally_fights(job, self.parts[number], VERSION))
            return
        sent: dict[Future[Tally], tuple[int, int]] = {}
        try:
            while True:
                for cell, number, job in islice(waiting, 4 * workers - len(sent)):
                    sent[executor.submit(tally_fights, job, self.parts[number], VERSION)] = cell, number
                if not sent:
                    return
                for future in wait(sent, return_when=FIRST_COMPLETED).done:
                    yield self._keep(*sent.pop(future), future.result())
        finally:
            for future in sent:
                future.cancel()

    def _waiting(self) -> Iterator[tuple[int, int, Job]]:
        for cell in range(self.plan.size):
            kept = self.journal.parts(cell)
            if len(kept) == len(self.parts):
                continue
            try:
                jobs = self.plan.jobs(cell)
            except Refusal as refusal:
                self.refused[cell] = " ".join(str(refusal).splitlines())
                self.done += sum(map(len, self.parts))
                continue
            for number in range(len(self.parts)):
                if number not in kept:
                    yield cell, number, jobs[number * len(jobs) // len(self.parts)]

    def _keep(self, cell: int, number: int, tally: Tally) -> int:
        self.journal.keep(cell, number, tally)
        self.done += tally.fights
        return self.done
