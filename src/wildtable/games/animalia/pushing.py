"""Being moved by somebody else, in a straight line and with no opportunity attacks (A23)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.creature import Creature
from wildtable.core.log import MOVED
from wildtable.games.animalia import terrain
from wildtable.grid.pathfinding import Pathfinder, Route

if TYPE_CHECKING:
    from wildtable.core.game import Game


def slide(game: Game, start: int, across: int, down: int, feet: int) -> Route:
    """Step after step of -1, 0 or 1 each way, for as much of `feet` as walls and creatures allow."""
    board, route = game.board, Route(start)
    walk = Pathfinder(board, [creature.at for creature in game.creatures if not creature.dead], [])
    while board.contains(route.square % board.width + across, route.square // board.width + down):
        to = route.square + down * board.width + across
        longer = walk.step(route, to) if to in board.steps(route.square) else None
        if longer is None or board.distance(start, to) > feet:
            break
        route = longer
    return route


def heading(game: Game, start: int, goal: int) -> tuple[int, int]:
    """The one of the eight directions that is nearest to the line from one square to another."""
    width = game.board.width
    across, down = goal % width - start % width, goal // width - start // width
    longest = max(abs(across), abs(down), 1)
    return round(across / longest), round(down / longest)


def push(game: Game, pusher: Creature, target: Creature, feet: int) -> None:
    across, down = heading(game, pusher.at, target.at)
    route = slide(game, target.at, across, down, feet)
    if route.square != target.at and not target.dead:
        target.at = route.square
        game.say(MOVED, "{} is pushed to {}", target, game.board.name(route.square))
        terrain.check_route(game, target, route)
