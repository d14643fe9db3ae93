"""All the thin walls of a map, with what has been worked out about each, so that an edit keeps most of that work.

Nothing is worked out until it is asked for. A result is stored only when it is whole, so any thread may ask.
"""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING

from msgspec import json

from wildtable.grid.wall_index import WallIndex
from wildtable.grid.walls import DOOR, Segment, WallData, segments_of

if TYPE_CHECKING:
    from wildtable.grid.wall_pieces import CutWall


class PlacedWall:
    """One wall, door or window. Every version of a map that has it shares this object."""

    def __init__(self, data: WallData, key: bytes) -> None:
        self.data = data
        self.key = key  # equal walls have equal keys
        self.segments = tuple(segments_of(data))
        self.cut: CutWall | None = None  # filled in by `wall_pieces`


class ThinWalls:
    """The walls of a map of one size. A door is known by its index in `data`."""

    def __init__(self, data: list[WallData], width: int, height: int, like: ThinWalls | None = None) -> None:
        self.data = data
        self.width = width
        self.height = height
        self.doors = [index for index, wall in enumerate(data) if wall["kind"] == DOOR]
        self.doors_open_at_first = tuple([door for door in self.doors if data[door]["open"]])
        self._placed: list[PlacedWall] | None = None
        self._door_boxes: list[tuple[int, float, float, float, float]] | None = None
        # These two are the nearest finished work, which may be that of an earlier version of the map.
        self._last_placed: tuple[list[WallData], list[PlacedWall]] = like._last_placed if like else ([], [])
        self._last_index: WallIndex | None = like._last_index if like else None

    def placed(self) -> list[PlacedWall]:
        """Return a `PlacedWall` for each wall, in order."""
        placed = self._placed
        if placed is None:
            placed = self._placed = _place(self.data, self._last_placed[0], self._last_placed[1])
            self._last_placed = self.data, placed
        return placed

    def door_boxes(self) -> list[tuple[int, float, float, float, float]]:
        """Return each door, with the left, top, right and bottom of a box around it."""
        if self._door_boxes is None:
            boxes = []
            for door in self.doors:
                points = self.data[door]["points"]
                xs, ys = [float(point[0]) for point in points], [float(point[1]) for point in points]
                boxes.append((door, min(xs), min(ys), max(xs), max(ys)))
            self._door_boxes = boxes
        return self._door_boxes

    def index(self, open_doors: tuple[int, ...]) -> WallIndex:
        """Return an index of the segments that stand while those doors are open."""
        standing = [wall.segments for wall in self.placed()]
        for door in set(open_doors).intersection(self.doors):
            standing[door] = ()
        segments: set[Segment] = set(chain.from_iterable(standing))
        last = self._last_index
        if last is not None and last.segments == segments:
            return last
        if last is not None and len(last.segments - segments) > len(segments):
            last = None  # starting afresh is less work than taking so many out
        index = self._last_index = WallIndex(segments, self.width, self.height, last)
        return index


def _place(walls: list[WallData], old_walls: list[WallData], old: list[PlacedWall]) -> list[PlacedWall]:
    """Reuse each old wall that is the same object or, as after reading a scene again, an equal one."""
    by_identity = dict(zip(map(id, old_walls), old, strict=True))
    by_key = {wall.key: wall for wall in old}
    placed = []
    for wall in walls:
        known = by_identity.get(id(wall))
        if known is None:
            key = json.encode(wall)
            known = by_key.get(key) or PlacedWall(wall, key)
        placed.append(known)
    return placed
