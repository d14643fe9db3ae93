"""The order in which the sides take their turns (A8)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.chance import DESIGNER
from wildtable.core.log import ASIDE, NOTE, Phrase, listing_phrase, side_part
from wildtable.dice import parse

if TYPE_CHECKING:
    from wildtable.core.game import Game

_D20: Final = parse("1d20")


def side_order(game: Game, starter: str) -> list[str]:
    """Return the sides in order: the one that started the fight, if any, and then the others by their rolls."""
    others = _order_by_rolls(game, [side for side in game.sides() if side != starter], not starter, False)
    return [starter, *others] if starter else others


def late_roll(game: Game, side: str) -> list[int]:
    """Roll for a side that joins a fight under way, and then for any that had needed no roll to follow the starter."""
    roll = [_roll(game, side, False, "")]
    for other in game.order[1:]:
        if other not in game.initiative:
            game.initiative = {**game.initiative, other: [_roll(game, other, False, "")]}
    return roll


def _roll(game: Game, side: str, players_roll: bool, reason: str | Phrase) -> int:
    face = game.chance.ask(_who_rolls(game, side) if players_roll else DESIGNER, "roll for the first turn", _D20)
    game.say(NOTE if players_roll else ASIDE, "The roll for {} is {}{}", side_part(side), face, reason)
    return face


def _order_by_rolls(game: Game, sides: list[str], players_roll: bool, is_tie: bool) -> list[str]:
    """Return the sides by their rolls, highest first. Tied sides roll again, the highest tie first.

    Rolling after a starter, or rolling a second time, could tell a player that there is an unseen side. So the Designer
    makes those rolls in private.
    """
    if len(sides) < 2:
        return sides
    reason = Phrase(", to part {}", listing_phrase([side_part(side) for side in sides])) if is_tie else ""
    tied: dict[int, list[str]] = {}
    for side in sides:
        face = _roll(game, side, players_roll, reason)
        if not is_tie:
            game.initiative = {**game.initiative, side: [face]}
        tied.setdefault(face, []).append(side)
    ranks = [tied[face] for face in sorted(tied, reverse=True)]
    return [side for rank in ranks for side in _order_by_rolls(game, rank, False, True)]


def _who_rolls(game: Game, side: str) -> int:
    """Return the id of the side's first player character who is up, or else the Designer's."""
    for creature in game.creatures:
        if creature.side == side and creature.sheet.player and creature.up:
            return creature.id
    return DESIGNER
