"""Diving and Choking (A36, A43)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed, Verb
from wildtable.core.checks import attempt, new_check, prepare
from wildtable.core.clock import MINUTE, duration
from wildtable.core.creature import Creature
from wildtable.core.effects import DUE, NEVER, ROUND_END, SETTLED, Condition, Effect, afflict
from wildtable.core.health import die
from wildtable.core.log import MOVED
from wildtable.core.placement import ground_under
from wildtable.games.animalia.conditions import PASSED_OUT
from wildtable.grid.ground import WATER

if TYPE_CHECKING:
    from wildtable.core.game import Game

FREE_BREATH_SECONDS: Final = 3 * MINUTE
BREATH_DT: Final = 10
CHOKING_DT: Final = 15  # the check must be above 14


def _passes_head_check(game: Game, creature: Creature, label: str, dt: int) -> bool:
    check = new_check(game, creature, ("head",), label)
    return attempt(game, prepare(game, check), dt)


class Choking(Condition):
    """A creature without air. The effect's beat is the time of its last check, and its count is 1 once one fails."""

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        super().begin(game, creature, effect)
        self.on(DUE, game, creature, effect)

    def due(self, game: Game, creature: Creature, effect: Effect) -> int:
        if effect.count:
            return effect.beat + MINUTE
        return NEVER if game.fighting else effect.since + ((effect.beat - effect.since) // MINUTE + 1) * MINUTE

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if event == ROUND_END and effect.since == game.clock:
            return  # it began as this round ended, and has just made its first check
        if not effect.count:
            passed = _passes_head_check(game, creature, "check against Choking", _choking_dt(game.clock, effect))
            creature.swap(effect, effect.updated(0 if passed else 1, game.clock))
            if not passed:
                afflict(game, creature, PASSED_OUT)
        elif event == DUE:
            die(game, creature)

    def end(self, game: Game, creature: Creature, effect: Effect) -> None:
        super().end(game, creature, effect)
        if creature.has(DIVING):
            creature.gain(Effect(DIVING, game.clock))

    def next_dt(self, game: Game, creature: Creature, effect: Effect) -> int | None:
        when = game.clock + game.setup.round_seconds if game.fighting else self.due(game, creature, effect)
        return None if effect.count else _choking_dt(when, effect)

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        if effect.count:
            return f"dies in {duration(effect.beat + MINUTE - game.clock)}"
        return f"next DT {self.next_dt(game, creature, effect)}"


def _choking_dt(when: int, effect: Effect) -> int:
    return CHOKING_DT + (when - effect.since) // MINUTE


class Diving(Condition):
    """Being under water. The effect's count is the number of checks made to hold the breath."""

    def due(self, game: Game, creature: Creature, effect: Effect) -> int:
        return NEVER if creature.has(CHOKING) else effect.since + FREE_BREATH_SECONDS + effect.count * MINUTE

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if event == DUE:
            creature.swap(effect, effect.updated(effect.count + 1, game.clock))
            if not _passes_head_check(game, creature, "check to hold its breath", BREATH_DT):
                afflict(game, creature, CHOKING)
        elif ground_under(game, creature) != WATER:
            self.end(game, creature, effect)

    def end(self, game: Game, creature: Creature, effect: Effect) -> None:
        creature.drop(effect)
        game.say(MOVED, "{} surfaces", creature)
        CHOKING.lift(game, creature)

    def next_dt(self, game: Game, creature: Creature, effect: Effect) -> int | None:
        return None if creature.has(CHOKING) else BREATH_DT

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        due = self.due(game, creature, effect)
        return "" if due == NEVER else f"DT {BREATH_DT} in {duration(due - game.clock)}"


CHOKING: Final = Choking(
    "choking",
    "A Head check each minute, or each round in a fight, harder by the minute. On failing it passes out, and dies a "
    "minute later.",
    "When the cause is removed, such as by surfacing.",
    hears=DUE | ROUND_END,
    rank=1,
)
DIVING: Final = Diving(
    "diving",
    "Under water. From three minutes on, a Head check each minute keeps it from Choking.",
    "On surfacing or leaving the water.",
    hears=DUE | SETTLED,
    listed=(),
)


class Dive(Deed):
    verb = "dive"

    def obstacle(self, game: Game) -> str:
        if ground_under(game, self.actor) != WATER:
            return f"{self.actor.name} is not in water."
        return f"{self.actor.name} is already under water." if self.actor.has(DIVING) else ""

    def apply(self, game: Game) -> None:
        self.actor.gain(Effect(DIVING, game.clock))
        game.say(MOVED, "{} dives", self.actor)


class Surface(Deed):
    verb = "surface"

    def obstacle(self, game: Game) -> str:
        return "" if self.actor.has(DIVING) else f"{self.actor.name} is not under water."

    def apply(self, game: Game) -> None:
        DIVING.lift(game, self.actor)


def _dive_options(game: Game, actor: Creature) -> list[Deed]:
    return [Dive(actor)] if ground_under(game, actor) == WATER and not actor.has(DIVING) else []


def _surface_options(game: Game, actor: Creature) -> list[Deed]:
    return [Surface(actor)] if actor.has(DIVING) else []


CONDITIONS: Final[list[Condition]] = [CHOKING, DIVING]
VERBS: Final[list[Verb]] = [
    Verb("NAME dive", "Go under the water.", lambda args: Dive(args.actor), _dive_options),
    Verb("NAME surface", "Come up for air.", lambda args: Surface(args.actor), _surface_options),
]
