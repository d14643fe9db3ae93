"""The few squares that are worth an expert's thought, of all those that a move could reach."""

from __future__ import annotations

from typing import Final

from wildtable.core.creature import Attack, Creature
from wildtable.core.game import Game
from wildtable.core.moving import move_range
from wildtable.grid.board import DANGEROUS
from wildtable.grid.squares import FEET, NOWHERE
from wildtable.lab.tactics.aiming import in_sight, span
from wildtable.lab.tactics.fields import FAR, cost_of
from wildtable.lab.tactics.scout import Scout

QUARRIES: Final = 3  # foes to find a square for
_PLACES: Final = 1 << 18  # more than any square or rank, for sorting by several numbers packed into one


def stations(game: Game, scout: Scout, actor: Creature, attack: Attack | None, foes: list[Creature]) -> list[int]:
    """One from which to strike each of the likeliest foes, the safest, one in cover, and two on the way to them."""
    board = game.board
    limit = cost_of(move_range(game, actor)) + 1
    field = scout.fields.nearby(actor.at)
    taken = {other.at for other in game.creatures if not other.dead}
    squares = [s for s in field.within(limit) if s not in taken and board.ground[s] != DANGEROUS]
    if not squares:
        return []
    threats = [foe.at for foe in foes]
    # The safest first, then the cheapest.
    ranks = [(field.cost(s) - _safety(game, s, threats) * _PLACES) * _PLACES + scout.bearing.rank(s) for s in squares]
    squares = [rank % _PLACES for rank in sorted([ranks[i] * _PLACES + squares[i] for i in range(len(squares))])]
    found = [squares[0]]
    reach = span(attack) if attack else FEET
    for foe in _quarries(foes):
        found.append(_post(game, squares, foe, reach))
    sheltered = [square for square in squares if scout.sheltered(square) and board.line(threats[0], square).cover]
    found.append(_post(game, sheltered, foes[0], reach) if reach > FEET or not sheltered else sheltered[-1])
    way = scout.way(game, actor, threats)
    if farthest := scout.advance(game, actor, way):
        found.append(farthest.aim())
    if way.stops > 2:
        found.append(way.squares[way.stops // 2 - 1])
    return [square for square in dict.fromkeys(found) if square != NOWHERE]


def _quarries(foes: list[Creature]) -> list[Creature]:
    """The nearest, and the weakest of the others."""
    return foes[:1] + sorted(foes[1:], key=lambda foe: foe.hp)[: QUARRIES - 1]


def _post(game: Game, squares: list[int], foe: Creature, reach: int) -> int:
    for square in squares:
        if game.board.distance(square, foe.at) <= reach and in_sight(game, square, foe):
            return square
    return NOWHERE


def _safety(game: Game, square: int, threats: list[int]) -> int:
    """Far from the nearest foe, and next to few."""
    board, gap, beside = game.board, FAR, 0
    for threat in threats:
        feet = board.distance(square, threat)
        beside += int(feet <= FEET)
        gap = min(gap, feet)
    return gap - beside
