"""Fallen, Frightened, Paralyzed, Passed Out, Unrested and Perked Up (A41, A42, A45 to A48)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import reach
from wildtable.core.actions import Deed, Verb
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, attempt, circumstances, new_check, prepare
from wildtable.core.creature import AFRAID, HELPLESS, LYING, OWN_FLAGS, Creature
from wildtable.core.effects import FIGHT_END, FIGHT_START, HEALED, HURT, RESTED, SETTLED, TURN_START, Condition, Effect
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE
from wildtable.core.modifiers import CHECK, DISADVANTAGE, FAILURE, HIT, ROLLS, SPEED, Modifier
from wildtable.core.names import quoted, titled
from wildtable.games.animalia.content_conditions import ContentCondition

if TYPE_CHECKING:
    from wildtable.core.game import Game

# Animalia's own flags. They let the rules pass over the creatures without these conditions at little cost.
MAY_REROLL: Final = OWN_FLAGS  # Filled
SLOWED: Final = 2 * OWN_FLAGS  # Paralyzed

FALLEN: Final = Condition(
    "fallen",
    "Speed 5. Leg checks fail, and Arm checks and melee Arm attacks have disadvantage.",
    "On standing up, for 1 AP.",
    flags=LYING,
    modifiers=(
        Modifier(CHECK, 0, "Fallen", DISADVANTAGE, ("arm",)),
        Modifier(HIT, 0, "Fallen", DISADVANTAGE, ("arm",), ("melee",)),
        Modifier(ROLLS, 0, "Fallen", FAILURE, ("leg",)),
    ),
)


class Frightened(Condition):
    """Fear of a source. Fear that an area or the ground gave has none, so losing sight of it can't end it."""

    def refusal(self, game: Game, creature: Creature, effect: Effect) -> str:
        if effect.source in (0, creature.id):
            return f"Say whom {creature.name} fears: give {quoted(creature.name)} frightened from NAME"
        return ""

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        source = game.creature(effect.source)
        in_sight = reach.can_see(game, creature, source) if source else not effect.source
        if creature.is_(HELPLESS) or source is creature or not in_sight:
            self.end(game, creature, effect)


FRIGHTENED: Final = Frightened(
    "frightened",
    "Can't step closer to the source of its fear.",
    "On taking damage, on losing sight of the source behind a wall, or with a Head check for 1 AP.",
    flags=AFRAID,
    ends=HURT,
    hears=SETTLED,
    dt=13,
)


class Paralyzed(Condition):
    """The effect's count is the number of turns that the creature has begun while Paralyzed in this fight."""

    def supersedes(self, new: Effect, old: Effect) -> bool:
        return old.kind is self or old.kind is PARALYSIS_ENDING

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if creature.has(PARALYSIS_ENDING):
            self.end(game, creature, effect)
        else:
            creature.swap(effect, effect.updated(effect.count + 1 if event == TURN_START else 0, game.clock))

    def end(self, game: Game, creature: Creature, effect: Effect) -> None:
        creature.lose(PARALYSIS_ENDING)
        super().end(game, creature, effect)


PARALYZED: Final = Paralyzed(
    "paralyzed",
    "Half speed, and 1 AP less with every turn, down to 1.",
    "At its next turn after it passes a Head check, which costs 1 AP and may be tried once a round.",
    flags=SLOWED,
    hears=FIGHT_START | TURN_START | FIGHT_END,
    dt=14,
)
PARALYSIS_ENDING: Final = Condition(
    "loosening", "It has beaten the paralysis.", "Both end at its next turn.", listed=()
)


class PassedOut(Condition):
    """Healing or a full rest ends it, unless the creature is still Choking."""

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if not any(other.kind.name == "choking" for other in creature.effects):
            self.end(game, creature, effect)


PASSED_OUT: Final = PassedOut(
    "passed_out",
    "No AP and no movement, and it sees and hears nothing.",
    "On gaining HP or after a full rest, once it is no longer Choking.",
    flags=HELPLESS,
    hears=HEALED | RESTED,
)
ASLEEP: Final = Condition(
    "asleep",
    PASSED_OUT.about,
    "On taking damage, on being woken for 1 AP, or after a full rest.",
    flags=HELPLESS,
    ends=HURT | RESTED,
    hides=PASSED_OUT.name,
)


class Unrested(Condition):
    """The effect's count is 0 until it has spoiled a rest, and then 1."""

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if effect.count:
            self.end(game, creature, effect)
        else:
            creature.swap(effect, effect.updated(1, game.clock))

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return "ends with the next full rest" if effect.count else "will spoil the next full rest"


