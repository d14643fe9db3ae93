"""The ground that can be seen from a square, for lifting fog.

Shadows are drawn into a small picture, since tracing a line to every square takes a hundred times as long. A square
counts as seen when any of it is lit. Whether a creature is seen is decided by `line_of_sight` instead.

The nearest edges are drawn first. An edge is left out once nothing behind it is lit, since it would change nothing.
"""

# Not compiled: simulation never runs it.

import re
from collections.abc import Iterable
from functools import lru_cache
from math import asin, atan2, floor, hypot, tau

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from wildtable.grid.board import Board
from wildtable.grid.shadow_edges import BLOCK, Block, Edge, ShadowEdges, shadow_edges
from wildtable.grid.square_set import SquareSet

SCALE = 5  # pixels to a square's side

_BLOCK_PIXELS = BLOCK * SCALE
_BLOCK_RADIUS = BLOCK * 0.71 + 0.6  # in squares: to its corners, and three pixels more for rounding
_DIRECTIONS = 720  # into which the view is divided, to tell what lies behind what
_SQUARES_PER_EDGE = 60  # searching this many squares for light takes as long as drawing one edge
_ANY_LIGHT = [0] + [255] * 255
_DIGITS = b"0" + b"1" * 255
_SHADES = bytes.maketrans(b"01", b"\x00\xff")


