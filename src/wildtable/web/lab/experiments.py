"""The lab page's two experiments: a simulation, and a search for balance. Both go on if the page is closed."""

from secrets import token_hex

from msgspec import Struct
from msgspec.structs import asdict

from wildtable.lab.balance import Answer, Progress, Target, Trial
from wildtable.lab.job import Job, new_seed, seeds
from wildtable.lab.results import Results, rate
from wildtable.lab.tasks import find_balance, play_fights
from wildtable.processes import Worker
from wildtable.refusal import Refusal
from wildtable.table import Table
from wildtable.web.lab.replies import (
    BalancingAnswer,
    BalancingProgress,
    BalancingStatus,
    SimulationReport,
    SimulationStatus,
    TrialVerdict,
    Verdict,
)
from wildtable.web.lab.staging import staged_scene

CHECK_FIGHTS = 1000


class ExperimentRequest(Struct, kw_only=True):
    """The scene and tactics that the Designer chose."""

    scene: int
    tactics: dict[str, str] = {}
    party: bool = True  # whether the party of the open scene stands in for this scene's heroes

    def job(self, table: Table) -> Job:
        return Job.of(staged_scene(table, self.scene, self.party)[0], self.tactics)


class Experiment:
    """A long run on a copy of one scene."""

    def __init__(self, table: Table, asked: ExperimentRequest) -> None:
        self.id = token_hex(4)
        self.table, self.asked = table, asked
        self.job = asked.job(table)
        self.title = table.scenes.names[asked.scene]
        self._checked = self._position(), False

    def _position(self) -> object:
        return self.table.campaign, self.table.campaign.cursor, self.table.campaign.entries_made

    @property
    def needs_checking(self) -> bool:
        """Whether the table has moved since `stale` last looked at the scene."""
        return self._checked[0] != self._position()

    @property
    def stale(self) -> bool:
        """Whether the scene's fight has changed since the experiment began."""
        if self.needs_checking:
            try:
                self._checked = self._position(), self.asked.job(self.table) != self.job
            except Refusal:
                self._checked = self._position(), True
        return self._checked[1]


class Simulation(Experiment):
    def __init__(self, table: Table, asked: ExperimentRequest, fights: int, seed: int | None, worker: Worker) -> None:
        super().__init__(table, asked)
        self.seed = new_seed() if seed is None else seed
        self.seeds = seeds(self.seed, fights)
        self.task = worker.start(play_fights, self.job, self.seeds, Results(self.job.party))

    def seed_of(self, fight: int) -> int:
        """Return the seed of a fight that has been played. Fights are numbered from 1."""
        played = self.task.latest.fights if self.task.latest else 0
        if not 1 <= fight <= played:
            raise Refusal(f"There is no fight {fight:,}: the simulation has played {played:,}.")
        return self.seeds[fight - 1]

    def status(self) -> SimulationStatus:
        running, results = self.task.running, self.task.latest  # In this order, a finished run has its last results.
        worst_seed = results.worst_seed if results else None
        return SimulationStatus(
            id=self.id,
            scene=self.asked.scene,
            title=self.title,
            stale=self.stale,
            running=running,
            error=self.task.error,
            planned=len(self.seeds),
            seed=self.seed,
            tactics=self.job.tactics,
            verdict=Verdict.of(results) if results else None,
            report=_report(results) if results else None,
            worst=None if worst_seed is None else self.seeds.index(worst_seed) + 1,
        )


def _report(results: Results) -> SimulationReport:
    return SimulationReport(**asdict(results.report()), draw=rate(results.draws, results.fights).as_rate())


class Balancing(Experiment):
    def __init__(self, table: Table, asked: ExperimentRequest, target: Target, by: str, worker: Worker) -> None:
        super().__init__(table, asked)
        self.target = target
        self.task = worker.start(find_balance, self.job, target, by, CHECK_FIGHTS)
        self._applied: int | None = None  # the serial of its entry in the history

    def apply(self) -> None:
        """Make the change that was found to the scene, as one step of the campaign's history."""
        answer = self.task.latest
        if not (isinstance(answer, Answer) and answer.met and answer.trial.change.commands):
            raise Refusal("There is no change to apply.")
        if self.stale:
            raise Refusal("The scene has changed since it was balanced. Balance it again.")
        change = answer.trial.change
        entry = self.table.edit(f"Balance {self.title}: {change}", change.apply, scene=self.asked.scene)
        self._applied = entry.serial

    def undo(self) -> None:
        if not self._undoable():
            raise Refusal("Something else has happened since. Undo at the table, one step at a time.")
        self.table.undo()

    def _undoable(self) -> bool:
        return self.table.campaign.entry(self.table.campaign.cursor).serial == self._applied

    def status(self) -> BalancingStatus:
        running, latest = self.task.running, self.task.latest  # In this order, a finished search has its answer.
        status = BalancingStatus(
            self.id, self.asked.scene, self.title, self.stale, running, self.task.error, str(self.target)
        )
        if isinstance(latest, Progress):
            status.progress = BalancingProgress(str(latest), latest.done / latest.planned, latest.fights)
        elif latest:
            harder = _trial_verdict(latest.harder) if latest.harder else None
            status.answer = BalancingAnswer(
                _trial_verdict(latest.before), _trial_verdict(latest.trial), harder, latest.met, self._undoable()
            )
        return status


def _trial_verdict(trial: Trial) -> TrialVerdict:
    return TrialVerdict(**asdict(Verdict.of(trial.results)), change=str(trial.change), commands=trial.change.commands)
