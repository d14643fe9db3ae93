"""A scene's map as the party knows it: the explored ground, and the walls beside that."""

from collections.abc import Sequence
from functools import lru_cache

from wildtable.core.plain_data import ContentData
from wildtable.core.setup import Setup
from wildtable.grid.ground import SOLID, SYMBOLS
from wildtable.grid.square_set import SquareSet
from wildtable.grid.wall_pieces import wall_pieces

UNEXPLORED = "?"


class ExploredMap:
    """`explored` is None where there is no fog, and then the whole map is known."""

    def __init__(self, real: Setup, explored: SquareSet | None) -> None:
        self._real = real
        self._setup: Setup | None = None
        self.rows = real.data["map"]
        self.walls = real.data["wall"]
        self.real_indexes: Sequence[int] = range(len(self.walls))
        """Each known wall's index in the real scene's list."""
        if explored is not None:
            self.rows = explored.mask(self.rows, UNEXPLORED)
            self.real_indexes, self.walls = wall_pieces(real.layout).walls_beside(explored)

    def mark_unexplored(self, rows: list[str]) -> list[str]:
        """Take the rows of a board that was made from `setup`, and put `UNEXPLORED` back where it belongs."""
        return [_mark_row(row, known) for row, known in zip(rows, self.rows, strict=True)]

    def known_doors(self, real_doors: tuple[int, ...]) -> tuple[int, ...]:
        """Return the indexes that these doors have among the known walls."""
        doors = set(real_doors)
        return tuple([index for index, real in enumerate(self.real_indexes) if real in doors]) if doors else ()

    def setup(self, content: ContentData) -> Setup:
        """Return a setup with this map and that content. Unexplored ground is solid, so no route crosses it."""
        if self._setup is None or self._setup.data["content"] != content:
            rows = [row.replace(UNEXPLORED, SYMBOLS[SOLID]) for row in self.rows]
            self._setup = self._real.excerpt(
                self._real.data | {"map": rows, "wall": self.walls, "content": content, "about": "", "rating": ""}
            )
        return self._setup


def _mark_row(row: str, known: str) -> str:
    if UNEXPLORED not in known:
        return row
    if row == known.replace(UNEXPLORED, SYMBOLS[SOLID]):
        return known  # no hazard has been laid in this row, as is usual
    return "".join([UNEXPLORED if symbol == UNEXPLORED else now for now, symbol in zip(row, known, strict=True)])


cached_explored_map = lru_cache(maxsize=2)(ExploredMap)
