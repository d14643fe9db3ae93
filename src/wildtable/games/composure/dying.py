"""Critical Condition, stabilising, and what little can be done at 0 HP (C5 to C7)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import ANYTIME, MINOR, Deed, Verb
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, attempt, circumstances, new_check, prepare
from wildtable.core.conditions import Countdown, fall_prone
from wildtable.core.creature import DOWN, Creature
from wildtable.core.effects import HEALED, HURT, Condition, Effect, afflict
from wildtable.core.health import Downed
from wildtable.core.log import NOTE
from wildtable.core.modifiers import ROLLS, Modifier
from wildtable.core.names import counted, quoted
from wildtable.games.composure.sheet import character

if TYPE_CHECKING:
    from wildtable.core.game import Game

FIRST_LIMIT: Final = 3
ACTIONS_AT_ZERO: Final = 1
BARE_HANDED_DC: Final = 20
FIRST_AID_DC: Final = 10

_AT_ZERO: Final = (Modifier(ROLLS, -5, "at 0 HP"),)


def _limit(times: int) -> int:
    """The turns that a creature has when it is Critical for that many times in all."""
    return max(1, FIRST_LIMIT + 1 - times)


class Shaken(Condition):
    """Its count is the times that the creature has been Critical since it last had all its HP."""

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if creature.hp == creature.sheet.max_hp:
            self.end(game, creature, effect)

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return f"{counted(_limit(effect.count + 1), 'turn')} when next Critical"


def _collapse(creature: Creature) -> None:
    creature.temp_hp, creature.ap = 0, min(creature.ap, ACTIONS_AT_ZERO)


class Critical(Countdown):
    def turns(self, game: Game, creature: Creature) -> int:
        shaken = creature.effect(SHAKEN)
        return _limit(shaken.count if shaken else 1)

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        if not creature.has(self):
            shaken = creature.effect(SHAKEN)
            creature.gain(Effect(SHAKEN, game.clock, count=shaken.count + 1 if shaken else 1))
        _collapse(creature)
        super().begin(game, creature, effect)


class Stable(Downed):
    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        falls = creature.hp > 0
        _collapse(creature)
        super().begin(game, creature, effect)
        if falls:
            fall_prone(game, creature)

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        afflict(game, creature, CRITICAL)


SHAKEN: Final = Shaken(
    "shaken", "It has been Critical, and will last less long the next time.", "At full HP.", hears=HEALED, listed=()
)
CRITICAL: Final = Critical(
    "critical",
    "1 action a turn, no reactions, and -5 on its rolls. It dies as its last turn ends.",
    "On gaining HP or temporary HP, or when somebody stabilises it.",
    _AT_ZERO,
)
STABLE: Final = Stable(
    "stable",
    "No longer dying, but still with 1 action a turn, no reactions, and -5 on its rolls.",
    "On gaining HP or temporary HP. Damage makes it Critical again.",
    flags=DOWN,
    modifiers=_AT_ZERO,
    ends=HEALED,
    hears=HURT,
    rank=1,
)


class Stabilise(Deed):
    """A Medicine check with no attribute, for 2 actions."""

    verb = "stabilise"

    def __init__(self, actor: Creature, patient: Creature, given: tuple[Modifier, ...] = ()) -> None:
        super().__init__(actor)
        self.patient = patient
        self.given = given

    def points(self, game: Game) -> int:
        return 2

    def obstacle(self, game: Game) -> str:
        if self.patient is self.actor:
            return f"{self.actor.name} needs somebody else to do the stabilising."
        return self.out_of_touch(game, self.patient) or CRITICAL.stuck(game, self.patient)

    def apply(self, game: Game) -> None:
        game.say(NOTE, "{} tends {}", self.actor, self.patient)
        check = new_check(game, self.actor, ("medicine",), "Medicine check")
        dc = FIRST_AID_DC if character(self.actor).first_aid_kit else BARE_HANDED_DC
        if attempt(game, prepare(game, check, self.given), dc):
            afflict(game, self.patient, STABLE)

    def aim(self) -> int:
        return self.patient.at

    def words(self) -> list[str]:
        return [quoted(self.patient.name)]


class Yell(Deed):
    """Free at any time, except to a creature that is Critical."""

    verb = "yell"

    def __init__(self, actor: Creature, cry: str = "") -> None:
        super().__init__(actor)
        self.cry = cry
        self.effort = MINOR if actor.has(CRITICAL) else ANYTIME

    def apply(self, game: Game) -> None:
        game.say(NOTE, "{} yells{}", self.actor, f": {self.cry}" if self.cry else "")


def _patients(game: Game, actor: Creature) -> list[Deed]:
    return [Stabilise(actor, ally) for ally in game.allies(actor) if ally.has(CRITICAL)]


def _yells(game: Game, actor: Creature) -> list[Deed]:
    return [Yell(actor)] if actor.has(CRITICAL) else []


CONDITIONS: Final[list[Condition]] = [CRITICAL, STABLE, SHAKEN]
VERBS: Final[list[Verb]] = [
    Verb(
        f"NAME stabilise ALLY {CIRCUMSTANCE_CLAUSES}",
        "For 2 actions, check Medicine at DC 20, or 10 with a first aid kit, to stop somebody near from dying.",
        lambda args: Stabilise(args.actor, args.creature("ALLY"), circumstances(args)),
        _patients,
    ),
    Verb(
        "NAME yell [TEXT]...",
        "Call out. It costs an action while Critical, and is otherwise free.",
        lambda args: Yell(args.actor, " ".join(args.all("TEXT"))),
        _yells,
    ),
]
