"""How far it is on foot from one square to others, remembered for a board.

Each square has a small field of its own. Only landmarks, one square in sixteen, have a field of the whole board, and
a long way leads to the landmark nearest its goal.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from wildtable.grid.board import Board
from wildtable.grid.squares import FEET

STEP: Final = 2  # a cost is in half squares, so that diagonals that alternate can count as their average
FAR: Final = 1 << 28
NEARBY: Final = 8 * STEP  # the radius of a small field
_SPACING: Final = 4  # of landmarks
_TO_A_LANDMARK: Final = 3 * STEP
_EVERYWHERE: Final = 0xFFF0  # the radius of a whole field: nearly the most that its two bytes hold
_DEAREST: Final = 8  # a step costs less than this
_KEPT: Final = 12_000_000  # squares, over all fields


def cost_of(feet: int) -> int:
    return feet // FEET * STEP


@mypyc_attr(acyclic=True)
class Field:
    """The costs from an origin, for the rows that begin at square `first`.

    They are kept as bytes, each one more than the cost, with 0 for out of reach.
    """

    def __init__(self, origin: int, first: int, counts: list[int], most: int) -> None:
        self.origin = origin
        self.first = first
        self.size = len(counts)
        self._wide = most > 0xFF
        self._low = bytes([count & 0xFF for count in counts] if self._wide else counts)
        self._high = bytes([count >> 8 for count in counts]) if self._wide else b""

    def cost(self, square: int) -> int:
        index = square - self.first
        if index < 0 or index >= self.size:
            return FAR
        count = self._low[index] + (self._high[index] << 8 if self._wide else 0)
        return count - 1 if count else FAR

    def within(self, limit: int) -> list[int]:
        return [square for square in range(self.first, self.first + self.size) if self.cost(square) <= limit]


class Fields:
    def __init__(self, board: Board) -> None:
        self.board = board
        self._small: list[Field | None] = [None] * board.size
        self._whole: list[Field | None] = [None] * board.size
        self._landmarks: list[list[int] | None] = [None] * board.size
        self._edges: list[list[int] | None] = [None] * board.size
        self._patterns: dict[tuple[int, ...], list[int]] = {}
        self._held = 0

    def nearby(self, origin: int) -> Field:
        field = self._small[origin]
        if field is None:
            field = self._counted(self._flood(origin, NEARBY))
            self._small[origin] = field
        return field

    def whole(self, origin: int) -> Field:
        field = self._whole[origin]
        if field is None:
            field = self._counted(self._flood(origin, _EVERYWHERE))
            self._whole[origin] = field
        return field

    def landmarks(self, square: int) -> list[int]:
        """The nearest, all equally so. A square that has none near is its own."""
        known = self._landmarks[square]
        if known is None:
            field = self._flood(square, _TO_A_LANDMARK)
            found = [near for near in self.board.around(square, _TO_A_LANDMARK // STEP * FEET) if self._marks(near)]
            least = min([_TO_A_LANDMARK] + [field.cost(near) for near in found])
            known = self._landmarks[square] = [near for near in found if field.cost(near) == least] or [square]
        return known

    def _marks(self, square: int) -> bool:
        """They are counted from the nearer edge, so that a board's mirror image has the same."""
        board = self.board
        x, y = square % board.width, square // board.width
        return min(x, board.width - 1 - x) % _SPACING == 1 and min(y, board.height - 1 - y) % _SPACING == 1

    def step(self, at: int, to: int) -> int:
        return (self.board.stride(at, to, False) + self.board.stride(at, to, True)) // FEET

    def _counted(self, field: Field) -> Field:
        self._held += field.size
        if self._held > _KEPT:
            self._small, self._whole, self._held = [None] * self.board.size, [None] * self.board.size, field.size
        return field

    def _flood(self, origin: int, radius: int) -> Field:
        """Dijkstra's search, with a bucket for each cost."""
        board, rows = self.board, radius // STEP
        first = max(0, origin // board.width - rows) * board.width
        counts = [0] * (min(board.height, origin // board.width + rows + 1) * board.width - first)
        buckets: list[list[int]] = [[] for _ in range(_DEAREST)]
        buckets[1].append(origin)
        counts[origin - first] = count = pending = 1
        while pending:
            bucket = buckets[count % _DEAREST]
            for square in bucket:
                if counts[square - first] == count and count + STEP <= radius + 1:
                    for edge in self._edges[square] or self._edges_of(square):
                        to, total = square + (edge >> 3), count + (edge & 7)
                        known = counts[to - first]
                        if (known == 0 or total < known) and total <= radius + 1:
                            counts[to - first] = total
                            buckets[total % _DEAREST].append(to)
                            pending += 1
            pending -= len(bucket)
            bucket.clear()
            count += 1
        return Field(origin, first, counts, count)

    def _edges_of(self, square: int) -> list[int]:
        """Each step from it: what it adds to the square, and in the last three bits its cost. Like squares share."""
        edges = [(to - square) << 3 | self.step(square, to) for to in self.board.steps(square)]
        edges = self._edges[square] = self._patterns.setdefault(tuple(edges), edges)
        return edges
