"""Vulnerability, fortitude and immunity, to damage and to conditions (G8, G9)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, cast

from wildtable.core.creature import DOWN, Creature
from wildtable.core.effects import Condition
from wildtable.core.modifiers import ADVANTAGE, DISADVANTAGE, FLAT, Tally
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game
    from wildtable.core.setup import Setup

KEY: Final = "gravity"  # among a sheet's extras
HALF: Final = "50%"


class Defenses:
    """Each table is by damage type, condition or emotion."""

    def __init__(self, setup: Setup, fields: dict[str, Any]) -> None:
        self.vulnerable: dict[str, int | str] = fields.get("vulnerable", {})
        self.fortitude: dict[str, int | str] = fields.get("fortitude", {})
        self.immune: list[str] = fields.get("immune", [])
        for name, degree in [*self.vulnerable.items(), *self.fortitude.items()]:
            if degree == HALF and name in setup.conditions and setup.conditions[name].giveable:
                raise Refusal(f"{name} is a condition, so it takes a number for its checks, and not “{HALF}”.")


def defenses(creature: Creature) -> Defenses:
    return cast(Defenses, creature.sheet.extras[KEY])


def _number(degree: int | str) -> int:
    return degree if isinstance(degree, int) else 0


def soak(creature: Creature, amount: int, type: str) -> int:
    """Numbers first, then percentages. Immunity wins, and 0 stays 0."""
    own = defenses(creature)
    if not amount or type in own.immune:
        return min(amount, 1)
    more, less = own.vulnerable.get(type, 0), own.fortitude.get(type, 0)
    halves = 2 + int(more == HALF) - int(less == HALF)
    return max(0, amount + _number(more) - _number(less)) * halves // 2


def resist(game: Game, tally: Tally) -> None:
    """For a check that keeps off a condition or shakes it off."""
    own, name = defenses(tally.creature), tally.against
    if name in own.vulnerable:
        tally.add(-_number(own.vulnerable[name]), "vulnerability", DISADVANTAGE)
    if name in own.fortitude:
        tally.add(_number(own.fortitude[name]), "fortitude", ADVANTAGE, FLAT if game.rules.best_flat_only else "")


def prevents(creature: Creature, kind: Condition) -> bool:
    return kind.name in defenses(creature).immune and not kind.flags & DOWN
