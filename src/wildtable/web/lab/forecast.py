"""Forecasts of how scenes will go. Fights are played only while the page polls, a second's worth at a time."""

from typing import NamedTuple

from wildtable.lab.job import Job, seeds
from wildtable.lab.results import Results
from wildtable.lab.tasks import play_fights
from wildtable.multiplayer.room import Room
from wildtable.processes import DIED, Task, Worker
from wildtable.refusal import Refusal
from wildtable.web.lab.replies import ForecastReply, Verdict
from wildtable.web.lab.staging import staged_scene

FORECAST_FIGHTS = 2000  # With this many, no interval reaches more than 2.2 points either way.
SEED = 0  # It is fixed, so that a forecast changes only when its scene does.
TASK_SECONDS = 1.0
SCENES_KEPT = 40


class Forecast:
    """The fights of one job so far, and the task that is playing more."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._earlier = Results(job.party)
        self._task: Task[Results] | None = None

    @property
    def results(self) -> Results:
        return (self._task and self._task.latest) or self._earlier

    def refine(self, worker: Worker) -> None:
        """Start playing more fights, unless some are being played or there are enough, even after a killed worker."""
        if self._task and self._task.error not in ("", DIED):
            raise Refusal(self._task.error)
        if not (self._task and self._task.running) and self.results.fights < FORECAST_FIGHTS:
            self._earlier = self.results
            self._task = worker.start(play_fights, self.job, seeds(SEED, FORECAST_FIGHTS), self._earlier, TASK_SECONDS)

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()


class _KeptForecast(NamedTuple):
    position: object  # of the table, when the forecast was last known to fit its scene
    forecast: Forecast
    visiting: bool  # The party of the open scene stands in for this scene's heroes.


class Forecasts:
    """The forecasts of the scenes that the Designer has lately asked about."""

    def __init__(self, room: Room, worker: Worker) -> None:
        self._room = room
        self._worker = worker
        self._kept: dict[int, _KeptForecast] = {}  # by scene, the least recently used first
        room.watchers.append(self._cancel_outdated)

    def _cancel_outdated(self) -> None:
        """Stop fights as soon as the table changes. Even at a low priority, they would delay showing the change."""
        for kept in self._kept.values():
            if kept.position != self._room.position:
                kept.forecast.cancel()

    def is_up_to_date(self, scene: int) -> bool:
        return scene in self._kept and self._kept[scene].position == self._room.position

    def poll(self, scene: int) -> ForecastReply:
        """Return a scene's forecast so far, and start more fights unless it is settled."""
        try:
            _, forecast, visiting = self._up_to_date(scene)
            forecast.refine(self._worker)
        except Refusal as refusal:
            return ForecastReply(scene, settled=True, reason=str(refusal))
        results = forecast.results
        verdict = Verdict.of(results) if results.fights else None
        return ForecastReply(scene, results.fights >= FORECAST_FIGHTS, visiting, verdict)

    def _up_to_date(self, scene: int) -> _KeptForecast:
        """Return the scene's forecast, which begins again only if its fight has changed."""
        kept = self._kept.pop(scene, None)
        if kept is None or kept.position != self._room.position:
            game, visiting = staged_scene(self._room.table, scene)
            job = Job.of(game)
            forecast = kept.forecast if kept and kept.forecast.job == job else Forecast(job)
            kept = _KeptForecast(self._room.position, forecast, visiting)
        self._kept[scene] = kept
        if len(self._kept) > SCENES_KEPT:
            self._kept.pop(next(iter(self._kept))).forecast.cancel()
        return kept
