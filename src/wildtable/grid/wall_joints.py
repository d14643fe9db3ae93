"""Closing the hairline cracks between thin walls, which drawing by hand and rounding leave."""

from __future__ import annotations

from math import hypot
from typing import Final

from wildtable.grid.walls import UNIT, Segment

JOINING_GAP: Final = UNIT // 20
_CROWDED: Final = 200  # segments in one square; comparing more with each other would take too long
_OVERLAP: Final = 2  # points by which a joint runs into a wall's side, so that rounding leaves no crack


def joints_in(square: int, walls_at: dict[int, tuple[Segment, ...]], width: int, height: int) -> list[Segment]:
    """Return short segments from each wall's end in a square to the other walls that it all but touches."""
    ends: dict[tuple[int, int], bool] = {}  # whether anything opaque ends there
    for wall in _uncrowded(walls_at, square):
        for x, y in ((wall.x1, wall.y1), (wall.x2, wall.y2)):
            if _line_of(y, height) * width + _line_of(x, width) == square:
                ends[x, y] = wall.opaque or ends.get((x, y), False)
    joints: set[tuple[int, int, int, int, bool]] = set()
    for (x, y), opaque in ends.items():
        left, top, right, bottom = x - JOINING_GAP, y - JOINING_GAP, x + JOINING_GAP, y + JOINING_GAP
        for row in range(_line_of(top, height), _line_of(bottom, height) + 1):
            for column in range(_line_of(left, width), _line_of(right, width) + 1):
                for wall in _uncrowded(walls_at, row * width + column):
                    x1, y1, x2, y2 = wall.x1, wall.y1, wall.x2, wall.y2
                    if (x1 == x and y1 == y) or (x2 == x and y2 == y):
                        continue
                    if x1 < left > x2 or x1 > right < x2 or y1 < top > y2 or y1 > bottom < y2:
                        continue
                    if far := _point_across_crack(x, y, wall):
                        joints.add((x, y, far[0], far[1], opaque and wall.opaque))
    return [Segment(*joint) for joint in joints]


def _uncrowded(walls_at: dict[int, tuple[Segment, ...]], square: int) -> tuple[Segment, ...]:
    walls = walls_at.get(square, ())
    return walls if len(walls) <= _CROWDED else ()


def _line_of(coordinate: int, lines: int) -> int:
    """Return the column or row of the map that is nearest to a coordinate."""
    line = coordinate // UNIT
    return 0 if line < 0 else line if line < lines else lines - 1


def _point_across_crack(x: int, y: int, wall: Segment) -> tuple[int, int] | None:
    """Return where a joint from a point meets a wall, or None if the point is on the wall or too far from it."""
    dx, dy = wall.x2 - wall.x1, wall.y2 - wall.y1
    along, squared = (x - wall.x1) * dx + (y - wall.y1) * dy, dx * dx + dy * dy
    if not 0 < along < squared:
        end_x, end_y = (wall.x1, wall.y1) if along <= 0 else (wall.x2, wall.y2)
        return (end_x, end_y) if hypot(end_x - x, end_y - y) <= JOINING_GAP else None
    length = hypot(dx, dy)
    aside = ((x - wall.x1) * dy - (y - wall.y1) * dx) / length
    if not 0 < abs(aside) <= JOINING_GAP:
        return None
    reach = (aside + (_OVERLAP if aside > 0 else -_OVERLAP)) / length
    return round(x - dy * reach), round(y + dx * reach)
