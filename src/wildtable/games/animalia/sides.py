"""Which side goes first (A8)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.chance import DESIGNER
from wildtable.core.errors import listing
from wildtable.core.log import ASIDE, NOTE
from wildtable.dice import parse

if TYPE_CHECKING:
    from wildtable.core.game import Game

_D20: Final = parse("1d20")


def order(game: Game, starter: str) -> list[str]:
    """The side that started the fight, if one did, and then the others by their rolls."""
    others = _by_rolls(game, [side for side in game.sides() if side != starter], not starter, "")
    return [starter, *others] if starter else others


def _by_rolls(game: Game, sides: list[str], own_dice: bool, tie: str) -> list[str]:
    """Highest first. Tied sides roll again among themselves, the highest tie first.

    A roll after a starter, or a second one, could tell a player of an unseen side. So the Designer makes those alone.
    """
    if len(sides) < 2:
        return sides
    tied: dict[int, list[str]] = {}
    for side in sides:
        face = game.chance.ask(_thrower(game, side) if own_dice else DESIGNER, "roll for the first turn", _D20)
        game.say(NOTE if own_dice else ASIDE, "The roll for {} is {}{}", side, face, tie)
        tied.setdefault(face, []).append(side)
    ranks = [tied[face] for face in sorted(tied, reverse=True)]
    return [side for rank in ranks for side in _by_rolls(game, rank, False, f", to part {listing(rank)}")]


def _thrower(game: Game, side: str) -> int:
    """The first of its heroes who is up, if it has one."""
    for creature in game.creatures:
        if creature.side == side and creature.sheet.player and creature.up:
            return creature.id
    return DESIGNER
