"""A map's squares, and what its ground and walls allow: distances, steps, lines of sight and areas (A31, A32).

A square is an index, counted row by row from 0. Only this package turns one into a column and a row.
A board never changes, so it remembers its answers and every copy of a game shares it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from wildtable.grid.ground import FLOOR, FULL_COVER, SOLID, SYMBOLS, WATER
from wildtable.grid.line_of_sight import LineOfSight, trace
from wildtable.grid.squares import FEET, NOWHERE, column_name, coordinates
from wildtable.grid.wall_index import WallIndex
from wildtable.grid.walls import UNIT, Segment
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.grid.pathfinding import Route

# Each is a step as so many columns and rows. The straight ones come first.
DIRECTIONS: Final = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
_MOST_LINES_CACHED: Final = 1 << 16
_GROUND_OF_SYMBOL: Final = bytes.maketrans(SYMBOLS.encode(), bytes(range(len(SYMBOLS))))


class Board:
    """The ground and thin walls of a map, with its doors as they stand.

    `walls` is their segments, or a function that indexes them when they are first needed.

    >>> board = Board(["....", ".#.."], [], alternating=False)
    >>> board.distance(board.square("A1"), board.square("D2")), board.line(board.square("A2"), board.square("C2")).clear
    (15, False)
    """

    def __init__(self, rows: list[str], walls: list[Segment] | Callable[[], WallIndex], alternating: bool) -> None:
        self.rows = rows
        self.width = len(rows[0])
        self.height = len(rows)
        self.size = self.width * self.height
        self.ground: list[int] = list("".join(rows).encode().translate(_GROUND_OF_SYMBOL))
        self.alternating = alternating  # diagonal steps count 5, 10, 5... feet
        self._per_row: i64 = (1 << 32) // self.width + 1  # when compiled, multiplying by this is faster than dividing
        self._walls = walls
        self._wall_index: WallIndex | None = None
        self._steps: list[list[int] | None] = [None] * self.size
        self._cache_size = min(_MOST_LINES_CACHED, 128 << self.size.bit_length())
        self._lines: list[LineOfSight | None] = [None] * self._cache_size
        self._routes: list[Route | None] = [None] * (self._cache_size // 4)

    # Squares

    def name(self, square: int) -> str:
        """Return a square's name, such as "B2"."""
        return f"{column_name(square % self.width)}{square // self.width + 1}"

    def square(self, name: str) -> int:
        """Return the square of that name, such as "B2", or refuse the name."""
        position = coordinates(name)
        if position is None:
            raise Refusal(f"“{name}” is not a square. A square is a column letter and a row number, like B2.")
        square = self.square_at(position[0], position[1])
        if square == NOWHERE:
            raise Refusal(f"{name.upper()} is off the map, which runs from A1 to {self.name(self.size - 1)}.")
        return square

    def find_square(self, name: str) -> int:
        """Return the square of that name, or NOWHERE if the map has none."""
        position = coordinates(name)
        return NOWHERE if position is None else self.square_at(position[0], position[1])

    def position(self, square: int) -> tuple[int, int]:
        """Return a square's column and row, both counted from 0."""
        return square % self.width, square // self.width

    def square_at(self, x: int, y: int) -> int:
        """Return the square in that column and row, or NOWHERE if that is off the map."""
        return y * self.width + x if self.contains(x, y) else NOWHERE

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def centre(self, square: int) -> tuple[float, float]:
        """Return the middle of a square, in the coordinates that thin walls use."""
        x, y = self.position(square)
        return x + 0.5, y + 0.5

    def enterable(self, square: int) -> bool:
        """Return whether its ground is something that a creature can stand on."""
        ground = self.ground[square]
        return ground != SOLID and ground != FULL_COVER

    # Distances and areas

    def distance(self, a: i64, b: i64) -> int:
        """Return the distance in feet, ignoring walls and ground."""
        down = (a * self._per_row >> 32) - (b * self._per_row >> 32)
        width: i64 = self.width
        across = a - b - down * width
        across, down = -across if across < 0 else across, -down if down < 0 else down
        longer = across if across > down else down
        return FEET * (longer + ((across + down - longer) >> 1) if self.alternating else longer)

    def adjacent(self, a: int, b: int) -> bool:
        """Return whether two squares are within 5 ft, with no wall between them."""
        return self.distance(a, b) <= FEET and self.line(a, b).clear

    def within(self, centre: int, feet: int) -> list[int]:
        """Return every square within that distance, ignoring walls."""
        radius, (x, y) = feet // FEET, self.position(centre)
        return [
            row * self.width + column
            for row in range(max(0, y - radius), min(self.height, y + radius + 1))
            for column in range(max(0, x - radius), min(self.width, x + radius + 1))
            if self.distance(centre, row * self.width + column) <= feet
        ]

    def in_area(self, centre: int, diameter: int, square: int) -> bool:
        """Return whether a square is in an area: within half its diameter, and not walled off from its centre."""
        return 2 * self.distance(centre, square) <= diameter and self.line(centre, square).clear

    def area(self, centre: int, diameter: int) -> list[int]:
        """Return every square of an area."""
        return [square for square in self.within(centre, diameter // 2) if self.in_area(centre, diameter, square)]

    # Steps

    def steps(self, square: int) -> list[int]:
        """Return the neighbours that walls let a creature step to, straight ones first."""
        known = self._steps[square]
        if known is None:
            x, y = self.position(square)
            known = self._steps[square] = [
                square + down * self.width + across
                for across, down in DIRECTIONS
                if self.contains(x + across, y + down) and self._is_open(square, across, down * self.width)
            ]
        return known

    def can_step(self, at: int, to: int) -> bool:
        """Return whether walls let a creature step from one square to the other."""
        return to in self.steps(at)

    def _is_open(self, square: int, across: int, down: int) -> bool:
        to = square + across + down
        if not self.enterable(to) or self.ground[square + across] == SOLID or self.ground[square + down] == SOLID:
            return False
        return not self.thin_wall_between(square, to, [], True)

    def diagonal(self, a: int, b: int) -> bool:
        return a % self.width != b % self.width and a // self.width != b // self.width

    def step_cost(self, at: int, to: int, odd: bool) -> int:
        """Return the feet that a step costs. Where diagonals alternate, `odd` says that the next costs double."""
        feet = 2 * FEET if odd and self.alternating and self.diagonal(at, to) else FEET
        ground = self.ground[to]
        return feet if ground in (FLOOR, WATER) else 2 * feet

    # Straight lines

    def is_straight(self, start: int, goal: int) -> bool:
        """Return whether two different squares share a row, a column or a diagonal."""
        (x1, y1), (x2, y2) = self.position(start), self.position(goal)
        return start != goal and (x1 == x2 or y1 == y2 or abs(x2 - x1) == abs(y2 - y1))

    def direction(self, start: int, goal: int) -> tuple[int, int]:
        """Return the one of `DIRECTIONS` that is nearest to the line from one square to another."""
        (x1, y1), (x2, y2) = self.position(start), self.position(goal)
        longest = max(abs(x2 - x1), abs(y2 - y1), 1)
        return round((x2 - x1) / longest), round((y2 - y1) / longest)

    def neighbour(self, square: int, direction: tuple[int, int]) -> int:
        """Return the next square in that direction, or NOWHERE at the edge of the map."""
        x, y = self.position(square)
        return self.square_at(x + direction[0], y + direction[1])

    def step_toward(self, at: int, goal: int) -> int:
        """Return the next square of a shortest way to `goal` on open floor, which goes diagonally and then straight."""
        across, down = goal % self.width - at % self.width, goal // self.width - at // self.width
        return at + max(-1, min(1, across)) + max(-1, min(1, down)) * self.width

    # Lines of sight and thin walls

    def line(self, a: int, b: int) -> LineOfSight:
        """Return the line of sight from `a` to `b`."""
        index = self._cache_index(a, b)
        known = self._lines[index]
        if known is None or known.start != a or known.end != b:
            known = self._lines[index] = trace(self, a, b)
        return known

    def passable(self, a: int, b: int) -> bool:
        """Return whether a body could fly straight from `a` to `b`. Unlike sight, it is stopped by a window."""
        line = self.line(a, b)
        return line.clear and not self.thin_wall_between(a, b, list(line.crossed), True)

    def thin_wall_between(self, a: int, b: int, crossed: list[int], windows_too: bool) -> bool:
        """Return whether a thin wall touches the line between two centres, which passes through `crossed`."""
        segments_at = self.wall_index().at
        if not segments_at or a == b:
            return False
        x1, y1 = a % self.width * UNIT + UNIT // 2, a // self.width * UNIT + UNIT // 2
        x2, y2 = b % self.width * UNIT + UNIT // 2, b // self.width * UNIT + UNIT // 2
        for square in [a, b, *crossed]:
            for wall in segments_at.get(square) or ():
                if (wall.opaque or windows_too) and wall.touches(x1, y1, x2, y2):
                    return True
        return False

    # Caches

    def wall_index(self) -> WallIndex:
        """Return the thin walls that stand, by square."""
        index = self._wall_index
        if index is None:
            walls = self._walls
            index = WallIndex(set(walls), self.width, self.height) if isinstance(walls, list) else walls()
            self._wall_index = index
        return index

    def cached_route(self, start: int, goal: int) -> Route | None:
        """Return the best route across the empty board, if it is still remembered."""
        known = self._routes[self._cache_index(start, goal) // 4]
        return known if known is not None and known.start == start and known.square == goal else None

    def cache_route(self, route: Route) -> None:
        self._routes[self._cache_index(route.start, route.square) // 4] = route

    def _cache_index(self, a: int, b: int) -> int:
        """Return where an answer about two squares is kept. A later answer may replace it, so memory is bounded."""
        start: i64 = a
        # This is Knuth's multiplicative hash, with his factors for 16 and 32 bits.
        return ((start * 40503 + b) * 2654435761 >> 16) & (self._cache_size - 1)
