"""Thin walls cut into a piece for each square, so that just the pieces beside some squares can be shown."""

# Not compiled: simulation never runs it.

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, pairwise
from math import ceil, floor
from operator import itemgetter

from wildtable.grid.layout import MapLayout
from wildtable.grid.square_set import SquareSet
from wildtable.grid.thin_walls import PlacedWall, ThinWalls
from wildtable.grid.wall_cutting import Point
from wildtable.grid.walls import DOOR, WallData

_NEAR = 0.25  # a piece is beside the squares that are this close to its middle

_Piece = tuple[Point, Point, tuple[int, ...]]
"""The part of a straight wall between two lines of the grid: its start, its end, and the squares that it is beside.

It is a plain tuple, because the garbage collector soon stops looking at those.
"""


class CutWall:
    """One wall in pieces. It remembers its last answer, which holds until a square beside it is explored."""

    def __init__(self, wall: WallData, width: int, height: int) -> None:
        self._wall, self._width, self._height = wall, width, height
        self._lines = tuple([self._cut(a, b) for a, b in pairwise(wall["points"])])
        self.squares = tuple({square for line in self._lines for _, _, squares in line for square in squares})
        self._own_digits = itemgetter(*self.squares or [0])
        self._last: tuple[object, tuple[WallData, ...]] = (
            ("0",) * len(self.squares) if len(self.squares) > 1 else "0",
            (),
        )

    def _cut(self, start: Sequence[float], end: Sequence[float]) -> tuple[_Piece, ...]:
        shares = {0.0, 1.0}
        for a, b, size in zip(start, end, (self._width, self._height), strict=True):
            lines = range(max(0, ceil(min(a, b))), min(size, floor(max(a, b))) + 1)
            shares.update((line - a) / (b - a) for line in lines if a != b)
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        points = [(round(x + share * dx, 3), round(y + share * dy, 3)) for share in sorted(shares)]
        return tuple([(a, b, self._squares_near((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)) for a, b in pairwise(points)])

    def _squares_near(self, x: float, y: float) -> tuple[int, ...]:
        near = {(floor(x + dx), floor(y + dy)) for dx in (-_NEAR, _NEAR) for dy in (-_NEAR, _NEAR)}
        return tuple(y * self._width + x for x, y in near if 0 <= x < self._width and 0 <= y < self._height)

    def beside(self, digits: str) -> tuple[WallData, ...]:
        """Return its stretches that are beside the squares whose digit is "1". A door is whole and closed."""
        own_digits, last = self._own_digits(digits), self._last
        if own_digits != last[0]:
            last = self._last = own_digits, tuple(self._stretches(digits))
        return last[1]

    def _stretches(self, digits: str) -> Iterator[WallData]:
        if self._wall["kind"] == DOOR:
            if any(digits[square] == "1" for square in self.squares):
                yield self._wall | {"open": False}
            return
        for line in self._lines:
            for beside, run in groupby(line, lambda piece: "1" in [digits[square] for square in piece[2]]):
                if beside:
                    pieces = list(run)
                    yield self._wall | {"points": (pieces[0][0], pieces[-1][1])}


class WallPieces:
    """All the walls of a map in pieces. Only those that no earlier version of the map had are cut."""

    def __init__(self, walls: ThinWalls) -> None:
        def cut(wall: PlacedWall) -> CutWall:
            wall.cut = CutWall(wall.data, walls.width, walls.height)
            return wall.cut

        self._size, self._doors = walls.width * walls.height, walls.doors
        self._walls = [wall.cut or cut(wall) for wall in walls.placed()]
        self._last: tuple[SquareSet, list[int], list[WallData]] = SquareSet(), [], []

    def doors_beside(self, squares: SquareSet) -> set[int]:
        """Return the doors that are beside any of the squares."""
        digits = squares.digits(self._size)
        return {door for door in self._doors for square in self._walls[door].squares if digits[square] == "1"}

    def walls_beside(self, squares: SquareSet) -> tuple[list[int], list[WallData]]:
        """Return the stretches of wall that are beside the squares, after the index of the wall that each is from.

        The lists are the same objects for as long as the answer is the same, so don't change them.
        """
        last_squares, indexes, stretches = self._last
        if squares != last_squares:
            digits = squares.digits(self._size)
            found = [wall.beside(digits) for wall in self._walls]
            now = [index for index, some in enumerate(found) for _ in some], list(chain.from_iterable(found))
            if now != (indexes, stretches):
                indexes, stretches = now
            self._last = squares, indexes, stretches
        return indexes, stretches


_cached_pieces = lru_cache(maxsize=4)(WallPieces)


def wall_pieces(layout: MapLayout) -> WallPieces:
    return _cached_pieces(layout.thin_walls)
