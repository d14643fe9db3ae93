"""Distance, reach, sight and cover, asked about creatures (A17, A31, A32).

Rules ask these questions rather than read a creature's square. So this is the one place that decides what a creature's
position means, and the grid decides the rest.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.creature import HELPLESS, LYING, Creature
from wildtable.grid.ground import FLOOR
from wildtable.grid.line_of_sight import LineOfSight
from wildtable.grid.squares import FEET

if TYPE_CHECKING:
    from wildtable.core.game import Game

# Between two creatures


def distance(game: Game, a: Creature, b: Creature) -> int:
    """Return the feet between two creatures, ignoring walls."""
    return game.board.distance(a.at, b.at)


def nearest_first(game: Game, creature: Creature, others: list[Creature]) -> list[Creature]:
    return sorted(others, key=lambda other: distance(game, creature, other))


def can_reach(game: Game, actor: Creature, target: Creature, feet: int = FEET) -> bool:
    """Return whether the target is within that distance, with no wall between them."""
    board = game.board
    return board.distance(actor.at, target.at) <= feet and board.line(actor.at, target.at).clear


def can_see(game: Game, viewer: Creature, target: Creature) -> bool:
    """Return whether no wall is between them. Creatures in the line don't count here: ask `blocker` about those."""
    return game.board.line(viewer.at, target.at).clear


def blocker(game: Game, actor: Creature, target: Creature) -> Creature | None:
    """Return the first creature that stands in the line between the two, and so blocks an attack."""
    return first_in_line(game, game.board.line(actor.at, target.at))


def cover(game: Game, attacker: Creature, target: Creature) -> int:
    """Return the cover that the ground gives the target: FLOOR for none, PARTIAL_COVER or FULL_COVER."""
    board = game.board
    return FLOOR if board.distance(attacker.at, target.at) <= FEET else board.line(attacker.at, target.at).cover


def squares_of_line(game: Game, actor: Creature, target: Creature) -> list[int]:
    """Return the squares that the line between two creatures begins in, crosses and ends in."""
    return [actor.at, *game.board.line(actor.at, target.at).crossed, target.at]


def beside_line(game: Game, actor: Creature, target: Creature) -> list[Creature]:
    """Return the other living creatures that are within 5 ft of the target or of a square on the way to it."""
    squares = squares_of_line(game, actor, target)[1:]
    others = [other for other in game.creatures if other is not actor and other is not target and not other.dead]
    return [other for other in others if any(can_reach_square(game, other, square) for square in squares)]


# Between a creature and a square


def distance_to_square(game: Game, creature: Creature, square: int) -> int:
    return game.board.distance(creature.at, square)


def can_reach_square(game: Game, actor: Creature, square: int, feet: int = FEET) -> bool:
    """Return whether the square is within that distance, with no wall between."""
    board = game.board
    return board.distance(actor.at, square) <= feet and board.line(actor.at, square).clear


def can_leap_to(game: Game, creature: Creature, square: int) -> bool:
    """Return whether no wall, closed door or window is in the straight line to a square."""
    return game.board.passable(creature.at, square)


def squares_within(game: Game, creature: Creature, feet: int) -> list[int]:
    """Return every square within that distance of a creature, ignoring walls."""
    return game.board.within(creature.at, feet)


def squares_beside(game: Game, creature: Creature) -> list[int]:
    """Return the squares that are one step from a creature."""
    return game.board.steps(creature.at)


def blocker_toward(game: Game, actor: Creature, square: int) -> Creature | None:
    """Return the first creature that stands in the line from the actor to a square."""
    return first_in_line(game, game.board.line(actor.at, square))


def first_in_line(game: Game, line: LineOfSight) -> Creature | None:
    """Return the first creature that stands in a line. Those who are helpless or lying down block nothing."""
    if not line.has_middle:
        return None
    first, first_place = None, game.board.size
    for creature in game.creatures:
        if line.may_cross(creature.at) and not creature.is_(HELPLESS | LYING):
            for place, square in enumerate(line.crossed):
                if square == creature.at and place < first_place:
                    first, first_place = creature, place
    return first


# Refusals


def out_of_reach(game: Game, actor: Creature, target: Creature, feet: int, what: str) -> str:
    """Return why range or a wall keeps `what`, such as "Pip's slash", from a creature. Return "" if neither does."""
    if can_reach(game, actor, target, feet):
        return ""
    return _too_far_or_walled(actor, target.name, distance(game, actor, target), feet, f"{what} reaches {feet} ft")


def square_out_of_reach(game: Game, actor: Creature, square: int, feet: int, what: str, diameter: int = 0) -> str:
    """Return why a square is out of reach, or an empty string.

    With a `diameter`, the square is an area's centre, and the range is measured to the area's near edge.
    """
    most = feet + diameter // 2
    if can_reach_square(game, actor, square, most):
        return ""
    limit = f"the area's centre can be {most} ft off at most" if diameter else f"{what} reaches {most} ft"
    return _too_far_or_walled(actor, game.board.name(square), distance_to_square(game, actor, square), most, limit)


def _too_far_or_walled(actor: Creature, aim: str, feet: int, most: int, limit: str) -> str:
    return f"{aim} is {feet} ft away, and {limit}." if feet > most else f"A wall is between {actor.name} and {aim}."
