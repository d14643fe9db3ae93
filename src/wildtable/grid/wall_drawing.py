"""Adding walls, doors and windows to those of a map, and erasing them. A wall that isn't cut stays the same object."""

# Not compiled: simulation never runs it.

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist
from typing import cast

from wildtable.grid.doorways import Doorway
from wildtable.grid.wall_cutting import Point, eraser
from wildtable.grid.walls import DOOR, WALL, WallData, by_square, segments_of

_NARROWEST_DOOR = 0.15  # squares; what is left of a door becomes a part of the frame if it is narrower


def cut_walls(walls: list[WallData], parts: Callable[[list[Point]], list[list[Point]]]) -> list[WallData]:
    """Return the walls with each replaced by the pieces that `parts` leaves of it."""
    return [
        wall if points is wall["points"] else _piece(wall, points) for wall in walls for points in parts(_points(wall))
    ]


def erase_walls(walls: list[WallData], stretches: Sequence[tuple[Point, Point]]) -> list[WallData]:
    """Return the walls without whatever lies along those stretches."""
    return cut_walls(walls, eraser(stretches))


def draw_wall(walls: list[WallData], drawn: WallData) -> list[WallData]:
    """Return the walls with one more, which replaces whatever lay along it.

    So a door or window leads through. If it replaces nothing, it gets a gap in whatever runs close beside it.
    """
    for start, end in pairwise(_points(drawn)):
        kept = erase_walls(walls, [(start, end)])
        replaced = _length(_missing_from(walls, kept)) - _length(_missing_from(kept, walls)) >= dist(start, end) / 2
        walls = kept if drawn["kind"] == WALL or replaced else _with_gap(kept, Doorway(start, end))
    return [*walls, drawn]


def fit_openings(walls: list[WallData], openings: list[WallData], width: int, height: int) -> list[WallData]:
    """Return the walls with many doors and windows drawn on them, looking only at the walls that are near each.

    Where several are in one place, a door wins over a window, and a closed door over an open one.
    """
    standing: dict[int, WallData] = {}
    at: defaultdict[int, list[WallData]] = defaultdict(list)

    def add(wall: WallData) -> None:
        standing[id(wall)] = wall
        for square in by_square(segments_of(wall), width, height):
            at[square].append(wall)

    for wall in walls:
        add(wall)
    around = [down + across for down in (-width, 0, width) for across in (-1, 0, 1)]
    for opening in sorted(openings, key=lambda each: (each["kind"] == DOOR, not each["open"])):
        squares = sorted({own + step for own in by_square(segments_of(opening), width, height) for step in around})
        for square in squares:
            at[square] = [wall for wall in at[square] if standing.get(id(wall)) is wall]
        near = list({id(wall): wall for square in squares for wall in at[square]}.values())
        after = draw_wall(near, opening)
        for wall in _missing_from(near, after):
            del standing[id(wall)]
        for wall in _missing_from(after, near):
            add(wall)
    places = {id(opening): place for place, opening in enumerate(openings)}
    return sorted(standing.values(), key=lambda wall: places.get(id(wall), -1))


def _points(wall: WallData) -> list[Point]:
    return cast(list[Point], wall["points"])


def _piece(wall: WallData, points: list[Point]) -> WallData:
    piece = wall | {"points": points}
    is_sliver = wall["kind"] == DOOR and _length([piece]) < _NARROWEST_DOOR <= _length([wall])
    return WallData(points=points, kind=WALL, open=False) if is_sliver else piece


def _missing_from(walls: list[WallData], others: list[WallData]) -> list[WallData]:
    there = set(map(id, others))
    return [wall for wall in walls if id(wall) not in there]


def _length(walls: list[WallData]) -> float:
    return sum(dist(a, b) for wall in walls for a, b in pairwise(wall["points"]))


def _with_gap(walls: list[WallData], doorway: Doorway) -> list[WallData]:
    """Return the walls with a gap cut for a doorway that was drawn beside them, if they would bar it."""
    cut = cut_walls(walls, doorway.cut)
    lines = [_points(wall) for wall in _missing_from(walls, cut)]
    if not doorway.is_barred(lines):
        return walls
    return [*cut, *[WallData(points=points, kind=WALL, open=False) for points in doorway.jambs(lines)]]
