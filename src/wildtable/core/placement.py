"""Where a creature stands, and putting it somewhere else without a move of its own (A23)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.creature import Creature
from wildtable.core.log import square_part
from wildtable.core.log_lines import Part
from wildtable.grid.pathfinding import Pathfinder, Route

if TYPE_CHECKING:
    from wildtable.core.game import Game


def square_of(creature: Creature) -> int:
    """Return the one square that stands for a creature's place, such as where a thing that it drops lands."""
    return creature.at


def whereabouts(game: Game, creature: Creature) -> Part:
    """Return a creature's square as a part of a log line."""
    return square_part(game.board, creature.at)


def ground_under(game: Game, creature: Creature) -> int:
    """Return the kind of ground that a creature stands on, such as WATER."""
    return game.board.ground[creature.at]


def no_room_for(game: Game, creature: Creature, square: int) -> str:
    """Return why a creature can't go to a square, or "" if there is room for it."""
    return game.no_room(square)


def place(game: Game, creature: Creature, square: int) -> None:
    """Put a creature on a square. Every change of a creature's place in play goes through here."""
    creature.at = square


def travel(game: Game, creature: Creature, route: Route) -> None:
    """Take a creature along a route, so that fog lifts along the whole way."""
    if game.logging:
        _pass_through(game, creature, [creature.at, *route.squares()])
    place(game, creature, route.square)


def leap(game: Game, creature: Creature, square: int) -> None:
    """Take a creature in a straight line to a square, over whatever is between."""
    if game.logging:
        line = game.board.line(creature.at, square)
        _pass_through(game, creature, [creature.at, *line.crossed] if line.clear else [creature.at])
    place(game, creature, square)


def carry(game: Game, creature: Creature, carrier: Creature) -> None:
    """Take a creature to its carrier's square, by the way that the carrier went."""
    if game.logging:
        _pass_through(game, creature, game.trails.get(carrier.id, []))
    place(game, creature, carrier.at)


def _pass_through(game: Game, creature: Creature, squares: list[int]) -> None:
    game.trails[creature.id] = game.trails.get(creature.id, []) + squares


def free_squares(game: Game, start: int, count: int) -> list[int]:
    """Return up to `count` squares where somebody could stand, those that are the fewest steps from `start` first."""
    taken = set(_occupied(game))
    queue, seen, free = [start], {start}, list[int]()
    index = 0
    while index < len(queue) and len(free) < count:
        square = queue[index]
        if square not in taken and game.board.enterable(square):
            free.append(square)
        queue += [step for step in game.board.steps(square) if step not in seen]
        seen.update(game.board.steps(square))
        index += 1
    return free


def is_straight_ahead(game: Game, creature: Creature, goal: int) -> bool:
    """Return whether a creature could slide to another square in a straight line, were nothing in the way."""
    return game.board.is_straight(creature.at, goal)


def slide_route(game: Game, creature: Creature, goal: int) -> Route | None:
    """Return how far a creature slides straight toward a square before a wall or anybody stops it.

    Return None if it can't take even one step.
    """
    board = game.board
    return _straight(game, creature, board.direction(creature.at, goal), board.distance(creature.at, goal))


def push_route(game: Game, pusher: Creature, target: Creature, feet: int) -> Route | None:
    """Return how far a push drives the target straight away from the pusher, or None if it doesn't budge."""
    return _straight(game, target, game.board.direction(pusher.at, target.at), feet)


def _straight(game: Game, creature: Creature, direction: tuple[int, int], feet: int) -> Route | None:
    route = Pathfinder(game.board, _occupied(game), []).straight(creature.at, direction, feet)
    return None if route.square == creature.at else route


def _occupied(game: Game) -> list[int]:
    return [creature.at for creature in game.creatures if not creature.dead]
