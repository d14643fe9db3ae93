"""How a bot picks a target: which foe to attack, and where to centre an area.

`greedy` attacks what these functions choose. `expert` takes its candidates from them, and then prefers the one whose
outcome scores best in `evaluation`.
"""

from __future__ import annotations

from typing import Final

from wildtable.core.creature import Attack, Creature
from wildtable.core.game import Game
from wildtable.core.reach import distance, distance_to_square, first_in_line
from wildtable.grid.board import Board
from wildtable.grid.squares import FEET, NOWHERE
from wildtable.grid.tie_breaking import TieBreaker
from wildtable.lab.tactics.fighter import Fighter

FOES_TO_APPROACH: Final = 3
_SCORE_PER_FOE: Final = 2  # in an area
_SCORE_PER_FRIEND: Final = -3


def nearest_target(game: Game, creature: Creature, foes: list[Creature]) -> Creature | None:
    """Return the nearest foe who is up. Of several that are equally near, return the one with the fewest HP."""
    nearest: Creature | None = None
    least = 0
    for foe in foes:
        feet = distance(game, creature, foe)
        if (nearest is None or feet < least or (feet == least and foe.hp < nearest.hp)) and foe.up:
            nearest, least = foe, feet
    return nearest


def unblocked_target(game: Game, fighter: Fighter, reach: int, nearest: Creature) -> Creature | None:
    """Return `nearest`, which is within reach, if nothing blocks the shot. Otherwise try the others, nearest first."""
    actor = fighter.creature
    if has_clear_shot(game, actor.at, nearest):
        return nearest
    best, least = None, reach + 1
    for foe in fighter.foes:
        if foe.up and foe is not nearest:
            feet = distance(game, actor, foe)
            if feet < least and has_clear_shot(game, actor.at, foe):
                best, least = foe, feet
    return best


def targets_in_range(game: Game, actor: Creature, attack: Attack, foes: list[Creature]) -> list[Creature]:
    """Return the foes that an expert tries an attack on."""
    return [foe for foe in foes if distance(game, actor, foe) <= attack.reach]


def targets_to_approach(foes: list[Creature]) -> list[Creature]:
    """Return the foes that an expert thinks of moving to attack: the first, who is nearest, and the weakest others."""
    return foes[:1] + sorted(foes[1:], key=lambda foe: foe.hp)[: FOES_TO_APPROACH - 1]


def best_area_centre(game: Game, fighter: Fighter, attack: Attack, ties: TieBreaker) -> int:
    """Return the centre at which an area takes in the most foes and the fewest friends, or NOWHERE if none is good."""
    board, actor, reach, diameter = game.board, fighter.creature, effective_range(attack), attack.diameter
    foes = [foe for foe in fighter.foes if foe.up and distance(game, actor, foe) <= reach]
    friends = [actor] + [friend for friend in fighter.friends if not friend.dead]
    best, best_score = NOWHERE, 0
    for foe in foes:
        for centre in [foe.at, *ties.spoke_ends(foe.at, diameter // 2 // FEET)]:
            if distance_to_square(game, actor, centre) <= attack.reach + diameter // 2:
                score = _SCORE_PER_FOE * _count_in_area(board, centre, diameter, foes)
                if score > best_score:
                    score += _SCORE_PER_FRIEND * _count_in_area(board, centre, diameter, friends)
                if score > best_score and board.line(actor.at, centre).clear:
                    best, best_score = centre, score
                    if best_score == _SCORE_PER_FOE * len(foes):
                        return best
    return best


def _count_in_area(board: Board, centre: int, diameter: int, creatures: list[Creature]) -> int:
    count = 0
    for creature in creatures:
        if board.in_area(centre, diameter, creature.at):
            count += 1
    return count


def effective_range(attack: Attack) -> int:
    """Return how far away a creature can be and still be hit. An area reaches beyond the attack's own range."""
    if not attack.diameter:
        return attack.reach
    radius = attack.diameter // 2
    return attack.reach + radius + radius // FEET * FEET


def has_clear_shot(game: Game, square: int, target: Creature) -> bool:
    """Return whether no wall or creature would block an attack on the target from that square."""
    line = game.board.line(square, target.at)
    return line.clear and first_in_line(game, line) is None
