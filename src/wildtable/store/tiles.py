"""A background cut into tiles that show only some of its squares.

Each square is cut out by itself, from pixels that lie wholly inside it, before anything is scaled or compressed. So a
tile's bytes don't depend on the squares that it leaves out. The same goes for the unseen side of a wall.
"""

from collections.abc import Iterator, Mapping
from math import ceil, floor, sqrt
from typing import NamedTuple, Protocol, Self

from PIL import Image

from wildtable.core.plain_data import SetupData
from wildtable.grid.square_parts import Part, part_mask
from wildtable.store.pictures import STORED_PIXELS, encode

TILE_PIXELS = 512
SQUARE_PIXELS = 128  # at most
_ROUNDING = 0.01  # of a pixel
_ONLY_WHITE = [0] * 255 + [255]


class Pixels(Protocol):
    """A picture, which need not be in memory."""

    @property
    def size(self) -> tuple[int, int]: ...

    def crop(self, box: tuple[int, int, int, int], /) -> Image.Image: ...


class Tile(NamedTuple):
    """A rectangle of the map, measured in squares."""

    x: int
    y: int
    width: int
    height: int

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def with_margin(self, squares: int) -> "Tile":
        """Return it with so many more squares on every side, though none before the map's first row and column."""
        x, y = max(0, self.x - squares), max(0, self.y - squares)
        return Tile(x, y, self.x + self.width + squares - x, self.y + self.height + squares - y)

    def part_of(self, rows: list[str]) -> str:
        """Return the symbols of its own squares, row by row."""
        return "".join([row[self.x : self.x + self.width] for row in rows[self.y : self.y + self.height]])


class BackgroundPicture(NamedTuple):
    """A scene's background picture, where it lies in squares, and the size of the map over it."""

    file: str
    left: float
    top: float
    width: float
    height: float
    columns: int
    rows: int

    @classmethod
    def of(cls, setup: SetupData) -> Self | None:
        """Return a scene's background, or None if it has no picture."""
        picture, columns, rows = setup["picture"], len(setup["map"][0]), len(setup["map"])
        if not picture:
            return None
        size = picture["width"] or columns, picture["height"] or rows
        return cls(picture["file"], picture["left"], picture["top"], *size, columns, rows)

    @property
    def square_pixels(self) -> int:
        return min(SQUARE_PIXELS, int(sqrt(STORED_PIXELS / (self.columns * self.rows))))

    def tiles(self) -> Iterator[Tile]:
        side = TILE_PIXELS // self.square_pixels
        for y in range(0, self.rows, side):
            for x in range(0, self.columns, side):
                yield Tile(x, y, min(side, self.columns - x), min(side, self.rows - y))

    def draw(self, picture: Pixels, tile: Tile, shown: str, parts: Mapping[int, Part] | None = None) -> bytes:
        """Return a tile as WebP. `shown` has a digit for each of its squares, and those with "0" are left clear.

        Of a square that is in `parts`, by its index on the map, only that part is drawn.
        """
        size, (width, height) = self.square_pixels, picture.size
        across = [_span(tile.x + x - self.left, self.width, width, size) for x in range(tile.width)]
        down = [_span(tile.y + y - self.top, self.height, height, size) for y in range(tile.height)]
        canvas = Image.new("RGBA", (tile.width * size, tile.height * size))
        for y, row in enumerate(down):
            digits = shown[y * tile.width : (y + 1) * tile.width]
            if not row or "1" not in digits:
                continue
            band = picture.crop((0, row.start, width, row.end))
            for x, column in enumerate(across):
                if column and digits[x] == "1":
                    square = band.crop((column.start, 0, column.end, band.height))
                    part = (parts or {}).get((tile.y + y) * self.columns + tile.x + x)
                    if part is not None:
                        square = _only_part(square, part, column, row, size)
                    square = square.resize((column.length, row.length), Image.Resampling.HAMMING)
                    canvas.paste(square, (x * size + column.offset, y * size + row.offset))
        return encode(canvas)


class _Span(NamedTuple):
    """Along one axis: which of the picture's pixels a square shows, and where in the square they go."""

    start: int
    end: int
    offset: int
    length: int


def _only_part(pixels: Image.Image, part: Part, column: _Span, row: _Span, size: int) -> Image.Image:
    """Return a square's pixels, with all that are not wholly in the part made clear."""
    box = column.offset, row.offset, column.offset + column.length, row.offset + row.length
    mask = part_mask(part)
    left, top, right, bottom = (edge * mask.width / size for edge in box)
    mask = mask.resize(pixels.size, Image.Resampling.BOX, (left, top, right, bottom)).point(_ONLY_WHITE)
    return Image.composite(pixels.convert("RGBA"), Image.new("RGBA", pixels.size), mask)


def _span(edge: float, extent: float, pixels: int, size: int) -> _Span | None:
    """Return the span of the square that begins `edge` squares into the picture, or None if it is off the picture.

    The picture is `extent` squares and so many `pixels` long. A square is drawn `size` pixels long.
    """
    near, far = max(edge, 0), min(edge + 1, extent)
    offset, stop = round((near - edge) * size), round((far - edge) * size)
    if stop <= offset:
        return None
    start, end = ceil(near / extent * pixels - _ROUNDING), floor(far / extent * pixels + _ROUNDING)
    if end <= start:  # the picture is so coarse that the square is all one colour
        start = int((near + far) / 2 / extent * pixels)
        end = start + 1
    return _Span(start, end, offset, stop - offset)
