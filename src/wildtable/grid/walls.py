"""Thin walls, doors and windows: line segments anywhere on the map."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, TypedDict

WALL: Final = "wall"
DOOR: Final = "door"  # a wall until it is opened
WINDOW: Final = "window"  # stops steps, not sight

UNIT: Final = 1000  # points to a square's side; whole numbers keep "touches" exact


class WallData(TypedDict):
    """A wall, door or window as a scene stores it. Its points are in squares from the map's top left corner."""

    points: Sequence[Sequence[float]]
    kind: str
    open: bool


class Segment:
    """A straight piece of wall, in points."""

    def __init__(self, x1: int, y1: int, x2: int, y2: int, opaque: bool) -> None:
        self.x1, self.y1, self.x2, self.y2 = x1, y1, x2, y2
        self.opaque = opaque

    def touches(self, x1: int, y1: int, x2: int, y2: int) -> bool:
        """Return whether it shares any point with another segment."""
        if min(x1, x2) > max(self.x1, self.x2) or max(x1, x2) < min(self.x1, self.x2):
            return False
        if min(y1, y2) > max(self.y1, self.y2) or max(y1, y2) < min(self.y1, self.y2):
            return False
        return _straddles(x1, y1, x2, y2, self.x1, self.y1, self.x2, self.y2) and _straddles(
            self.x1, self.y1, self.x2, self.y2, x1, y1, x2, y2
        )


def segments_of(wall: WallData) -> list[Segment]:
    """Return the straight pieces of a wall, door or window."""
    points = [(round(x * UNIT), round(y * UNIT)) for x, y in wall["points"]]
    opaque = wall["kind"] != WINDOW
    return [Segment(a[0], a[1], b[0], b[1], opaque) for a, b in pairwise(points)]


def _straddles(x1: int, y1: int, x2: int, y2: int, px: int, py: int, qx: int, qy: int) -> bool:
    """Return whether P and Q are not both strictly on one side of the line through the first two points."""
    p = (x2 - x1) * (py - y1) - (y2 - y1) * (px - x1)
    q = (x2 - x1) * (qy - y1) - (y2 - y1) * (qx - x1)
    return not ((p > 0 and q > 0) or (p < 0 and q < 0))


def by_square(segments: list[Segment], width: int, height: int) -> dict[int, list[Segment]]:
    """Return, for each square, the segments that may touch it, its edges and corners included."""
    found: dict[int, list[Segment]] = {}
    for wall in segments:
        left, right = min(wall.x1, wall.x2), max(wall.x1, wall.x2)
        for x in range(max(0, (left - 1) // UNIT), min(width - 1, right // UNIT) + 1):
            enter, leave = wall.y1, wall.y2
            if left != right:
                enter, leave = _height(wall, max(left, x * UNIT)), _height(wall, min(right, (x + 1) * UNIT))
            top, bottom = (min(enter, leave) - 1) // UNIT, (max(enter, leave) + 1) // UNIT
            for y in range(max(0, top), min(height - 1, bottom) + 1):
                found.setdefault(y * width + x, []).append(wall)
    return found


def _height(wall: Segment, x: int) -> int:
    """Return the y at which a wall crosses that x."""
    return wall.y1 + (x - wall.x1) * (wall.y2 - wall.y1) // (wall.x2 - wall.x1)
