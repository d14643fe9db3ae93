"""Hunger and meals: Starving, Satisfied and Filled (A44, A49, A50).

Every living creature has the effect of exactly one stage of hunger, and its `since` is the time of the last meal.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed, Verb, simple_verb
from wildtable.core.checks import attempt
from wildtable.core.clock import DAY, NIGHT, duration
from wildtable.core.creature import DYING, Creature
from wildtable.core.effects import DUE, HURT, RESTED, ROUND_END, Condition, Effect, afflict
from wildtable.core.health import die
from wildtable.core.log import BOON, DOOM
from wildtable.core.modifiers import CHECK, DEFENSE, DISADVANTAGE, HIT, ROLLS, SPEED, Modifier
from wildtable.games.animalia.bleeding import DEATH_CHECK_BASE_DT, death_check
from wildtable.games.animalia.conditions import MAY_REROLL

if TYPE_CHECKING:
    from wildtable.core.game import Game


def feed(game: Game, creature: Creature, when: int) -> None:
    """Record a meal at that time on the clock, which ends any Starving."""
    if any(isinstance(effect.kind, Hunger) and effect.kind.listed for effect in creature.effects):
        game.say(BOON, "{} is no longer Starving", creature)
    creature.gain(Effect(FED, when))


class Hunger(Condition):
    """A stage of hunger. When its time is up, the next stage replaces it."""

    def supersedes(self, new: Effect, old: Effect) -> bool:
        return isinstance(old.kind, Hunger)

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        super().begin(game, creature, Effect(self, game.clock - FED.lasts))

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if self is FED:
            feed(game, creature, game.clock)  # so that the day starts over for one who is immune to starving
            afflict(game, creature, STARVING)
            return
        worse = FAMISHED if self is STARVING else WASTING
        creature.gain(Effect(worse, effect.since))
        game.say(DOOM, "{} has gone {} without food. {}", creature, duration(self.lasts // DAY * DAY), worse.about)
        game.rules.constrain(game, creature)

    def stuck(self, game: Game, creature: Creature) -> str:
        return f"{creature.name} is dead." if creature.dead else ""

    def lift(self, game: Game, creature: Creature) -> None:
        feed(game, creature, game.clock)

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return f"{duration(game.clock - effect.since)} since a meal"


class Wasting(Hunger):
    """The last stage of hunger, in which the creature checks against dying."""

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if event == HURT or not attempt(
            game, death_check(game, creature, "check against hunger"), _wasting_dt(game, effect, game.clock)
        ):
            die(game, creature)

    def next_dt(self, game: Game, creature: Creature, effect: Effect) -> int | None:
        return _wasting_dt(game, effect, game.clock + (game.setup.round_seconds if game.fighting else NIGHT))

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        when = "as the round ends" if game.fighting else f"after a rest of {duration(NIGHT)}"
        return f"{super().status(game, creature, effect)}; DT {self.next_dt(game, creature, effect)} {when}"


def _wasting_dt(game: Game, effect: Effect, when: int) -> int:
    """Return the DT of a check against hunger. It rises by 1 for each day of wasting and each round of a fight."""
    return DEATH_CHECK_BASE_DT + (when - effect.since - FAMISHED.lasts) // DAY + game.round


_FAMISHED_MODIFIERS: Final = (
    Modifier(ROLLS, -1, "Starving"),
    Modifier(ROLLS, 0, "Starving", DISADVANTAGE, ("arm", "leg")),
    Modifier(DEFENSE, -5, "Starving"),
)
FED: Final = Hunger("fed", "", "", hears=DUE, lasts=DAY, rank=2, listed=())
STARVING: Final = Hunger(
    "starving",
    "-1 on Arm and Leg checks. It grows worse after two days without food, and deadly after three.",
    "On eating.",
    modifiers=(Modifier(ROLLS, -1, "Starving", 0, ("arm", "leg")),),
    hears=DUE,
    lasts=2 * DAY + 1,
    rank=2,
)
FAMISHED: Final = Hunger(
    "famished",
    "-1 on all checks, disadvantage on Arm and Leg checks, and -5 defense.",
    "On eating.",
    modifiers=_FAMISHED_MODIFIERS,
    hears=DUE,
    lasts=3 * DAY,
    rank=2,
    title="Starving",
    listed=("starving",),
)
WASTING: Final = Wasting(
    "wasting",
    "It is Bleeding Out as well, and checks against dying after each full rest and each round. Help is no use.",
    "On eating.",
    flags=DYING,
    modifiers=_FAMISHED_MODIFIERS,
    hears=HURT | ROUND_END | RESTED,
    rank=2,
    title="Starving to death",
    listed=("starving", "bleeding_out"),
)


class MealCondition(Condition):
    """A condition that also counts as a meal when it is gained."""

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        super().begin(game, creature, effect)
        feed(game, creature, game.clock)


SATISFIED: Final = MealCondition(
    "satisfied",
    "+1 when another creature makes it roll: to set a contest's DT, or against an area attack.",
    "After 24 hours.",
    modifiers=(Modifier(CHECK, 1, "Satisfied", 0, (), ("imposed",)),),
    lasts=DAY,
)
FILLED: Final = MealCondition(
    "filled",
    "+10 speed, +1 to hit and +1 defense. Once between full rests it may reroll a 1.",
    "After 24 hours.",
    flags=MAY_REROLL,
    modifiers=(Modifier(SPEED, 10, "Filled"), Modifier(HIT | DEFENSE, 1, "Filled")),
    lasts=DAY,
)


class Eat(Deed):
    verb = "eat"

    def apply(self, game: Game) -> None:
        game.say(BOON, "{} eats", self.actor)
        feed(game, self.actor, game.clock)


CONDITIONS: Final[list[Condition]] = [FED, STARVING, FAMISHED, WASTING, SATISFIED, FILLED]
VERBS: Final[list[Verb]] = [simple_verb("eat", "Have a meal, which keeps hunger away for a day.", Eat)]
