"""Reading the pictures that people bring, and encoding them as a campaign stores them: WebP, with no metadata."""

import hashlib
import re
import struct
import warnings
from io import BytesIO
from math import sqrt
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from wildtable.refusal import Refusal
from wildtable.store.campaign import Campaign

PICTURE_BYTES = 50_000_000
PICTURE_PIXELS = 80_000_000
PICTURE_SIDE = 30_000
STORED_PIXELS = 8_000_000  # a larger background is scaled down
STORED_SIDE = 8192
TOKEN_SIDE = 256
WEBP = "image/webp"

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_STORED_NAME = re.compile(r"([0-9a-f]{64})\.webp")


def decode(data: bytes, name: str) -> Image.Image:
    """Return a picture upright, as RGB or RGBA. Its size is checked from the header, before anything is unpacked."""
    if len(data) > PICTURE_BYTES:
        raise Refusal(f"{name}: is larger than the limit of {PICTURE_BYTES // 1_000_000} MB for a picture.")
    limit = f"the limit is {PICTURE_PIXELS // 1_000_000} megapixels, and {PICTURE_SIDE:,} pixels each way"
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height > PICTURE_PIXELS or max(image.size) > PICTURE_SIDE:
                raise Refusal(f"{name}: is {image.width:,} by {image.height:,} pixels: {limit}.")
            return _upright_rgb(image)
    except Image.DecompressionBombError:
        raise Refusal(f"{name}: has too many pixels: {limit}.") from None
    except UnidentifiedImageError:
        raise Refusal(f"{name}: is not a PNG, JPEG, WebP or GIF picture.") from None
    except (OSError, SyntaxError, ValueError, TypeError, EOFError, struct.error) as error:
        raise Refusal(f"{name}: is a damaged picture: {error}.") from None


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


def encode(image: Image.Image, *, lossless: bool = False) -> bytes:
    out = BytesIO()
    image.save(out, "WEBP", lossless=lossless, exact=lossless, quality=0 if lossless else 82, method=0)
    return out.getvalue()


def as_background(data: bytes, name: str, squares: tuple[float, float] | None = None) -> bytes:
    """Return a picture as a campaign stores a background.

    It is lossless, since lossy compression would smear each square into the next, which fog may hide. If it is known
    to cover so many `squares`, scaling it down leaves each of them a whole number of pixels.
    """
    image = decode(data, name)
    share = min(sqrt(STORED_PIXELS / (image.width * image.height)), STORED_SIDE / max(image.size))
    if share < 1:
        width, height = (
            round(count * int(side * share / count)) or max(1, int(side * share))
            for side, count in zip(image.size, squares or (1, 1), strict=True)
        )
        image = image.resize((width, height), Image.Resampling.BOX)
    return encode(image, lossless=True)


def as_token(data: bytes, name: str) -> bytes:
    """Return the square in the middle of a picture, as a campaign stores a creature's token."""
    image = decode(data, name)
    side = min(TOKEN_SIDE, *image.size)
    return encode(ImageOps.fit(image, (side, side)), lossless=True)


def stored_name(data: bytes) -> str:
    """Return what a scene calls a picture that its campaign stores. It is also the file's name in an export."""
    return f"{hashlib.sha256(data).hexdigest()}.webp"


def store_picture(campaign: Campaign, data: bytes) -> str:
    """Store an encoded picture in a campaign, and return the name by which scenes refer to it."""
    campaign.pictures.add(data, WEBP)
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
