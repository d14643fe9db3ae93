"""Thin walls cut into a piece for each square, so that just the pieces beside some squares can be shown."""

# Not compiled: simulation never runs it.

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from math import ceil, floor
from typing import NamedTuple

from wildtable.grid.layout import MapLayout
from wildtable.grid.square_set import SquareSet
from wildtable.grid.wall_cutting import Point
from wildtable.grid.walls import DOOR, WallData

_NEAR = 0.25  # a piece is beside the squares that are this close to its middle


class _Piece(NamedTuple):
    """The part of a straight wall that lies between two lines of the grid."""

    start: Point
    end: Point
    squares: tuple[int, ...]


class WallPieces:
    def __init__(self, layout: MapLayout) -> None:
        self._width, self._height = len(layout.rows[0]), len(layout.rows)
        self._walls = layout.walls
        self._pieces = [[self._cut(a, b) for a, b in pairwise(wall["points"])] for wall in self._walls]
        self._beside_door = {
            door: {square for line in self._pieces[door] for piece in line for square in piece.squares}
            for door in layout.doors
        }

    def _cut(self, start: Sequence[float], end: Sequence[float]) -> list[_Piece]:
        shares = {0.0, 1.0}
        for a, b, size in zip(start, end, (self._width, self._height), strict=True):
            lines = range(max(0, ceil(min(a, b))), min(size, floor(max(a, b))) + 1)
            shares.update((line - a) / (b - a) for line in lines if a != b)
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        points = [(round(x + share * dx, 3), round(y + share * dy, 3)) for share in sorted(shares)]
        return [_Piece(a, b, self._squares_near((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)) for a, b in pairwise(points)]

    def _squares_near(self, x: float, y: float) -> tuple[int, ...]:
        near = {(floor(x + dx), floor(y + dy)) for dx in (-_NEAR, _NEAR) for dy in (-_NEAR, _NEAR)}
        return tuple(y * self._width + x for x, y in near if 0 <= x < self._width and 0 <= y < self._height)

    def doors_beside(self, squares: SquareSet) -> set[int]:
        """Return the doors that are beside any of the squares."""
        return {door for door, beside in self._beside_door.items() if any(square in squares for square in beside)}

    def walls_beside(self, squares: SquareSet) -> list[tuple[int, WallData]]:
        """Return the stretches of wall that are beside the squares, each with the index of the wall that it is from.

        A door is given whole and closed, or not at all.
        """
        digits, found = squares.digits(self._width * self._height), list[tuple[int, WallData]]()
        for index, (wall, lines) in enumerate(zip(self._walls, self._pieces, strict=True)):
            if wall["kind"] == DOOR:
                if any(digits[square] == "1" for square in self._beside_door[index]):
                    found.append((index, wall | {"open": False}))
                continue
            for line in lines:
                for beside, run in groupby(line, lambda piece: "1" in [digits[square] for square in piece.squares]):
                    if beside:
                        pieces = list(run)
                        found.append((index, wall | {"points": [pieces[0].start, pieces[-1].end]}))
        return found


wall_pieces = lru_cache(maxsize=2)(WallPieces)
"""Return a layout's `WallPieces`, which take a while to cut."""