UNRESTED: Final = Unrested(
    "unrested",
    "10 ft slower, and the rest that it spoils heals only half of maximum HP.",
    "With the full rest after the spoiled one.",
    modifiers=(Modifier(SPEED, -10, "Unrested"),),
    hears=RESTED,
)


class PerkedUp(Condition):
    """The effect's note is the skill that gets the bonus."""

    def refusal(self, game: Game, creature: Creature, effect: Effect) -> str:
        return "" if effect.note else f"Say which skill: give {quoted(creature.name)} perked_up skill arm"

    def modifiers_of(self, effect: Effect) -> tuple[Modifier, ...]:
        return (Modifier(CHECK, 1, self.title, 0, (effect.note,)),)

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return titled(effect.note)


PERKED_UP: Final = PerkedUp("perked_up", "+1 on one skill's checks, but not to hit.", "After a full rest.", ends=RESTED)

_TRIED_PARALYSIS: Final = "escape paralyzed"


class Escape(Deed):
    """A check to shake off a condition that has a DT. It uses Head, unless the condition names another skill."""

    verb = "escape"

    def __init__(self, actor: Creature, kind: Condition, given: tuple[Modifier, ...] = ()) -> None:
        super().__init__(actor)
        self.kind = kind
        self.given = given

    def obstacle(self, game: Game) -> str:
        actor, kind = self.actor, self.kind
        if not actor.has(kind):
            return f"{actor.name} is not {kind.title}."
        if not kind.dt:
            return f"No check ends {kind.title}. It ends like this: {kind.ending}"
        if kind is PARALYZED and _TRIED_PARALYSIS in actor.done:
            return f"{actor.name} has already fought the paralysis this round."
        return ""

    def apply(self, game: Game) -> None:
        actor, kind, effect = self.actor, self.kind, self.actor.effect(self.kind)
        assert effect is not None
        if kind is PARALYZED and self.paid(game):
            actor.done += (_TRIED_PARALYSIS,)
        skill = kind.escape if isinstance(kind, ContentCondition) else "head"
        check = new_check(game, actor, (skill,), f"check against being {kind.title}")
        check.against = kind.name
        if not attempt(game, prepare(game, check, self.given), effect.amount):
            return
        if kind is PARALYZED and game.fighting:
            actor.gain(Effect(PARALYSIS_ENDING, game.clock))
            game.say(NOTE, "{} will be free at its next turn", actor)
        else:
            kind.end(game, actor, effect)

    def success_words(self, game: Game) -> str:
        return "to shake it off"

    def label(self) -> str:
        return f"Shake off {self.kind.title}"

    def words(self) -> list[str]:
        return [self.kind.name]


class Wake(Deed):
    verb = "wake"

    def __init__(self, actor: Creature, sleeper: Creature) -> None:
        super().__init__(actor)
        self.sleeper = sleeper

    def obstacle(self, game: Game) -> str:
        return ASLEEP.stuck(game, self.sleeper) or self.out_of_touch(game, self.sleeper)

    def apply(self, game: Game) -> None:
        game.say(NOTE, "{} shakes {}", self.actor, self.sleeper)
        ASLEEP.lift(game, self.sleeper)

    def aimed_at(self) -> Creature | None:
        return self.sleeper

    def words(self) -> list[str]:
        return [quoted(self.sleeper.name)]


def _read_escape(args: Args) -> Deed:
    return Escape(args.actor, args.game.setup.giveable(args.word("CONDITION")), circumstances(args))


def _escape_options(game: Game, actor: Creature) -> list[Deed]:
    return [Escape(actor, effect.kind) for effect in actor.effects if effect.kind.dt]


def _wake_options(game: Game, actor: Creature) -> list[Deed]:
    return [Wake(actor, ally) for ally in game.allies(actor) if ally.has(ASLEEP)]


CONDITIONS: Final[list[Condition]] = [
    FALLEN,
    FRIGHTENED,
    PARALYZED,
    PARALYSIS_ENDING,
    PASSED_OUT,
    ASLEEP,
    UNRESTED,
    PERKED_UP,
]
VERBS: Final[list[Verb]] = [
    Verb(
        f"NAME escape CONDITION {CIRCUMSTANCE_CLAUSES}",
        "Try a check to shake off a condition.",
        _read_escape,
        _escape_options,
    ),
    Verb(
        "NAME wake ALLY",
        "Wake a sleeper within 5 ft.",
        lambda args: Wake(args.actor, args.creature("ALLY")),
        _wake_options,
    ),
]
