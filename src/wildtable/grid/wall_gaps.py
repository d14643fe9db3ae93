"""Where thin walls lie between neighbouring squares, for drawing a map in rows and columns of text."""

# Not compiled: simulation never runs it.

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple


class Gap(NamedTuple):
    """The gap to the right of a square if it is `vertical`, or else the gap below it. `x` or `y` may be -1."""

    vertical: bool
    x: int
    y: int


def gaps_along(points: Sequence[Sequence[float]], columns: range, rows: range) -> list[Gap]:
    """Return the gaps in a part of the map whose step a wall through these points blocks, segment by segment.

    >>> gaps_along([(1, 0), (1, 1)], range(3), range(3))
    [Gap(vertical=True, x=0, y=0)]
    """
    gaps = []
    for (x1, y1), (x2, y2) in pairwise(points):
        gaps += [Gap(True, x, y) for x, y in _crossings(x1, y1, x2, y2, columns, rows)]
        gaps += [Gap(False, x, y) for y, x in _crossings(y1, x1, y2, x2, rows, columns)]
    return gaps


def _crossings(x1: float, y1: float, x2: float, y2: float, columns: range, rows: range) -> Iterator[tuple[int, int]]:
    """Yield the squares whose step to the right a segment touches. With the axes swapped, it finds the steps down."""
    if y1 == y2:
        return
    for y in range(max(rows.start, ceil(min(y1, y2) - 0.5)), min(rows.stop, floor(max(y1, y2) - 0.5) + 1)):
        x = x1 + (x2 - x1) * (y + 0.5 - y1) / (y2 - y1) - 0.5
        for left in range(ceil(x) - 1, floor(x) + 1):
            if columns.start - 1 <= left < columns.stop:
                yield left, y
