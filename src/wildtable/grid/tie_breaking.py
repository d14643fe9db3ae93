"""Choosing among squares that are equally good.

Any fixed order would favour one side of a map. So there is an order for each way of turning and flipping the map, and
the caller varies which one it uses.
"""

from __future__ import annotations

from typing import Final

from wildtable.grid.board import Board

_MOST_CACHED: Final = 4096  # squares whose neighbours one tie-breaker remembers


class TieBreaker:
    """One order of a board's squares."""

    def __init__(self, board: Board, x_weight: int, y_weight: int) -> None:
        self.board = board
        self._x_weight = x_weight
        self._y_weight = y_weight
        self._neighbours: dict[int, list[int]] = {}

    def rank(self, square: int) -> int:
        """Return a number that no other square has. The lowest comes first."""
        width = self.board.width
        return square % width * self._x_weight + square // width * self._y_weight

    def first(self, squares: list[int]) -> int:
        best = squares[0]
        for square in squares:
            if square != best and self.rank(square) < self.rank(best):
                best = square
        return best

    def neighbours(self, square: int) -> list[int]:
        """Return the board's `steps` from a square: the straight ones in this order, and then the diagonal ones."""
        known = self._neighbours.get(square)
        if known is None:
            if len(self._neighbours) >= _MOST_CACHED:
                self._neighbours.clear()
            ranked = [(self.board.diagonal(square, to), self.rank(to), to) for to in self.board.steps(square)]
            known = self._neighbours[square] = [to for _, _, to in sorted(ranked)]
        return known

    def spoke_ends(self, centre: int, steps: int) -> list[int]:
        """Return the square that is that many steps away in each direction, or the last one before a wall."""
        ends = []
        for neighbour in self.neighbours(centre) if steps else []:
            end, offset = neighbour, neighbour - centre
            for _ in range(steps - 1):
                if self.board.can_step(end, end + offset):
                    end += offset
            ends.append(end)
        return ends


def tie_breakers(board: Board) -> list[TieBreaker]:
    """Return an order for each symmetry of the grid. Together they favour no direction."""
    major = max(board.width, board.height)  # The coordinate with this weight is compared first.
    return [
        TieBreaker(board, x_sign * x_weight, y_sign * y_weight)
        for x_weight, y_weight in [(1, major), (major, 1)]
        for y_sign in [1, -1]
        for x_sign in [1, -1]
    ]
