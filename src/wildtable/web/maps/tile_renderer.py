"""Drawing a background's tiles. Its pixels stay on the disk, and are read a row of squares at a time."""

import asyncio
import shutil
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from PIL import Image

from wildtable.grid.square_parts import Part, seen_parts
from wildtable.multiplayer.secrecy.explored_map import UNEXPLORED
from wildtable.multiplayer.views.links import FogOnPicture
from wildtable.processes import call_on_file
from wildtable.store.pictures import write_raw_pixels
from wildtable.store.tiles import BackgroundPicture, Tile

_PIXEL_BYTES = 4
_drawing_thread = ThreadPoolExecutor(1, "tiles")  # each further thread would keep memory of its own


class PixelFile:
    """A picture's pixels, in a nameless file that is deleted when the process ends, however it ends."""

    def __init__(self, data: bytes) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 (it is closed with this object)
        weakref.finalize(self, self._file.close)
        with TemporaryDirectory() as folder:
            packed, pixels = Path(folder, "packed"), Path(folder, "pixels")
            packed.write_bytes(data)
            self.size: tuple[int, int] = call_on_file(write_raw_pixels, packed, pixels)
            with pixels.open("rb") as written:
                shutil.copyfileobj(written, self._file)

    def crop(self, box: tuple[int, int, int, int], /) -> Image.Image:
        (left, top, right, bottom), width = box, self.size[0]
        self._file.seek(top * width * _PIXEL_BYTES)
        band = Image.frombuffer("RGBA", (width, bottom - top), self._file.read((bottom - top) * width * _PIXEL_BYTES))
        return band if right - left == width else band.crop((left, 0, right, band.height))


class TileRenderer:
    """Draws one picture's tiles, one at a time, so that a tile that every phone asks for is drawn once."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._picture: PixelFile | None = None
        self._drawn = lru_cache(maxsize=200)(self._draw)

    async def tile(self, backdrop: BackgroundPicture, tile: Tile, digits: str, fog: FogOnPicture | None) -> bytes:
        """Return a tile as WebP, with only the squares whose digit is "1". Under `fog`, those are cut at walls."""
        return await asyncio.wrap_future(
            _drawing_thread.submit(lambda: self._drawn(backdrop, tile, digits, _parts_in(tile, fog)))
        )

    def _draw(self, backdrop: BackgroundPicture, tile: Tile, digits: str, parts: frozenset[tuple[int, Part]]) -> bytes:
        if self._picture is None:
            self._picture, self._data = PixelFile(self._data), b""
        return backdrop.draw(self._picture, tile, digits, dict(parts))


def _parts_in(tile: Tile, fog: FogOnPicture | None) -> frozenset[tuple[int, Part]]:
    if fog is None:
        return frozenset()
    return frozenset(item for item in _seen_parts(fog).items() if tile.contains(*fog.board.position(item[0])))


@lru_cache(maxsize=1)
def _seen_parts(fog: FogOnPicture) -> dict[int, Part]:
    explored = {square for square, symbol in enumerate("".join(fog.rows)) if symbol != UNEXPLORED}
    return seen_parts(fog.board, explored, fog.viewers)
