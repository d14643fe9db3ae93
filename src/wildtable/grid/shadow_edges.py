"""The edges that cast shadows on a board, found a block of squares at a time, and only where they are asked for."""

# Not compiled: simulation never runs it.

import re
from functools import lru_cache

from wildtable.grid.board import Board
from wildtable.grid.ground import SOLID
from wildtable.grid.wall_index import WallIndex
from wildtable.grid.walls import UNIT

BLOCK = 4  # squares to a block's side

Edge = tuple[float, float, float, float]
Block = tuple[int, int]
"""A block's column and row among the blocks."""

_SOLID_DIGITS = bytes([b"01"[ground == SOLID] for ground in range(256)])


class ShadowEdges:
    """The opaque thin walls of one board, and the borders between its solid and open ground."""

    def __init__(self, walls: WallIndex, solid: bytes, width: int) -> None:
        self._thin_walls_at = walls.at
        self.solid = solid
        """A "1" for each solid square, and a "0" for any other."""
        self.width, self.height = width, len(solid) // width
        self._rows = [solid[start : start + width] for start in range(0, len(solid), width)]
        self._columns = [solid[x::width] for x in range(width)]
        self._blocks: dict[Block, tuple[Edge, ...]] = {}

    def in_block(self, block: Block) -> tuple[Edge, ...]:
        """Return the whole of each edge that has a part in the block."""
        known = self._blocks.get(block)
        if known is None:
            known = self._blocks[block] = self._find(*block)
        return known

    def _find(self, column: int, row: int) -> tuple[Edge, ...]:
        rows, columns, walls_at = self._rows, self._columns, self._thin_walls_at
        xs = range(column * BLOCK, min(len(columns), (column + 1) * BLOCK))
        ys = range(row * BLOCK, min(len(rows), (row + 1) * BLOCK))
        thin = {wall for y in ys for x in xs for wall in walls_at.get(y * len(columns) + x, ())}
        return (
            *[(w.x1 / UNIT, w.y1 / UNIT, w.x2 / UNIT, w.y2 / UNIT) for w in thin if w.opaque],
            *[(a, y, b, y) for y in ys if y for a, b in _borders(rows[y - 1], rows[y]).get(column, ())],
            *[(x, a, x, b) for x in xs if x for a, b in _borders(columns[x - 1], columns[x]).get(row, ())],
        )


@lru_cache(maxsize=1024)
def _borders(one: bytes, other: bytes) -> dict[int, list[tuple[int, int]]]:
    """Return the stretches where solid and open ground meet between two rows, by the blocks that they run through."""
    found: dict[int, list[tuple[int, int]]] = {}
    for stretch in re.finditer("1+", f"{int(one, 2) ^ int(other, 2):0{len(one)}b}"):
        for block in range(stretch.start() // BLOCK, (stretch.end() - 1) // BLOCK + 1):
            found.setdefault(block, []).append(stretch.span())
    return found


_shared_edges = lru_cache(maxsize=4)(ShadowEdges)


@lru_cache(maxsize=4)
def shadow_edges(board: Board) -> ShadowEdges:
    """Return a board's edges. Boards that differ only in ground that casts no shadow share them."""
    return _shared_edges(board.wall_index(), bytes(board.ground).translate(_SOLID_DIGITS), board.width)
