"""The ground that can be seen from a square, for lifting fog.

Shadows are drawn into a small picture, since tracing a line to every square takes a hundred times as long. A square
counts as seen when any of it is lit. Whether a creature is seen is decided by `line_of_sight` instead.
"""

# Not compiled: simulation never runs it.

import re
from functools import lru_cache
from math import hypot

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from wildtable.grid.board import Board
from wildtable.grid.ground import SOLID, SYMBOLS
from wildtable.grid.square_set import SquareSet
from wildtable.grid.walls import UNIT

SCALE = 5  # pixels to a square's side

Edge = tuple[float, float, float, float]

_WALL = SYMBOLS[SOLID]
_DIGITS = b"0" + b"1" * 255


class _Outline:
    """Every edge that casts a shadow on one board."""

    def __init__(self, board: Board) -> None:
        thin = [wall for wall in board.segments if wall.opaque]
        columns = ["".join(column) for column in zip(*board.rows, strict=True)]
        self.edges: list[Edge] = [(w.x1 / UNIT, w.y1 / UNIT, w.x2 / UNIT, w.y2 / UNIT) for w in thin]
        self.edges += [(start, y, end, y) for y, start, end in _borders(board.rows)]
        self.edges += [(x, start, x, end) for x, start, end in _borders(columns)]
        solid = bytes([255 * (ground == SOLID) for ground in board.ground])
        self.solid = Image.frombytes("L", (board.width, board.height), solid)


def _borders(rows: list[str]) -> list[tuple[int, int, int]]:
    """Return each stretch where solid and open ground meet between two rows."""
    found = []
    for index in range(1, len(rows)):
        meets = "".join("01"[(a == _WALL) != (b == _WALL)] for a, b in zip(rows[index - 1], rows[index], strict=True))
        found += [(index, *stretch.span()) for stretch in re.finditer("1+", meets)]
    return found


_outline = lru_cache(maxsize=2)(_Outline)


@lru_cache(maxsize=32)
def field_of_view(board: Board, square: int) -> SquareSet:
    """Return the squares that can be seen from one, including the solid squares that border them."""
    outline = _outline(board)
    picture = Image.new("L", (board.width * SCALE, board.height * SCALE), 255)
    polygon = ImageDraw.Draw(picture).polygon
    x, y = (coordinate * SCALE - 0.5 for coordinate in board.centre(square))
    far = 2 * hypot(*picture.size)
    for x1, y1, x2, y2 in outline.edges:
        ax, ay, bx, by = x1 * SCALE - 0.5 - x, y1 * SCALE - 0.5 - y, x2 * SCALE - 0.5 - x, y2 * SCALE - 0.5 - y
        if ax * by == ay * bx:
            continue  # seen edge on
        a, b = far / hypot(ax, ay), far / hypot(bx, by)
        mx, my = ax * a + bx * b, ay * a + by * b
        m = far / (hypot(mx, my) or 1)
        corners = [(ax, ay), (ax * a, ay * a), (mx * m, my * m), (bx * b, by * b), (bx, by)]
        polygon([(round(x + dx), round(y + dy)) for dx, dy in corners], 0, 0)
    ground = ImageChops.subtract(picture.reduce(SCALE), outline.solid)
    faces = ImageChops.darker(ground.filter(ImageFilter.MaxFilter(3)), outline.solid)
    return SquareSet.from_digits(ImageChops.lighter(ground, faces).tobytes().translate(_DIGITS)) | SquareSet.of(
        [square]
    )
