"""The scene's setup as the party has charted it: explored ground and its walls."""

from functools import lru_cache
from typing import Any

from wildtable.core.setup import Setup
from wildtable.grid.board import SOLID, SYMBOLS
from wildtable.grid.field_of_view import digits
from wildtable.multiplayer.secrecy.known_walls import walls_of
from wildtable.store.content import Content

UNEXPLORED = "?"


class Chart:
    """`explored` is None where there is no fog."""

    def __init__(self, real: Setup, explored: int | None) -> None:
        self._real = real
        self._setup: Setup | None = None
        self.rows: list[str] = real.data["map"]
        walls = list(enumerate(real.data["wall"]))
        if explored is not None:
            width = len(self.rows[0])
            known = digits(explored, width * len(self.rows))
            self.rows = [_masked(row, known[y * width : (y + 1) * width]) for y, row in enumerate(self.rows)]
            walls = walls_of(real).within(known)
        self.walls: list[dict[str, Any]] = [wall for _, wall in walls]
        self.origins = [index for index, _ in walls]
        """Each known wall's place in the real scene's list."""

    def veiled(self, rows: list[str]) -> list[str]:
        """The rows of a board made from this chart, with the unexplored marked as such."""
        return [
            row if UNEXPLORED not in own else own if row == own.replace(UNEXPLORED, SYMBOLS[SOLID]) else _over(row, own)
            for row, own in zip(rows, self.rows, strict=True)
        ]

    def doors(self, real_doors: tuple[int, ...]) -> tuple[int, ...]:
        """The places that these doors have among the known walls."""
        return tuple(place for place, origin in enumerate(self.origins) if origin in real_doors) if real_doors else ()

    def setup(self, content: Content) -> Setup:
        """Unexplored ground is solid in it, so no way leads through the unknown."""
        if self._setup is None or self._setup.data["content"] != content:
            rows = [row.replace(UNEXPLORED, SYMBOLS[SOLID]) for row in self.rows]
            known = {"map": rows, "wall": self.walls, "content": content, "about": "", "rating": ""}
            self._setup = Setup(self._real.data | known)
        return self._setup


def _over(row: str, own: str) -> str:
    return "".join([UNEXPLORED if charted == UNEXPLORED else now for now, charted in zip(row, own, strict=True)])


def _masked(row: str, known: str) -> str:
    if "1" not in known:
        return UNEXPLORED * len(row)
    return "".join([symbol if digit == "1" else UNEXPLORED for symbol, digit in zip(row, known, strict=True)])


chart = lru_cache(maxsize=2)(Chart)
