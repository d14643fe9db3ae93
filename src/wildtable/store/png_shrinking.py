"""Scaling down a PNG a few rows at a time, so that a huge one never has to fit in memory."""

import struct
import zlib
from collections.abc import Iterator

from PIL import Image
from PIL.ImageFile import ImageFile

_SIGNATURE_BYTES = 8
_PIECE_BYTES = 1 << 16
_LAYOUTS = ("1", "L", "LA", "P", "P;1", "P;2", "P;4", "RGB", "RGBA")  # those that Pillow can write back exactly


def can_shrink(image: ImageFile) -> bool:
    """Return whether an opened picture is a PNG whose rows can be read in order."""
    is_plain = image.format == "PNG" and not image.info.get("interlace")
    return is_plain and len(image.tile) == 1 and image.tile[0].args in _LAYOUTS


def shrunk(image: ImageFile, data: bytes, size: tuple[int, int]) -> Image.Image:
    """Return the picture that was opened from `data`, scaled down to that size, as RGB or RGBA."""
    layout, width = image.tile[0].args, image.width
    small = Image.new("RGBA" if image.has_transparency_data else "RGB", size)
    small.info = {key: value for key, value in image.info.items() if key == "exif"}
    above = bytes(len(Image.new(image.mode, (width, 1)).tobytes("raw", layout)))
    stream = _Inflater(data)
    for y in range(small.height):
        rows = (y + 1) * image.height // small.height - y * image.height // small.height
        # A PNG's row is written as its difference from the row above, so each band begins with that row, in full.
        packed = zlib.compress(b"\0" + above + stream.read(rows * (len(above) + 1)), 0)
        band = Image.frombytes(image.mode, (width, rows + 1), packed, "zip", layout)
        above = band.crop((0, rows, width, rows + 1)).tobytes("raw", layout)
        if image.palette:
            band.putpalette(image.palette)
        band.info = image.info
        band = band.crop((0, 1, width, rows + 1)).convert(small.mode)
        small.paste(band.resize((small.width, 1), Image.Resampling.BOX), (0, y))
    return small


class _Inflater:
    """Unpacks a PNG's rows as they are asked for."""

    def __init__(self, data: bytes) -> None:
        self._pieces = _packed_pieces(memoryview(data))
        self._zlib = zlib.decompressobj()

    def read(self, count: int) -> bytes:
        found = bytearray(self._zlib.decompress(self._zlib.unconsumed_tail, count))
        while len(found) < count:
            piece = next(self._pieces, None)
            if piece is None or self._zlib.eof:
                raise EOFError
            found += self._zlib.decompress(piece, count - len(found))
        return bytes(found)


def _packed_pieces(data: memoryview) -> Iterator[memoryview]:
    start = _SIGNATURE_BYTES
    while start < len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        content = data[start + 8 : start + 8 + length]
        if kind == b"IDAT":
            yield from (content[at : at + _PIECE_BYTES] for at in range(0, len(content), _PIECE_BYTES))
        start += length + 12  # its length, kind and checksum take four bytes each
