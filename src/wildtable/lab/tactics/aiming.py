"""Whom an attack can get at, and where to put an area."""

from __future__ import annotations

from typing import Final

from wildtable.core.creature import Attack, Creature
from wildtable.core.game import Game
from wildtable.grid.squares import FEET, NOWHERE
from wildtable.lab.tactics.bearing import Bearing
from wildtable.lab.tactics.fighter import Fighter

_FOE: Final = 2  # what an area scores for each foe that it takes in,
_FRIEND: Final = -3  # and for each friend


def span(attack: Attack) -> int:
    """How far off a creature can be and still be struck."""
    diameter = attack.diameter
    return attack.reach + diameter // 2 + diameter // (2 * FEET) * FEET if diameter else attack.reach


def in_sight(game: Game, square: int, target: Creature) -> bool:
    line = game.board.line(square, target.at)
    return line.clear and game.in_the_way(line.crossed, line.sieve) is None


def easiest(game: Game, fighter: Fighter, reach: int, nearest: Creature) -> Creature | None:
    """The nearest foe, which is in reach, or else the next nearest that is in reach and in sight."""
    at = fighter.creature.at
    if in_sight(game, at, nearest):
        return nearest
    best, least = None, reach + 1
    for foe in fighter.foes:
        if foe.up and foe is not nearest:
            gap = game.board.distance(at, foe.at)
            if gap < least and in_sight(game, at, foe):
                best, least = foe, gap
    return best


def best_centre(game: Game, fighter: Fighter, attack: Attack, bearing: Bearing) -> int:
    """Where an area takes in the most foes and the fewest friends, or NOWHERE if it would do no good."""
    board, at, reach, diameter = game.board, fighter.creature.at, span(attack), attack.diameter
    foes = [foe.at for foe in fighter.foes if foe.up and board.distance(at, foe.at) <= reach]
    friends = [at] + [friend.at for friend in fighter.friends if not friend.dead]
    best, most = NOWHERE, 0
    for foe in foes:
        for centre in bearing.ring(foe, diameter // (2 * FEET)):
            if board.distance(at, centre) <= attack.reach + diameter // 2:
                score = _FOE * sum(board.covers(centre, diameter, square) for square in foes)
                if score > most:
                    score += _FRIEND * sum(board.covers(centre, diameter, square) for square in friends)
                if score > most and board.line(at, centre).clear:
                    best, most = centre, score
                    if most == _FOE * len(foes):
                        return best
    return best
