"""Which of several equally good squares comes first.

Any fixed order would favour one side of a map, so each fight takes one of the eight ways to turn and flip it.
"""

from __future__ import annotations

from typing import Final

from wildtable.core.board import Board

BEARINGS: Final = 8


class Bearing:
    def __init__(self, board: Board, number: int) -> None:
        self.board = board
        self.number = number
        self._steps: list[list[int] | None] = [None] * board.size

    def rank(self, square: int) -> int:
        board = self.board
        x, y = square % board.width, square // board.width
        x, y = board.width - 1 - x if self.number & 1 else x, board.height - 1 - y if self.number & 2 else y
        return x * board.height + y if self.number & 4 else y * board.width + x

    def first(self, squares: list[int]) -> int:
        best = squares[0]
        for square in squares:
            if square != best and self.rank(square) < self.rank(best):
                best = square
        return best

    def steps(self, square: int) -> list[int]:
        """The board's own, straight ones first."""
        known = self._steps[square]
        if known is None:
            board, size = self.board, self.board.size
            ranks = [(int(board.diagonal(square, to)) * size + self.rank(to)) * size + to for to in board.steps(square)]
            known = self._steps[square] = [rank % size for rank in sorted(ranks)]
        return known

    def ring(self, square: int, radius: int) -> list[int]:
        """The square, and as far as that in each direction from it, short of any wall."""
        squares = [square]
        for to in self.steps(square) if radius else []:
            end = to
            for _ in range(radius - 1):
                if end + to - square in self.board.steps(end):
                    end += to - square
            squares.append(end)
        return squares
