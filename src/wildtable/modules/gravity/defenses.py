"""Vulnerability, fortitude and immunity, to damage and to conditions (G8, G9)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast

from wildtable.core.creature import DOWN, Creature
from wildtable.core.effects import Condition
from wildtable.core.modifiers import ADVANTAGE, DISADVANTAGE, FLAT, Tally
from wildtable.modules.gravity import schema
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game
    from wildtable.core.setup import Setup

EXTRAS_KEY: Final = "gravity"  # The key of a sheet's `Defenses` in its `extras`.
HALF: Final = "50%"


class Defenses:
    """What a creature is vulnerable, fortified or immune to. Each name is a damage type, condition or emotion."""

    def __init__(self, setup: Setup, fields: schema.Creature) -> None:
        self.vulnerable: dict[str, int | str] = dict(fields.vulnerable)
        self.fortitude: dict[str, int | str] = dict(fields.fortitude)
        self.immune: list[str] = fields.immune
        for name, degree in [*self.vulnerable.items(), *self.fortitude.items()]:
            if degree == HALF and name in setup.conditions and setup.conditions[name].giveable:
                raise Refusal(f"{name} is a condition, so it takes a number for its checks, and not “{HALF}”.")


def defenses_of(creature: Creature) -> Defenses:
    return cast(Defenses, creature.sheet.extras[EXTRAS_KEY])


def _flat_amount(degree: int | str) -> int:
    return degree if isinstance(degree, int) else 0


def damage_taken(creature: Creature, amount: int, type: str) -> int:
    """Return the damage after the creature's defenses: flat amounts apply first, and then percentages.

    Immunity overrides both and lets through 1. No damage stays none, whatever the vulnerability.
    """
    own = defenses_of(creature)
    if not amount or type in own.immune:
        return min(amount, 1)
    vulnerability, fortitude = own.vulnerable.get(type, 0), own.fortitude.get(type, 0)
    percent = 100
    if vulnerability == HALF:
        percent += 50
    if fortitude == HALF:
        percent -= 50
    return max(0, amount + _flat_amount(vulnerability) - _flat_amount(fortitude)) * percent // 100


def modify_check(game: Game, tally: Tally) -> None:
    """Add vulnerability and fortitude to a check that resists a condition or shakes it off."""
    own, name = defenses_of(tally.creature), tally.against
    if name in own.vulnerable:
        tally.add(-_flat_amount(own.vulnerable[name]), "vulnerability", DISADVANTAGE)
    if name in own.fortitude:
        tally.add(_flat_amount(own.fortitude[name]), "fortitude", ADVANTAGE, FLAT if game.rules.best_flat_only else "")


def is_immune(creature: Creature, kind: Condition) -> bool:
    """Return whether the creature can't gain a condition. Nothing is immune to the states of 0 HP."""
    return kind.name in defenses_of(creature).immune and not kind.flags & DOWN
