"""A set of a board's squares that is cheap to unite, compare and store, such as all that a party has explored."""

# Not compiled: simulation never runs it.

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from wildtable.grid.board import Board


@dataclass(frozen=True)
class SquareSet:
    """A set of a map's squares, stored as one bit for each square.

    >>> board = Board(["...", "..."], [], alternating=False)
    >>> (SquareSet.of([0]) | SquareSet.of([4, 5])).rows(board)
    ['100', '011']
    """

    _bits: int = 0

    @classmethod
    def of(cls, squares: Iterable[int]) -> Self:
        bits = 0
        for square in squares:
            bits |= 1 << square
        return cls(bits)

    @classmethod
    def from_digits(cls, digits: str | bytes) -> Self:
        """Read a "1" or "0" for each square, in order."""
        return cls(int(digits[::-1], 2))

    @classmethod
    def from_hex(cls, text: str, width: int, board: Board) -> Self:
        """Read what `hex` gave on a map of that `width`, and fit it to `board`, which may since have been resized."""
        stored = cls(int(text, 16))
        if width == board.width:
            return cls(stored._bits & (1 << board.size) - 1)
        digits = stored.digits(width * board.height)
        rows = [digits[y * width : (y + 1) * width] for y in range(board.height)]
        return cls.from_digits("".join(row.ljust(board.width, "0")[: board.width] for row in rows))

    def __or__(self, other: "SquareSet") -> "SquareSet":
        return SquareSet(self._bits | other._bits)

    def __contains__(self, square: int) -> bool:
        return square >= 0 and self._bits >> square & 1 == 1

    def hex(self) -> str:
        return f"{self._bits:x}"

    def digits(self, size: int) -> str:
        """Return a "1" or "0" for each of a map's `size` squares, in order."""
        return f"{self._bits:0{size}b}"[::-1]

    def rows(self, board: Board) -> list[str]:
        """Return `digits`, cut into the board's rows."""
        digits = self.digits(board.size)
        return [digits[start : start + board.width] for start in range(0, board.size, board.width)]

    def mask(self, rows: list[str], blank: str) -> list[str]:
        """Return a map's rows with the symbol `blank` in place of every square that is not in the set."""
        width = len(rows[0])
        digits = self.digits(width * len(rows))
        return [_masked(row, digits[y * width : (y + 1) * width], blank) for y, row in enumerate(rows)]


def _masked(row: str, digits: str, blank: str) -> str:
    if "1" not in digits:
        return blank * len(row)
    if "0" not in digits:
        return row
    return "".join([symbol if digit == "1" else blank for symbol, digit in zip(row, digits, strict=True)])
