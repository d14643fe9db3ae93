"""A scene's map as it was drawn, and the boards that it gives as doors open and close."""

from __future__ import annotations

from functools import partial
from math import hypot
from typing import Final

from wildtable.grid.board import Board
from wildtable.grid.ground import DANGEROUS, FLOOR, SYMBOLS, UNEVEN
from wildtable.grid.squares import coordinates
from wildtable.grid.thin_walls import ThinWalls
from wildtable.grid.walls import WallData

_MOST_BOARDS_CACHED: Final = 16
_OPEN_GROUND: Final = (SYMBOLS[FLOOR], SYMBOLS[UNEVEN])


class MapLayout:
    """The rows and thin walls of a map. A door is known by its index in `walls`.

    Given a layout `like` it, such as the same map before an edit, it shares whatever was worked out for both.
    """

    def __init__(
        self, rows: list[str], walls: list[WallData], alternating: bool, like: MapLayout | None = None
    ) -> None:
        self.rows = rows
        self.walls = walls
        self._alternating = alternating
        self._boards: dict[tuple[tuple[int, ...], tuple[str, ...]], Board] = {}
        width, height = len(rows[0]), len(rows)
        earlier = like.thin_walls if like and (len(like.rows[0]), len(like.rows)) == (width, height) else None
        self.thin_walls: ThinWalls = (
            earlier
            if earlier and (earlier.data is walls or earlier.data == walls)
            else ThinWalls(walls, width, height, earlier)
        )
        self.doors = self.thin_walls.doors
        self.doors_open_at_first = self.thin_walls.doors_open_at_first
        if like and like.thin_walls is self.thin_walls and like.rows == rows and like._alternating == alternating:
            self._boards = like._boards

    def board(self, open_doors: tuple[int, ...], hazards: tuple[str, ...]) -> Board:
        """Return the board with those doors open, and with the squares that `hazards` names made dangerous."""
        board = self._boards.get((open_doors, hazards))
        if board is None:
            board = Board(self._rows_with(hazards), partial(self.thin_walls.index, open_doors), self._alternating)
            # The dict is replaced and never changed, since another thread may be reading it.
            self._boards = dict([*self._boards.items(), ((open_doors, hazards), board)][-_MOST_BOARDS_CACHED:])
        return board

    def _rows_with(self, hazards: tuple[str, ...]) -> list[str]:
        """Return the rows with hazards laid on them. Only open ground changes, since the map may have been redrawn."""
        rows = list(self.rows)
        for name in hazards:
            x, y = coordinates(name) or (0, len(rows))
            if y < len(rows) and rows[y][x : x + 1] in _OPEN_GROUND:
                rows[y] = rows[y][:x] + SYMBOLS[DANGEROUS] + rows[y][x + 1 :]
        return rows

    def doors_within(self, point: tuple[float, float], reach: float) -> list[int]:
        """Return the doors that are within that many squares of a point, nearest first."""
        x, y = point
        gaps = [
            (self.distance_to_door(door, point), door)
            for door, left, top, right, bottom in self.thin_walls.door_boxes()
            if left - x <= reach and x - right <= reach and top - y <= reach and y - bottom <= reach
        ]
        return [door for gap, door in sorted(gaps) if gap <= reach]

    def distance_to_door(self, door: int, point: tuple[float, float]) -> float:
        """Return the distance in squares from a point to the nearest part of a door."""
        x, y = point
        corners, distances = self.walls[door]["points"], list[float]()
        for end in range(1, len(corners)):
            x1, y1 = float(corners[end - 1][0]), float(corners[end - 1][1])
            dx, dy = float(corners[end][0]) - x1, float(corners[end][1]) - y1
            along = min(1.0, max(0.0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or 1.0)))
            distances.append(hypot(x1 + along * dx - x, y1 + along * dy - y))
        return min(distances)
