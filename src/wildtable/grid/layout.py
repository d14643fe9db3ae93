"""A scene's map as it was drawn, and the boards that it gives as doors open and close."""

from __future__ import annotations

from math import hypot
from typing import Final

from wildtable.grid.board import Board
from wildtable.grid.ground import DANGEROUS, FLOOR, SYMBOLS, UNEVEN
from wildtable.grid.squares import coordinates
from wildtable.grid.walls import DOOR, WallData, segments_of

_MOST_BOARDS_CACHED: Final = 16
_OPEN_GROUND: Final = (SYMBOLS[FLOOR], SYMBOLS[UNEVEN])


class MapLayout:
    """The rows and thin walls of a map. A door is known by its index in `walls`."""

    def __init__(self, rows: list[str], walls: list[WallData], alternating: bool) -> None:
        self.rows = rows
        self.walls = walls
        self.doors = [index for index, wall in enumerate(walls) if wall["kind"] == DOOR]
        self.doors_open_at_first = tuple([door for door in self.doors if walls[door]["open"]])
        self._alternating = alternating
        self._boards: dict[tuple[tuple[int, ...], tuple[str, ...]], Board] = {}

    def board(self, open_doors: tuple[int, ...], hazards: tuple[str, ...]) -> Board:
        """Return the board with those doors open, and with the squares that `hazards` names made dangerous."""
        board = self._boards.get((open_doors, hazards))
        if board is None:
            if len(self._boards) >= _MOST_BOARDS_CACHED:
                del self._boards[next(iter(self._boards))]
            opened = set(open_doors)
            closed = [wall for index, wall in enumerate(self.walls) if wall["kind"] != DOOR or index not in opened]
            segments = [segment for wall in closed for segment in segments_of(wall)]
            board = self._boards[open_doors, hazards] = Board(self._rows_with(hazards), segments, self._alternating)
        return board

    def _rows_with(self, hazards: tuple[str, ...]) -> list[str]:
        """The map may have been redrawn since a hazard was laid, so only open ground is changed."""
        rows = list(self.rows)
        for name in hazards:
            x, y = coordinates(name) or (0, len(rows))
            if y < len(rows) and rows[y][x : x + 1] in _OPEN_GROUND:
                rows[y] = rows[y][:x] + SYMBOLS[DANGEROUS] + rows[y][x + 1 :]
        return rows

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
