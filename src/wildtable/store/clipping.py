"""Cutting thin walls down to a part of themselves. Points are in squares, to the thousandth that the board keeps."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

Point = tuple[float, float]
Shares = list[tuple[float, float]]
"""Stretches of a segment, each from one share of the way along it to another."""


def trimmed(points: Sequence[Point], keep: Callable[[Point, Point], Shares]) -> list[list[Point]]:
    """The lines that are left of one when each segment is cut to what `keep` gives. None of their segments is empty."""
    lines: list[list[Point]] = []
    for a, b in pairwise(points):
        for shares in keep(a, b):
            start, end = (rounded((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)) for share in shares)
            if start == end:
                continue
            if lines and lines[-1][-1] == start:
                lines[-1].append(end)
            else:
                lines.append([start, end])
    return lines


def clipped(points: Sequence[Point], width: float, height: float) -> list[list[Point]]:
    """What lies on a map of that size, its edges included.

    >>> clipped([(-1, 1), (2, 1), (2, 9)], 4, 3)
    [[(0, 1), (2, 1), (2, 3)]]
    """

    def inside(a: Point, b: Point) -> Shares:
        first, last = 0.0, 1.0
        for start, end, size in ((a[0], b[0], width), (a[1], b[1], height)):
            if start != end:
                enters, leaves = sorted((-start / (end - start), (size - start) / (end - start)))
                first, last = max(first, enters), min(last, leaves)
            elif not 0 <= start <= size:
                return []
        return [(first, last)] if first < last else []

    return trimmed([rounded(point) for point in points], inside)


def rounded(point: Iterable[float]) -> Point:
    """A whole number becomes an int, which reads better in a file."""
    x, y = (round(value, 3) for value in point)
    return int(x) if x == int(x) else x, int(y) if y == int(y) else y
