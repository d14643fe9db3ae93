"""Thin walls cut down to explored ground, so that none shows where it leads."""

from functools import lru_cache
from itertools import groupby, pairwise
from math import ceil, floor
from typing import Any, NamedTuple

from wildtable.core.setup import Setup
from wildtable.grid.walls import DOOR

Point = tuple[float, float]

_NEAR = 0.25  # a piece of wall is seen from squares this close to its middle


class Piece(NamedTuple):
    """What lies of a straight wall between two lines of the grid."""

    start: Point
    end: Point
    squares: tuple[int, ...]


class Walls:
    def __init__(self, setup: Setup) -> None:
        self._width, self._height = len(setup.data["map"][0]), len(setup.data["map"])
        self._walls: list[dict[str, Any]] = setup.data["wall"]
        self._pieces = [[self._cut(a, b) for a, b in pairwise(wall["points"])] for wall in self._walls]
        self._doors = {
            door: {square for line in self._pieces[door] for piece in line for square in piece.squares}
            for door in setup.doors
        }

    def _cut(self, start: Point, end: Point) -> list[Piece]:
        shares = {0.0, 1.0}
        for a, b, size in zip(start, end, (self._width, self._height), strict=True):
            lines = range(max(0, ceil(min(a, b))), min(size, floor(max(a, b))) + 1)
            shares.update((line - a) / (b - a) for line in lines if a != b)
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        points = [(round(x + share * dx, 3), round(y + share * dy, 3)) for share in sorted(shares)]
        return [Piece(a, b, self._around((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)) for a, b in pairwise(points)]

    def _around(self, x: float, y: float) -> tuple[int, ...]:
        near = {(floor(x + dx), floor(y + dy)) for dx in (-_NEAR, _NEAR) for dy in (-_NEAR, _NEAR)}
        return tuple(y * self._width + x for x, y in near if 0 <= x < self._width and 0 <= y < self._height)

    def doors_touching(self, squares: int) -> set[int]:
        return {door for door, beside in self._doors.items() if any(squares >> square & 1 for square in beside)}

    def within(self, explored: str) -> list[tuple[int, dict[str, Any]]]:
        """The known stretches, each with its wall's place in the scene. A door is known whole or not at all."""
        found = []
        for index, (wall, lines) in enumerate(zip(self._walls, self._pieces, strict=True)):
            if wall["kind"] == DOOR:
                if any(explored[square] == "1" for square in self._doors[index]):
                    found.append((index, wall | {"open": False}))
                continue
            for line in lines:
                for known, run in groupby(line, lambda piece: "1" in [explored[square] for square in piece.squares]):
                    if known:
                        pieces = list(run)
                        found.append((index, wall | {"points": [pieces[0].start, pieces[-1].end]}))
        return found


walls_of = lru_cache(maxsize=2)(Walls)
