"""How each scene is likely to go. Fights are played only in answer to a look, a second's worth at a time."""

from collections.abc import Iterator
from time import monotonic
from typing import Any

from wildtable.lab.job import Job, seeds
from wildtable.lab.results import Results
from wildtable.lab.simulation import batches
from wildtable.multiplayer.room import Room
from wildtable.refusal import Refusal
from wildtable.web.lab.subject import staged, verdict
from wildtable.web.lab.worker import Task, Worker

SHARP = 2000  # fights, by when no interval reaches more than 2.2 points either way
SEED = 0  # always the same, so that a forecast changes only when its scene does
SPELL_SECONDS = 1.0
SCENES_KEPT = 40


def more_fights(job: Job, chosen: range, results: Results) -> Iterator[Results]:
    """The running total, for one spell."""
    began = monotonic()
    for batch in batches(job, chosen[results.fights :]):
        results.add(batch)
        yield results
        if monotonic() - began > SPELL_SECONDS:
            return


class Forecast:
    def __init__(self, job: Job) -> None:
        self.job = job
        self._earlier = Results(job.party)
        self._spell: Task[Results] | None = None

    @property
    def results(self) -> Results:
        return (self._spell and self._spell.latest) or self._earlier

    def sharpen(self, worker: Worker) -> None:
        if self._spell and self._spell.error:
            raise Refusal(self._spell.error)
        if not (self._spell and self._spell.running) and self.results.fights < SHARP:
            self._earlier = self.results
            self._spell = worker.start(more_fights, self.job, seeds(SEED, SHARP), self._earlier)

    def drop(self) -> None:
        if self._spell:
            self._spell.stop()


class Forecasts:
    def __init__(self, room: Room, worker: Worker) -> None:
        self._room = room
        self._worker = worker
        self._kept: dict[int, tuple[object, Forecast, bool]] = {}
        """For each scene lately looked at: the table's position then, its forecast, and whether the party came."""
        room.watchers.append(self._drop_outdated)

    def _drop_outdated(self) -> None:
        """At once, since the processor is wanted for showing the change. A low priority alone doesn't see to that."""
        for position, forecast, _ in self._kept.values():
            if position != self._room.position:
                forecast.drop()

    def look(self, scene: int) -> dict[str, Any]:
        try:
            forecast, visiting = self._current(scene)
            forecast.sharpen(self._worker)
        except Refusal as refusal:
            return {"scene": scene, "settled": True, "reason": str(refusal)}
        results = forecast.results
        return {
            "scene": scene,
            "settled": results.fights >= SHARP,
            "visiting": visiting,
            "verdict": verdict(results) if results.fights else None,
        }

    def _current(self, scene: int) -> tuple[Forecast, bool]:
        position, forecast, visiting = self._kept.pop(scene, (None, None, False))
        if forecast is None or position != self._room.position:
            game, visiting = staged(self._room.table, scene)
            job = Job.of(game)
            if forecast is None or forecast.job != job:
                forecast = Forecast(job)
        self._kept[scene] = self._room.position, forecast, visiting
        if len(self._kept) > SCENES_KEPT:
            self._kept.pop(next(iter(self._kept)))[1].drop()
        return forecast, visiting
