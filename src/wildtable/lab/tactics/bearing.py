"""Which of several equally good squares comes first.

Any fixed order would favour one side of a map, so each fight takes one of the eight ways to turn and flip it.
"""

from __future__ import annotations

from typing import Final

from wildtable.grid.board import DIRECTIONS, Board

_UNKNOWN: Final = -1


class Bearing:
    def __init__(self, board: Board, number: int, exits: list[int]) -> None:
        self.board = board
        self.number = number  # three bits: mirror x, mirror y, and which of them is compared first
        self._exits = exits  # of each square, a bit for each direction that walls allow
        self._headings: list[list[int] | None] = [None] * (1 << len(DIRECTIONS))

    def _turned(self, x: int, y: int) -> tuple[int, int]:
        x, y = -x if self.number & 1 else x, -y if self.number & 2 else y
        return (x, y) if self.number & 4 else (y, x)

    def rank(self, square: int) -> int:
        """From 0 to 2 ** 18: nine bits for each coordinate, which turning may have made negative."""
        major, minor = self._turned(square % self.board.width, square // self.board.width)
        return (major + 256) * 512 + minor + 256

    def first(self, squares: list[int]) -> int:
        best = squares[0]
        for square in squares:
            if square != best and self.rank(square) < self.rank(best):
                best = square
        return best

    def headings(self, square: int) -> list[int]:
        """What each of the board's steps from a square adds to it, straight ones first."""
        exits = self._exits[square]
        if exits == _UNKNOWN:
            exits = self._exits[square] = self._exits_of(square)
        known = self._headings[exits]
        if known is None:
            ways = [(x * y != 0, self._turned(x, y), x, y) for bit, (x, y) in enumerate(DIRECTIONS) if exits >> bit & 1]
            known = self._headings[exits] = [y * self.board.width + x for _, _, x, y in sorted(ways)]
        return known

    def _exits_of(self, square: int) -> int:
        x, y, exits = square % self.board.width, square // self.board.width, 0
        for bit, (across, down) in enumerate(DIRECTIONS):
            if self.board.contains(x + across, y + down):
                exits |= int(self.board.allows(square, square + down * self.board.width + across)) << bit
        return exits

    def ring(self, square: int, radius: int) -> list[int]:
        """The square, and as far as that in each direction from it, short of any wall."""
        squares = [square]
        for heading in self.headings(square) if radius else []:
            end = square + heading
            for _ in range(radius - 1):
                end += heading if self.board.allows(end, end + heading) else 0
            squares.append(end)
        return squares


def bearings(board: Board) -> list[Bearing]:
    exits = [_UNKNOWN] * board.size
    return [Bearing(board, number, exits) for number in range(8)]
