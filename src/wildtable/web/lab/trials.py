"""The lab page's two long jobs: a simulation, and a search for balance. Both go on while the Designer is elsewhere."""

from collections.abc import Iterator
from secrets import token_hex
from typing import Any

from msgspec import Struct

from wildtable.lab.balance import Answer, Progress, Search, Target, Trial
from wildtable.lab.job import Job, new_seed, seeds
from wildtable.lab.results import Results, rate
from wildtable.lab.simulation import batches
from wildtable.refusal import Refusal
from wildtable.table import Table
from wildtable.web.lab.subject import staged, verdict
from wildtable.web.lab.worker import Worker

CHECK_FIGHTS = 1000


class Matchup(Struct, kw_only=True):
    scene: int
    tactics: dict[str, str] = {}
    party: bool = True

    def job(self, table: Table) -> Job:
        return Job.of(staged(table, self.scene, self.party)[0], self.tactics)


class Experiment:
    """A job, and whether its scene still stands as it did."""

    def __init__(self, table: Table, matchup: Matchup) -> None:
        self.id = token_hex(4)
        self.table, self.matchup = table, matchup
        self.job = matchup.job(table)
        self.title = table.scenes.names[matchup.scene]
        self._checked = self._position(), False

    def _position(self) -> object:
        return self.table.campaign, self.table.campaign.cursor, self.table.campaign.done

    @property
    def stale(self) -> bool:
        if self._checked[0] != self._position():
            try:
                self._checked = self._position(), self.matchup.job(self.table) != self.job
            except Refusal:
                self._checked = self._position(), True
        return self._checked[1]

    def status(self) -> dict[str, Any]:
        return {"id": self.id, "scene": self.matchup.scene, "title": self.title, "stale": self.stale}


class Simulation(Experiment):
    def __init__(self, table: Table, matchup: Matchup, fights: int, seed: int | None, worker: Worker) -> None:
        super().__init__(table, matchup)
        self.seed = new_seed() if seed is None else seed
        self.seeds = seeds(self.seed, fights)
        self.task = worker.start(_simulate, self.job, self.seeds)

    def seed_of(self, fight: int) -> int:
        """Fights are numbered from 1."""
        played = self.task.latest.fights if self.task.latest else 0
        if not 1 <= fight <= played:
            raise Refusal(f"There is no fight {fight:,}: the simulation has played {played:,}.")
        return self.seeds[fight - 1]

    def status(self) -> dict[str, Any]:
        running, results = self.task.running, self.task.latest
        return super().status() | {
            "running": running,
            "error": self.task.error,
            "planned": len(self.seeds),
            "seed": self.seed,
            "tactics": self.job.tactics,
            "verdict": results and verdict(results),
            "report": results and results.report() | {"draw": rate(results.draws, results.fights).report()},
            "worst": results and results.worst_seed is not None and self.seeds.index(results.worst_seed) + 1,
        }


class Balancing(Experiment):
    def __init__(self, table: Table, matchup: Matchup, target: Target, by: str, worker: Worker) -> None:
        super().__init__(table, matchup)
        self.target = target
        self.task = worker.start(_balance, self.job, target, by)
        self._applied: int | None = None  # the serial of its entry in the history

    def apply(self) -> None:
        answer = self.task.latest
        if not (isinstance(answer, Answer) and answer.met and answer.trial.change.commands):
            raise Refusal("There is no change to apply.")
        if self.stale:
            raise Refusal("The scene has changed since it was balanced. Balance it again.")
        change = answer.trial.change
        entry = self.table.edit(f"Balance {self.title}: {change}", change.apply, scene=self.matchup.scene)
        self._applied = entry.serial

    def undo(self) -> None:
        if not self._undoable():
            raise Refusal("Something else has happened since. Undo at the table, one step at a time.")
        self.table.undo()

    def _undoable(self) -> bool:
        return self.table.campaign.entry(self.table.campaign.cursor).serial == self._applied

    def status(self) -> dict[str, Any]:
        running, latest = self.task.running, self.task.latest
        status = super().status() | {"running": running, "error": self.task.error, "target": str(self.target)}
        if isinstance(latest, Progress):
            doing = f"{'Checking' if latest.checking else 'Trying'} {latest.change}"
            status["progress"] = {"doing": doing, "share": latest.done / latest.planned, "fights": latest.fights}
        elif latest:
            trials = {name: _described(getattr(latest, name)) for name in ("before", "trial", "harder")}
            status["answer"] = trials | {"met": latest.met, "applied": self._undoable()}
        return status


def _described(trial: Trial | None) -> dict[str, Any] | None:
    if trial is None:
        return None
    return verdict(trial.results) | {"change": str(trial.change), "commands": trial.change.commands}


# In the worker's process


def _simulate(job: Job, chosen: range) -> Iterator[Results]:
    results = Results(job.party)
    for batch in batches(job, chosen):
        results.add(batch)
        yield results


def _balance(job: Job, target: Target, by: str) -> Iterator[Progress | Answer]:
    search = Search(job, target, by, fights=CHECK_FIGHTS)
    yield from search.run()
    assert search.answer
    yield search.answer