class ShadowMask:
    """A picture of a board that is lit from the middle of one square, and into which shadows are drawn."""

    def __init__(self, edges: ShadowEdges, square: int) -> None:
        self._edges = edges
        self._eye = square % edges.width + 0.5, square // edges.width + 0.5
        self._eye_block = floor(self._eye[0] / BLOCK), floor(self._eye[1] / BLOCK)
        self._picture = Image.new("L", (edges.width * SCALE, edges.height * SCALE), 255)
        self._lit_box = (0, 0, edges.width, edges.height)  # in squares; nothing outside it is lit

    def cast_shadows(self, edges: Iterable[Edge]) -> None:
        polygon = ImageDraw.Draw(self._picture).polygon
        x, y = (coordinate * SCALE - 0.5 for coordinate in self._eye)
        far = 2 * hypot(*self._picture.size)
        for x1, y1, x2, y2 in edges:
            ax, ay, bx, by = x1 * SCALE - 0.5 - x, y1 * SCALE - 0.5 - y, x2 * SCALE - 0.5 - x, y2 * SCALE - 0.5 - y
            if ax * by == ay * bx:
                continue  # seen edge on
            a, b = far / hypot(ax, ay), far / hypot(bx, by)
            mx, my = ax * a + bx * b, ay * a + by * b
            m = far / (hypot(mx, my) or 1)
            corners = [(ax, ay), (ax * a, ay * a), (mx * m, my * m), (bx * b, by * b), (bx, by)]
            polygon([(round(x + dx), round(y + dy)) for dx, dy in corners], 0, 0)

    def cast_shadows_that_matter(self) -> None:
        """Work outward in ever wider rings of blocks, until no block is left between the eye and anything lit."""
        edges, drawn, inner, outer = self._edges, set[Edge](), 0, 2
        while inner < self._reach():
            found = {block: there for block in self._ring(inner, outer) if (there := edges.in_block(block))}
            left, top, right, bottom = self._lit_box
            if inner and sum(map(len, found.values())) * _SQUARES_PER_EDGE > (right - left) * (bottom - top):
                lit = self._lit_directions(inner - 1)
                found = {block: there for block, there in found.items() if self._directions(block) & lit}
            if new := set[Edge]().union(*found.values()) - drawn:
                self.cast_shadows(new)
                drawn |= new
                self._shrink_lit_box()
            inner, outer = outer, outer + (outer + 1) // 2

    def squares_seen(self) -> SquareSet:
        """Return the open squares that are lit, and the solid squares that border them."""
        size, (left, top, right, bottom) = (self._edges.width, self._edges.height), self._lit_box
        box = max(0, left - 1), max(0, top - 1), min(size[0], right + 1), min(size[1], bottom + 1)
        solid = Image.frombytes("L", size, self._edges.solid.translate(_SHADES)).crop(box)
        ground = ImageChops.subtract(self._by_square(box), solid)
        faces = ImageChops.darker(ground.filter(ImageFilter.MaxFilter(3)), solid)
        seen = Image.new("L", size)
        seen.paste(ImageChops.lighter(ground, faces), box)
        return SquareSet.from_digits(seen.tobytes().translate(_DIGITS))

    def _by_square(self, box: tuple[int, int, int, int]) -> Image.Image:
        """Return a part of the picture with one pixel for each square."""
        left, top, right, bottom = (side * SCALE for side in box)
        return self._picture.reduce(SCALE, (left, top, right, bottom))

    def _shrink_lit_box(self) -> None:
        """Fit the box to what is still lit, in whole blocks, and with the eye inside it."""
        (column, row), (left, top, right, bottom) = self._eye_block, self._picture.getbbox() or (0, 0, 0, 0)
        self._lit_box = (
            min(column, left // _BLOCK_PIXELS) * BLOCK,
            min(row, top // _BLOCK_PIXELS) * BLOCK,
            min(self._edges.width, (max(column, right // _BLOCK_PIXELS) + 1) * BLOCK),
            min(self._edges.height, (max(row, bottom // _BLOCK_PIXELS) + 1) * BLOCK),
        )

    def _blocks_near_light(self) -> tuple[range, range]:
        """Return the columns and the rows of the blocks that are in the lit box or beside it."""
        left, top, right, bottom = self._lit_box
        return (
            range(max(0, left - 1) // BLOCK, min(right, self._edges.width - 1) // BLOCK + 1),
            range(max(0, top - 1) // BLOCK, min(bottom, self._edges.height - 1) // BLOCK + 1),
        )

    def _reach(self) -> int:
        """Return a distance from the eye, in blocks, from which on no block is near the light."""
        columns, rows = self._blocks_near_light()
        return max(self._distance((columns[0], rows[0])), self._distance((columns[-1], rows[-1]))) + 1

    def _ring(self, inner: int, outer: int) -> list[Block]:
        """Return the blocks near the light that are at least `inner` blocks from the eye, and less than `outer`."""
        (columns, rows), (x, y) = self._blocks_near_light(), self._eye_block
        across = [column for column in columns if abs(column - x) < outer]
        at_the_sides = [column for column in across if abs(column - x) >= inner]
        down = [row for row in rows if abs(row - y) < outer]
        return [(column, row) for row in down for column in (across if abs(row - y) >= inner else at_the_sides)]

    def _distance(self, block: Block) -> int:
        return max(abs(block[0] - self._eye_block[0]), abs(block[1] - self._eye_block[1]))

    def _lit_directions(self, distance: int) -> int:
        """Return a bit for each direction in which something may be lit, at least that many blocks from the eye."""
        blocks = self._by_square(self._lit_box).point(_ANY_LIGHT).reduce(BLOCK)
        left, top, directions = self._lit_box[0] // BLOCK, self._lit_box[1] // BLOCK, 0
        (x, y), width = self._eye_block, blocks.width
        for lit in re.finditer(b"[^\0]", blocks.tobytes()):
            row, column = divmod(lit.start(), width)
            if not (-distance < left + column - x < distance and -distance < top + row - y < distance):
                directions |= self._directions((left + column, top + row))
        return directions

    def _directions(self, block: Block) -> int:
        return _directions_to((block[0] + 0.5) * BLOCK - self._eye[0], (block[1] + 0.5) * BLOCK - self._eye[1])


@lru_cache(maxsize=1 << 14)
def _directions_to(across: float, down: float) -> int:
    """Return a bit for each direction in which the eye may see a block whose middle is that many squares from it."""
    everywhere, distance = (1 << _DIRECTIONS) - 1, hypot(across, down)
    if distance <= _BLOCK_RADIUS:
        return everywhere
    middle, half = atan2(down, across), asin(_BLOCK_RADIUS / distance)
    first, last = (floor(angle / tau * _DIRECTIONS) for angle in (middle - half, middle + half))
    bits = (2 << last - first) - 1 << first % _DIRECTIONS
    return (bits | bits >> _DIRECTIONS) & everywhere


def field_of_view(board: Board, square: int) -> SquareSet:
    """Return the squares that can be seen from one, including the solid squares that border them."""
    return _seen_from(shadow_edges(board), square)


@lru_cache(maxsize=128)
def _seen_from(edges: ShadowEdges, square: int) -> SquareSet:
    light = ShadowMask(edges, square)
    light.cast_shadows_that_matter()
    return light.squares_seen() | SquareSet.of([square])
