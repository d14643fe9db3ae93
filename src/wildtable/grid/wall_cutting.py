"""Cutting thin walls down to a part of themselves. Points are in squares, rounded to the thousandth."""

# Not compiled: simulation never runs it.

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import dist

Point = tuple[float, float]
Shares = list[tuple[float, float]]
"""Stretches of a segment, each from one share of the way along it to another."""

_ALONG = 0.02  # a wall this close to a stretch lies along it


def trimmed(points: Sequence[Point], keep: Callable[[Point, Point], Shares]) -> list[list[Point]]:
    """Cut each segment of a line down to the stretches that `keep` gives, and return the lines that are left."""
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
    """Return the parts of a line that lie on a map of that size, its edges included.

    >>> clipped([(-1, 1), (2, 1), (2, 9)], 4, 3)
    [[(0, 1), (2, 1), (2, 3)]]
    """
    return trimmed([rounded(point) for point in points], lambda a, b: inside(a, b, width, height))


def inside(a: Point, b: Point, width: float, height: float) -> Shares:
    """Return the stretch of the segment AB that is in a box of that size, which has one corner at the origin."""
    first, last = 0.0, 1.0
    for start, end, size in ((a[0], b[0], width), (a[1], b[1], height)):
        if start != end:
            enters, leaves = sorted((-start / (end - start), (size - start) / (end - start)))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= start <= size:
            return []
    return [(first, last)] if first < last else []


def eraser(stretches: Sequence[tuple[Point, Point]]) -> Callable[[list[Point]], list[list[Point]]]:
    """Return a function that cuts out of a line whatever lies along those stretches. An uncut line stays as it is.

    >>> eraser([((1, 0), (2, 0))])([(0, 0), (3, 0), (3, 1)])
    [[(0, 0), (1, 0)], [(2, 0), (3, 0), (3, 1)]]
    """
    xs, ys = ([end[axis] for stretch in stretches for end in stretch] or [0] for axis in (0, 1))
    left, right, top, bottom = min(xs) - _ALONG, max(xs) + _ALONG, min(ys) - _ALONG, max(ys) + _ALONG

    def erased(a: Point, b: Point) -> Shares:
        if a[0] < left > b[0] or a[0] > right < b[0] or a[1] < top > b[1] or a[1] > bottom < b[1]:
            return []
        return sorted([shares for start, end in stretches for shares in _along(a, b, start, end)])

    return remover(erased)


def remover(erased: Callable[[Point, Point], Shares]) -> Callable[[list[Point]], list[list[Point]]]:
    """Return a function that cuts out of a line whatever stretches `erased` gives for each of its segments."""

    def spared(a: Point, b: Point) -> Shares:
        kept, reached = [], 0.0
        for first, last in [*erased(a, b), (1, 1)]:
            if first > reached:
                kept.append((reached, first))
            reached = max(reached, last)
        return kept

    return lambda points: trimmed(points, spared) if any(erased(a, b) for a, b in pairwise(points)) else [points]


def _along(a: Point, b: Point, start: Point, end: Point) -> Shares:
    """Return the stretch of the segment AB that another segment runs along, if there is one."""
    dx, dy, length = b[0] - a[0], b[1] - a[1], dist(a, b)
    if not length or any(abs((x - a[0]) * dy - (y - a[1]) * dx) > _ALONG * length for x, y in (start, end)):
        return []
    first, last = sorted(((x - a[0]) * dx + (y - a[1]) * dy) / length**2 for x, y in (start, end))
    first, last = max(first, 0), min(last, 1)
    return [(first, last)] if first < last else []


def rounded(point: Iterable[float]) -> Point:
    """Round a point to the thousandth. A whole number becomes an int, which reads better in a file."""
    x, y = (round(value, 3) for value in point)
    return int(x) if x == int(x) else x, int(y) if y == int(y) else y
