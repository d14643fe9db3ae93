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
from wildtable.games.composure.sheet import sheet_of

if TYPE_CHECKING:
    from wildtable.core.game import Game

FIRST_CRITICAL_TURNS: Final = 3
ACTIONS_AT_ZERO_HP: Final = 1
BARE_HANDED_DC: Final = 20
FIRST_AID_DC: Final = 10

_ZERO_HP_PENALTY: Final = (Modifier(ROLLS, -5, "at 0 HP"),)


def _turns_to_live(times_critical: int) -> int:
    """Return how many turns a creature lasts while Critical. Each time after the first takes one off."""
    return max(1, FIRST_CRITICAL_TURNS + 1 - times_critical)


class Shaken(Condition):
    """The effect's count is how often the creature has been Critical since it last had all its HP."""

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if creature.hp == creature.sheet.max_hp:
            self.end(game, creature, effect)

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return f"{counted(_turns_to_live(effect.count + 1), 'turn')} when next Critical"


def _collapse(creature: Creature) -> None:
    """Take away what a creature can't keep at 0 HP: temporary HP, and all actions but one."""
    creature.temp_hp, creature.ap = 0, min(creature.ap, ACTIONS_AT_ZERO_HP)


class Critical(Countdown):
    """Dying at 0 HP, though still able to act."""

    def turns(self, game: Game, creature: Creature) -> int:
        shaken = creature.effect(SHAKEN)
        return _turns_to_live(shaken.count if shaken else 1)

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        if not creature.has(self):
            shaken = creature.effect(SHAKEN)
            creature.gain(Effect(SHAKEN, game.clock, count=shaken.count + 1 if shaken else 1))
        _collapse(creature)
        super().begin(game, creature, effect)


class Stable(Downed):
    """At 0 HP but not dying, until damage makes the creature Critical again."""

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        had_hp = creature.hp > 0
        _collapse(creature)
        super().begin(game, creature, effect)
        if had_hp:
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
    _ZERO_HP_PENALTY,
)
STABLE: Final = Stable(
    "stable",
    "No longer dying, but still with 1 action a turn, no reactions, and -5 on its rolls.",
    "On gaining HP or temporary HP. Damage makes it Critical again.",
    flags=DOWN,
    modifiers=_ZERO_HP_PENALTY,
    ends=HEALED,
    hears=HURT,
    rank=1,
)


class Stabilise(Deed):
    """Try to make a Critical creature stable. It takes 2 actions and a Medicine check with no attribute."""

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
        dc = FIRST_AID_DC if sheet_of(self.actor).first_aid_kit else BARE_HANDED_DC
        if attempt(game, prepare(game, check, self.given), dc):
            afflict(game, self.patient, STABLE)

    def success_words(self, game: Game) -> str:
        return "to stabilise"

    def aimed_at(self) -> Creature | None:
        return self.patient

    def words(self) -> list[str]:
        return [quoted(self.patient.name)]


class Yell(Deed):
    """Call out. It is free at any time, except that it costs a Critical creature an action."""

    verb = "yell"

    def __init__(self, actor: Creature, message: str = "") -> None:
        super().__init__(actor)
        self.message = message
        self.effort = MINOR if actor.has(CRITICAL) else ANYTIME

    def apply(self, game: Game) -> None:
        game.say(NOTE, "{} yells{}", self.actor, f": {self.message}" if self.message else "")


def _stabilise_options(game: Game, actor: Creature) -> list[Deed]:
    return [Stabilise(actor, ally) for ally in game.allies(actor) if ally.has(CRITICAL)]


def _yell_options(game: Game, actor: Creature) -> list[Deed]:
    return [Yell(actor)] if actor.has(CRITICAL) else []


CONDITIONS: Final[list[Condition]] = [CRITICAL, STABLE, SHAKEN]
VERBS: Final[list[Verb]] = [
    Verb(
        f"NAME stabilise ALLY {CIRCUMSTANCE_CLAUSES}",
        "For 2 actions, check Medicine at DC 20, or 10 with a first aid kit, to stop somebody near from dying.",
        lambda args: Stabilise(args.actor, args.creature("ALLY"), circumstances(args)),
        _stabilise_options,
    ),
    Verb(
        "NAME yell [TEXT]...",
        "Call out. It costs an action while Critical, and is otherwise free.",
        lambda args: Yell(args.actor, " ".join(args.all("TEXT"))),
        _yell_options,
    ),
]
