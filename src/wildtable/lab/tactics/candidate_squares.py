"""The few squares that an expert considers moving to, out of all those that a move could reach."""

from __future__ import annotations

from wildtable.core.creature import Attack, Creature
from wildtable.core.game import Game
from wildtable.core.moving import move_range
from wildtable.grid.board import Board
from wildtable.grid.distance_fields import UNREACHABLE, cost_of
from wildtable.grid.ground import DANGEROUS
from wildtable.grid.squares import FEET, NOWHERE
from wildtable.lab.tactics.pathing import Navigator
from wildtable.lab.tactics.targeting import effective_range, has_clear_shot, targets_to_approach


def candidate_squares(
    game: Game, navigator: Navigator, actor: Creature, attack: Attack | None, foes: list[Creature]
) -> list[int]:
    """Return the safest square, one from which to attack each likely target, one in cover, and two toward the foes.

    `foes` are in order, the nearest first.
    """
    foe_squares = [foe.at for foe in foes]
    squares = _safest_first(game, navigator, actor, foe_squares)
    if not squares:
        return []
    found = [squares[0]]
    reach = effective_range(attack) if attack else FEET
    for foe in targets_to_approach(foes):
        found.append(_first_with_shot(game, squares, foe, reach))
    beside_cover = navigator.squares_beside_cover()
    covered = [square for square in squares if square in beside_cover and game.board.line(foe_squares[0], square).cover]
    if covered:
        found.append(_first_with_shot(game, covered, foes[0], reach) if reach > FEET else covered[-1])
    path = navigator.approach(game, actor, foe_squares)
    if farthest := navigator.advance(game, actor, path):
        found.append(farthest.aim())
    if path.steps_in_range > 2:
        found.append(path.squares[path.steps_in_range // 2 - 1])
    return [square for square in dict.fromkeys(found) if square != NOWHERE]


def _safest_first(game: Game, navigator: Navigator, actor: Creature, foe_squares: list[int]) -> list[int]:
    """Return the free and harmless squares within one move. Of equally safe ones, the cheapest comes first."""
    board, field = game.board, navigator.fields.small(actor.at)
    occupied = {other.at for other in game.creatures if not other.dead}
    ranked = [
        (-_safety(board, square, foe_squares), field.cost(square), navigator.ties.rank(square), square)
        for square in field.within(cost_of(move_range(game, actor)) + 1)
        if square not in occupied and board.ground[square] != DANGEROUS
    ]
    return [square for _, _, _, square in sorted(ranked)]


def _first_with_shot(game: Game, squares: list[int], foe: Creature, reach: int) -> int:
    """Return the first square from which an attack of that reach could be made on the foe, or NOWHERE."""
    for square in squares:
        if game.board.distance(square, foe.at) <= reach and has_clear_shot(game, square, foe):
            return square
    return NOWHERE


def _safety(board: Board, square: int, foe_squares: list[int]) -> int:
    """Return the feet to the nearest foe, less one for each foe that is adjacent."""
    nearest, adjacent = UNREACHABLE, 0
    for foe_square in foe_squares:
        feet = board.distance(square, foe_square)
        if feet <= FEET:
            adjacent += 1
        if feet < nearest:
            nearest = feet
    return nearest - adjacent
