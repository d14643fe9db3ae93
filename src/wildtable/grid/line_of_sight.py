"""The line of sight between the centres of two squares: whether walls block it, and what cover it gives (A31, A32).

Ask `Board.line` for one, since a board remembers the lines that it has traced.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from wildtable.grid.ground import FLOOR, PARTIAL_COVER, SOLID
from wildtable.grid.squares import FEET

if TYPE_CHECKING:
    from wildtable.grid.board import Board

_SPREAD: Final = 37  # any odd factor gives neighbouring squares different bits of a line's filter


@mypyc_attr(acyclic=True)
class LineOfSight:
    """What lies between two squares. It knows nothing of the creatures that may stand there."""

    def __init__(self, start: int, end: int, clear: bool, crossed: list[int], cover: int) -> None:
        self.start = start
        self.end = end
        self.clear = clear  # no wall or closed door blocks it
        self.crossed = tuple(crossed)  # the squares whose inside it passes through, in order, without its two ends
        self.has_middle = len(crossed) > 0
        self.cover = cover  # what the far end has: FLOOR (none), PARTIAL_COVER or FULL_COVER
        self._filter: i64 = 0  # a Bloom filter of `crossed`, which rules out most squares without a search
        for square in crossed:
            place: i64 = square
            self._filter |= 1 << (place * _SPREAD & 63)

    def may_cross(self, square: i64) -> bool:
        """Return False for most of the squares that are not in `crossed`, and for none that are. It is very quick."""
        return self._filter >> (square * _SPREAD & 63) & 1 == 1


def trace(board: Board, start: int, end: int) -> LineOfSight:
    """Follow the line square by square. It is clear in both directions or in neither."""
    (x1, y1), (x2, y2) = board.position(start), board.position(end)
    columns, rows = abs(x2 - x1), abs(y2 - y1)
    across, down = (1 if x2 > x1 else -1), (board.width if y2 > y1 else -board.width)
    crossed: list[int] = []
    cover, square, x, y = FLOOR, start, 0, 0
    while square != end:
        # The line leaves this square by its side if this is negative, by its top or bottom if positive, and otherwise
        # exactly by its corner, where only two solid squares together block it.
        lean = (2 * x + 1) * rows - (2 * y + 1) * columns
        if lean == 0 and board.ground[square + across] == SOLID and board.ground[square + down] == SOLID:
            return LineOfSight(start, end, False, [], FLOOR)
        if lean <= 0:
            square, x = square + across, x + 1
        if lean >= 0:
            square, y = square + down, y + 1
        if square != end:
            ground = board.ground[square]
            if ground == SOLID:
                return LineOfSight(start, end, False, [], FLOOR)
            if ground >= PARTIAL_COVER and board.distance(square, end) <= FEET:
                cover = max(cover, ground)
            crossed.append(square)
    return LineOfSight(start, end, not board.thin_wall_between(start, end, crossed, False), crossed, cover)
