"""Fitting a door or window into a wall that only roughly follows it, as the curved walls of imported maps do."""

# Not compiled: simulation never runs it.

from collections import Counter
from math import dist

from wildtable.grid.wall_cutting import Point, Shares, inside, remover, rounded, trimmed

_NEAR = 0.45  # squares to either side; a wall half a square away is another wall
_MOST = 0.9  # of its length


class Doorway:
    """The straight stretch where a door or window is to go."""

    def __init__(self, start: Point, end: Point) -> None:
        self._start, self._length = start, dist(start, end)
        self._dx, self._dy = (end[0] - start[0]) / self._length, (end[1] - start[1]) / self._length
        self.cut = remover(self._beside)
        """Cuts out of a line the parts that run beside the doorway."""

    def _local(self, point: Point) -> Point:
        """Return how far along the doorway a point is, and how far to one side of it."""
        x, y = point[0] - self._start[0], point[1] - self._start[1]
        return x * self._dx + y * self._dy, y * self._dx - x * self._dy

    def _beside(self, a: Point, b: Point) -> Shares:
        (x1, y1), (x2, y2) = self._local(a), self._local(b)
        if abs(y2 - y1) >= abs(x2 - x1):
            return []
        return inside((x1, y1 + _NEAR), (x2, y2 + _NEAR), self._length, 2 * _NEAR)

    def _pieces(self, lines: list[list[Point]]) -> list[list[Point]]:
        return [piece for line in lines for piece in trimmed(line, self._beside)]

    def is_barred(self, lines: list[list[Point]]) -> bool:
        """Return whether the walls run beside the doorway for most of its length."""
        spans = [abs(self._local(piece[-1])[0] - self._local(piece[0])[0]) for piece in self._pieces(lines)]
        return sum(spans) >= _MOST * self._length

    def jambs(self, lines: list[list[Point]]) -> list[list[Point]]:
        """Return short walls that join each cut end to the doorway, so that there is no crack to see through."""
        ends = Counter(end for piece in self._pieces(lines) for end in (piece[0], piece[-1]))
        loose = [end for end, count in ends.items() if count % 2]
        return [[end, foot] for end in loose if (foot := self._foot(end)) != end]

    def _foot(self, point: Point) -> Point:
        along = self._local(point)[0]
        if min(along, self._length - along) < 0.01:  # the ends are rounded, and must meet the doorway's exactly
            along = self._length * round(along / self._length)
        return rounded((self._start[0] + along * self._dx, self._start[1] + along * self._dy))
