"""Reading the pictures that people bring, and encoding them as a campaign stores them: WebP, with no metadata."""

import hashlib
import re
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from math import sqrt
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.ImageFile import ImageFile
from pillow_heif import register_heif_opener

from wildtable.refusal import Refusal
from wildtable.store.campaign import Campaign
from wildtable.store.png_shrinking import can_shrink, shrunk

PICTURE_BYTES = 50_000_000
PICTURE_PIXELS = 80_000_000
SHRINKABLE_PIXELS = 450_000_000  # for a PNG or JPEG that can be scaled down while it is read
PICTURE_SIDE = 30_000
STORED_PIXELS = 8_000_000  # a larger background is scaled down
STORED_SIDE = 8192
TOKEN_SIDE = 256
WEBP = "image/webp"

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF", "HEIF")
_STORED_NAME = re.compile(r"([0-9a-f]{64})\.webp")
_PIXEL_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH")  # any other part of a WebP file is metadata or animation
_LOSSY_QUALITIES = (88, 75, 55, 35, 15)
_SMALL_BYTES = 20_000  # a picture of this size isn't worth any loss

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = None  # `_opened` applies our own limits


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[ImageFile]:
    """Open a picture, and refuse it if it can't be read in the block. Its size is checked before it is unpacked."""
    if len(data) > PICTURE_BYTES:
        raise too_large(name)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
            is_plain_jpeg = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
            most = SHRINKABLE_PIXELS if is_plain_jpeg or can_shrink(image) else PICTURE_PIXELS
            if image.width * image.height > most or max(image.size) > PICTURE_SIDE:
                raise Refusal(
                    f"{name}: is {image.width:,} by {image.height:,} pixels: the limit is {PICTURE_PIXELS // 10**6} "
                    f"megapixels ({SHRINKABLE_PIXELS // 10**6} for an ordinary PNG or JPEG), and {PICTURE_SIDE:,} "
                    "pixels each way."
                )
            yield image
    except UnidentifiedImageError:
        raise Refusal(f"{name}: is not a PNG, JPEG, WebP, GIF, HEIC or AVIF picture.") from None
    except (OSError, SyntaxError, ValueError, TypeError, EOFError, RuntimeError, struct.error, zlib.error):
        raise Refusal(f"{name}: is a damaged picture, or only a part of one. Save or export it again.") from None


def too_large(name: str) -> Refusal:
    """Return the refusal of a picture's file that is past the limit."""
    return Refusal(f"{name}: is larger than the limit of {PICTURE_BYTES // 1_000_000} MB for a picture.")


def decode(data: bytes, name: str, squares: tuple[float, float] | None = None) -> Image.Image:
    """Return a picture upright, as RGB or RGBA, and scaled down if it is larger than a campaign stores.

    If it is known to cover so many `squares`, scaling it down leaves each of them a whole number of pixels.
    """
    with _opened(data, name) as opened:
        size = _stored_size(opened.size, squares)
        if size != opened.size and can_shrink(opened):
            return _upright_rgb(shrunk(opened, data, size))
        opened.draft(None, size)
        is_wide = opened.width > opened.height
        image = _upright_rgb(opened)
        was_turned = is_wide != (image.width > image.height)
        return image.resize(size[::-1] if was_turned else size, Image.Resampling.BOX)


def picture_size(data: bytes, name: str) -> tuple[int, int]:
    """Return a picture's width and height in pixels, without unpacking it."""
    with _opened(data, name) as opened:
        return opened.size


def _stored_size(size: tuple[int, int], squares: tuple[float, float] | None) -> tuple[int, int]:
    share = min(sqrt(STORED_PIXELS / (size[0] * size[1])), STORED_SIDE / max(size))
    if share >= 1:
        return size
    width, height = (
        min(side, round(count * int(side * share / count))) or max(1, int(side * share))
        for side, count in zip(size, squares or (1, 1), strict=True)
    )
    return width, height


def _upright_rgb(image: Image.Image) -> Image.Image:
    image.load()
    image.getexif()  # read before it is dropped, so that turning the picture doesn't write odd metadata back
    # Plain numbers stay, since a decoder keeps its place in them.
    image.info = {key: value for key, value in image.info.items() if key == "transparency" or isinstance(value, int)}
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":
        image = image.point(lambda grey: grey / 257)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def write_raw_pixels(data: bytes, target: Path) -> tuple[int, int]:
    """Write a stored picture's RGBA pixels to a file, row by row, and return its size."""
    image = decode(data, "The campaign's picture").convert("RGBA")
    target.write_bytes(image.tobytes())
    return image.size


def encode(image: Image.Image, *, lossless: bool = False, quality: int = 82, effort: int = 0) -> bytes:
    """Return a picture as WebP. For a lossless one, `quality` is a further measure of effort."""
    out = BytesIO()
    image.save(out, "WEBP", lossless=lossless, exact=lossless, quality=quality, method=effort)
    return out.getvalue()


def as_background(data: bytes, name: str, squares: tuple[float, float] | None = None) -> bytes:
    """Return a picture as a campaign stores a background. It covers so many `squares`, if that is known."""
    return _compressed(decode(data, name, squares), data)


def as_token(data: bytes, name: str) -> bytes:
    """Return a square of a picture, as a campaign stores a token: the middle of a wide one, or the top of a tall."""
    image = decode(data, name)
    side = min(TOKEN_SIDE, *image.size)
    return _compressed(ImageOps.fit(image, (side, side), centering=(0.5, 0)), data)


def _compressed(image: Image.Image, original: bytes) -> bytes:
    """Return the most faithful WebP of a picture that is about as small as the file that it came from."""
    if _is_bare_webp(original) and picture_size(original, "") == image.size:
        return original
    for data in _encodings(image, original):
        if len(data) <= max(_SMALL_BYTES, len(original) * 1.05):
            break
    return data


def _encodings(image: Image.Image, original: bytes) -> Iterator[bytes]:
    """Yield ever smaller encodings. Loss smears a square a little into the next, which fog may hide, so it is last."""
    yield encode(image, lossless=True, quality=0)
    if original.startswith((b"\x89PNG", b"GIF")):
        yield encode(image, lossless=True, quality=50, effort=3)
    for quality in _LOSSY_QUALITIES:
        yield encode(image, quality=quality, effort=2)


def _is_bare_webp(data: bytes) -> bool:
    """Return whether a file is a WebP that holds nothing but its pixels."""
    if data[8:12] != b"WEBP":
        return False
    start = 12
    while data[start : start + 4] in _PIXEL_CHUNKS:
        length = int.from_bytes(data[start + 4 : start + 8], "little")
        start += 8 + length + length % 2
    return start == len(data)


def stored_name(data: bytes) -> str:
    """Return what a scene calls a picture that its campaign stores. It is also the file's name in an export."""
    return f"{hashlib.sha256(data).hexdigest()}.webp"


def store_picture(campaign: Campaign, data: bytes) -> str:
    """Store an encoded picture in a campaign, and return the name by which scenes refer to it.

    It is kept for as long as the history names it.
    """
    campaign.pictures.add(data, WEBP, while_named=True)
    return stored_name(data)


def is_stored(campaign: Campaign, name: str) -> bool:
    """Return whether a campaign stores a picture of that name."""
    found = _STORED_NAME.fullmatch(name)
    return bool(found and found[1] in campaign.pictures)


def stored_picture(campaign: Campaign, name: str) -> bytes | None:
    """Return the stored picture of that name, or None if the campaign has none."""
    found = _STORED_NAME.fullmatch(name)
    picture = campaign.pictures.get(found[1]) if found else None
    return picture.data if picture else None
