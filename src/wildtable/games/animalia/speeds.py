"""How fast a creature climbs, swims, jumps and digs (A35 to A37)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.creature import Creature
from wildtable.core.rules import JUMP
from wildtable.games.animalia.rounding import divide_rounding_up
from wildtable.games.animalia.sheet import sheet_of
from wildtable.grid.squares import FEET

if TYPE_CHECKING:
    from wildtable.core.game import Game


def climb_speed(creature: Creature) -> int:
    """Return half of the creature's base speed, rounded down to a multiple of 5, and at least 5."""
    return max(1, creature.sheet.speed // (2 * FEET)) * FEET


def swim_speed(creature: Creature) -> int:
    """Return half of the creature's base speed, rounded up to a multiple of 5, and at least 5."""
    return max(1, divide_rounding_up(creature.sheet.speed, 2 * FEET)) * FEET


def jump_height(game: Game, creature: Creature) -> float:
    """Return a sixth of the creature's height, as the modules adjust it."""
    return _adjusted_jump(game, sheet_of(creature).height / 6)


def jump_distance(game: Game, creature: Creature) -> float:
    """Return half of the creature's present speed, as the modules adjust it."""
    return _adjusted_jump(game, game.rules.speed(game, creature) / 2)


def _adjusted_jump(game: Game, feet: float) -> float:
    for module in game.modules:
        feet = module.adjust(game, JUMP, feet)
    return feet


def dig_rate(creature: Creature) -> int:
    """Return the cubic feet that the creature digs in an hour. In hard soil it digs half as much."""
    return sheet_of(creature).arm
