"""Drawing a background's tiles. Its pixels stay on the disk, and are read a row of squares at a time."""

import asyncio
import shutil
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from PIL import Image

from wildtable.store.pictures import unpack
from wildtable.store.tiles import Backdrop, Tile
from wildtable.web.worker import in_worker

_BYTES = 4  # to a pixel
_easel = ThreadPoolExecutor(1, "tiles")  # each further thread would keep memory of its own


class Unpacked:
    """A picture's pixels, in a nameless file that goes when the process does, however that ends."""

    def __init__(self, data: bytes) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 (it is closed with this object)
        weakref.finalize(self, self._file.close)
        with TemporaryDirectory() as folder:
            packed, pixels = Path(folder, "packed"), Path(folder, "pixels")
            packed.write_bytes(data)
            self.size: tuple[int, int] = in_worker(unpack, packed, pixels)
            with pixels.open("rb") as written:
                shutil.copyfileobj(written, self._file)

    def crop(self, box: tuple[int, int, int, int], /) -> Image.Image:
        (left, top, right, bottom), width = box, self.size[0]
        self._file.seek(top * width * _BYTES)
        band = Image.frombuffer("RGBA", (width, bottom - top), self._file.read((bottom - top) * width * _BYTES))
        return band if right - left == width else band.crop((left, 0, right, band.height))


class Painter:
    """Draws one picture's tiles, one at a time, so that a tile that every phone asks for is drawn once."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._picture: Unpacked | None = None
        self._drawn = lru_cache(maxsize=200)(self._draw)

    async def tile(self, backdrop: Backdrop, tile: Tile, digits: str) -> bytes:
        return await asyncio.wrap_future(_easel.submit(self._drawn, backdrop, tile, digits))

    def _draw(self, backdrop: Backdrop, tile: Tile, digits: str) -> bytes:
        if self._picture is None:
            self._picture, self._data = Unpacked(self._data), b""
        return backdrop.draw(self._picture, tile, digits)
