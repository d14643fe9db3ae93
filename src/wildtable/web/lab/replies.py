"""The JSON that the lab's routes answer with. A field that is `UNSET` is left out."""

from typing import Self

from msgspec import UNSET, Struct, UnsetType

from wildtable.lab.difficulty import WORDS, difficulty
from wildtable.lab.results import Rate, Results, ResultsReport
from wildtable.multiplayer.secrecy.entry_extra import ShownLine
from wildtable.multiplayer.views.view_types import CreatureView, GroundItem, LastingArea, MapView, SceneView


class Risk(Struct):
    """How often one member of the party drops to 0 HP, and how often it dies."""

    name: str
    drops: Rate
    dies: Rate


class Verdict(Struct):
    """A summary of how a fight goes for the party."""

    word: str
    grade: float  # from 0 for the easiest word to 1 for the hardest
    party: str
    fights: int
    wins: Rate
    any_death: Rate
    rounds: float
    risks: list[Risk]

    @classmethod
    def of(cls, results: Results) -> Self:
        word, party = difficulty(results), results.party
        members = [name for name, stats in results.creatures.items() if stats.side == party]
        return cls(
            word=word,
            grade=WORDS.index(word) / (len(WORDS) - 1),
            party=party,
            fights=results.fights,
            wins=results.win(party).as_rate(),
            any_death=results.any_death(party).as_rate(),
            rounds=results.length().value,
            risks=[Risk(name, results.drop(name).as_rate(), results.death(name).as_rate()) for name in members],
        )


# At the table


class ForecastReply(Struct):
    """It has either `visiting` and `verdict`, or the `reason` why the scene can't be simulated."""

    scene: int
    settled: bool  # Asking again would play no more fights.
    visiting: bool | UnsetType = UNSET  # The party of the open scene stands in for this scene's heroes.
    verdict: Verdict | UnsetType | None = UNSET
    reason: str | UnsetType = UNSET


class Suggestion(Struct):
    steps: list[str]
    stamp: str  # of the Designer's view, so that the steps are refused once the table has changed


class AutoplayStatus(Struct):
    tactic: str
    pace: str
    always: bool
    foes_turn: bool
    playing: bool
    steps: list[str]  # what is left of an accepted suggestion
    waiting: str  # why it is waiting, if it is
    halted: str  # why it stopped, if it has
    tactics: list[str]
    paces: list[str]


# On the lab page


class SceneChoice(Struct):
    id: int
    name: str
    open: bool


class SideChoice(Struct):
    name: str
    creatures: list[str]


class SimulationChoices(Struct):
    """What the Designer can choose among before simulating a scene."""

    scenes: list[SceneChoice]
    sides: list[SideChoice]
    round: int
    tactics: list[str]
    usual: str  # the default tactic
    party_can_come: bool


class SimulationReport(ResultsReport):
    draw: Rate


class ExperimentStatus(Struct):
    id: str
    scene: int
    title: str
    stale: bool  # The scene has changed since the experiment began.
    running: bool
    error: str


class SimulationStatus(ExperimentStatus):
    planned: int
    seed: int
    tactics: dict[str, str]
    verdict: Verdict | None
    report: SimulationReport | None
    worst: int | None  # the number of the party's worst fight, counted from 1


class BalancingProgress(Struct):
    doing: str
    share: float
    fights: int


class TrialVerdict(Verdict):
    """The verdict on a changed scene, with the change in words and as commands."""

    change: str
    commands: tuple[str, ...]


class BalancingAnswer(Struct):
    before: TrialVerdict
    trial: TrialVerdict
    harder: TrialVerdict | None
    met: bool
    applied: bool


class BalancingStatus(ExperimentStatus):
    target: str
    progress: BalancingProgress | UnsetType = UNSET
    answer: BalancingAnswer | UnsetType = UNSET


class Experiments(Struct):
    simulation: SimulationStatus | None
    balancing: BalancingStatus | None


# Watching a fight


class ReplayFrame(Struct):
    """The Designer's view at one moment of the fight, with the log lines of the last command."""

    scene: SceneView
    map: MapView
    sight: None
    ground: list[GroundItem]
    areas: list[LastingArea]
    creatures: dict[str, CreatureView]
    lines: list[ShownLine]


class ReplayStep(Struct):
    """One command, and the parts of the frame that it changed."""

    command: str
    creatures: dict[str, CreatureView | None]  # those that changed, with None for one that is gone
    lines: list[ShownLine]
    scene: SceneView | UnsetType = UNSET
    map: MapView | UnsetType = UNSET
    ground: list[GroundItem] | UnsetType = UNSET
    areas: list[LastingArea] | UnsetType = UNSET


class Replay(Struct):
    first: ReplayFrame
    steps: list[ReplayStep]
    cut: bool  # The fight was too long, and its end is left out.
