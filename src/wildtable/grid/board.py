"""The ground, and what it allows: distances, steps and lines of sight (A31, A32).

A square is an index, row by row. A board never changes, so it remembers its answers and every copy of a game shares it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from wildtable.grid.squares import FEET, column_name, coordinates
from wildtable.grid.walls import UNIT, Segment, by_square
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.grid.pathfinding import Route

FLOOR: Final = 0
SOLID: Final = 1
UNEVEN: Final = 2
DANGEROUS: Final = 3
WATER: Final = 4
PARTIAL_COVER: Final = 5
FULL_COVER: Final = 6
SYMBOLS: Final = ".#,^~-="
GROUND_NAMES: Final = ("floor", "a wall", "uneven ground", "dangerous ground", "water", "partial cover", "full cover")
DIRECTIONS: Final = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]

REMEMBERED: Final = 1 << 16  # the most lines that a board keeps


def mesh(square: i64) -> i64:
    """One of 64 bits, to tell at a glance that a square is not among some others."""
    return 1 << (square * 37 & 63)  # any odd factor would do; it spreads neighbours apart


@mypyc_attr(acyclic=True)
class Line:
    """What lies between the centres of two squares."""

    def __init__(self, clear: bool, crossed: list[int], cover: int) -> None:
        self.start = self.end = 0
        self.clear = clear  # of walls; creatures are the game's concern
        self.crossed = tuple(crossed)  # the squares whose inside it passes through, without its ends
        self.sieve: i64 = 0  # the `mesh` of each
        for square in crossed:
            self.sieve |= mesh(square)
        self.cover = cover  # what the far end enjoys: FLOOR (none), PARTIAL_COVER or FULL_COVER


class Board:
    def __init__(self, rows: list[str], segments: list[Segment], alternating: bool) -> None:
        self.rows = rows
        self.width = len(rows[0])
        self.height = len(rows)
        self.size = self.width * self.height
        self._per_row: i64 = (1 << 32) // self.width + 1  # when compiled, multiplying by this beats dividing
        self.ground = [SYMBOLS.index(symbol) for row in rows for symbol in row]
        self.alternating = alternating  # diagonals count 5, 10, 5...
        self.segments = segments
        self._slots = min(REMEMBERED, 128 << self.size.bit_length())
        self.routes: list[Route | None] = [None] * (self._slots // 4)  # by `slot` // 4
        self._segments_at = by_square(segments, self.width, self.height)
        self._steps: list[list[int] | None] = [None] * self.size
        self._lines: list[Line | None] = [None] * self._slots

    def name(self, square: int) -> str:
        return f"{column_name(square % self.width)}{square // self.width + 1}"

    def square(self, name: str) -> int:
        """The square of that name, such as "B2"."""
        place = coordinates(name)
        if place is None:
            raise Refusal(f"“{name}” is not a square. A square is a column letter and a row number, like B2.")
        x, y = place
        if not self.contains(x, y):
            raise Refusal(f"{name.upper()} is off the map, which runs from A1 to {self.name(self.size - 1)}.")
        return y * self.width + x

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def enterable(self, square: int) -> bool:
        ground = self.ground[square]
        return ground != SOLID and ground != FULL_COVER

    def distance(self, a: i64, b: i64) -> int:
        """In feet, as the crow flies."""
        down = (a * self._per_row >> 32) - (b * self._per_row >> 32)
        width: i64 = self.width
        across = a - b - down * width
        across, down = -across if across < 0 else across, -down if down < 0 else down
        longer = across if across > down else down
        return FEET * (longer + ((across + down - longer) >> 1) if self.alternating else longer)

    def diagonal(self, a: int, b: int) -> bool:
        return a % self.width != b % self.width and a // self.width != b // self.width

    def stride(self, at: int, to: int, odd: bool) -> int:
        """The feet that a step costs. With `odd`, a diagonal is a dear one, where they alternate."""
        feet = 2 * FEET if odd and self.alternating and self.diagonal(at, to) else FEET
        ground = self.ground[to]
        return feet if ground in (FLOOR, WATER) else 2 * feet

    def near(self, a: int, b: int) -> bool:
        """Within 5 ft, with no wall between."""
        return self.distance(a, b) <= FEET and self.line(a, b).clear

    def around(self, centre: int, feet: int) -> list[int]:
        """Every square within that distance, walls or not."""
        radius, x, y = feet // FEET, centre % self.width, centre // self.width
        return [
            row * self.width + column
            for row in range(max(0, y - radius), min(self.height, y + radius + 1))
            for column in range(max(0, x - radius), min(self.width, x + radius + 1))
            if self.distance(centre, row * self.width + column) <= feet
        ]

    def covers(self, centre: int, diameter: int, square: int) -> bool:
        """Whether an area takes in a square: within half its diameter, and not walled off from its centre."""
        return 2 * self.distance(centre, square) <= diameter and self.line(centre, square).clear

    def steps(self, square: int) -> list[int]:
        """The neighbours that walls let a creature step to, straight ones first."""
        known = self._steps[square]
        if known is None:
            x, y = square % self.width, square // self.width
            known = self._steps[square] = [
                square + down * self.width + across
                for across, down in DIRECTIONS
                if self.contains(x + across, y + down) and self._unwalled(square, across, down * self.width)
            ]
        return known

    def allows(self, at: int, to: int) -> bool:
        """Whether that is one of the `steps`."""
        return any(square == to for square in self.steps(at))

    def _unwalled(self, square: int, across: int, down: int) -> bool:
        to = square + across + down
        if not self.enterable(to) or self.ground[square + across] == SOLID or self.ground[square + down] == SOLID:
            return False
        return not self._walled(square, to, [square, to], False)

    def line(self, a: int, b: int) -> Line:
        """The line of sight from `a` to `b`. It is clear both ways or neither."""
        slot = self.slot(a, b)
        known = self._lines[slot]
        if known is None or known.start != a or known.end != b:
            known = self._lines[slot] = self._trace(a, b)
            known.start, known.end = a, b
        return known

    def slot(self, a: int, b: int) -> int:
        """Where an answer about two squares is kept, until another takes its place. So memory has a bound."""
        start: i64 = a
        # Knuth's multiplicative hash, with his factors for 16 and 32 bits.
        return ((start * 40503 + b) * 2654435761 >> 16) & (self._slots - 1)

    def _trace(self, a: int, b: int) -> Line:
        dx, dy = b % self.width - a % self.width, b // self.width - a // self.width
        across, down = (1 if dx > 0 else -1), (self.width if dy > 0 else -self.width)
        crossed: list[int] = []
        cover, square, x, y = FLOOR, a, 0, 0
        while square != b:
            # Which edge of this square does the line leave by? Zero is the corner.
            lean = (2 * x + 1) * abs(dy) - (2 * y + 1) * abs(dx)
            if lean == 0 and self.ground[square + across] == SOLID and self.ground[square + down] == SOLID:
                return Line(False, [], FLOOR)
            if lean <= 0:
                square, x = square + across, x + 1
            if lean >= 0:
                square, y = square + down, y + 1
            if square != b:
                ground = self.ground[square]
                if ground == SOLID:
                    return Line(False, [], FLOOR)
                if ground >= PARTIAL_COVER and self.distance(square, b) <= FEET:
                    cover = max(cover, ground)
                crossed.append(square)
        return Line(not self._walled(a, b, [a, b, *crossed], True), crossed, cover)

    def _walled(self, a: int, b: int, squares: list[int], sight: bool) -> bool:
        """Whether a thin wall in any of `squares` touches the line between two centres."""
        if not self.segments or a == b:
            return False
        x1, y1 = a % self.width * UNIT + UNIT // 2, a // self.width * UNIT + UNIT // 2
        x2, y2 = b % self.width * UNIT + UNIT // 2, b // self.width * UNIT + UNIT // 2
        for square in squares:
            for wall in self._segments_at.get(square) or ():
                if (wall.opaque or not sight) and wall.touches(x1, y1, x2, y2):
                    return True
        return False
