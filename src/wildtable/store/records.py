"""How a campaign's records are compressed. Each is JSON under zlib, whose checksum also reveals damage."""

import zlib

LARGEST_RECORD = 64_000_000
"""Bytes of JSON in one setup, state, entry or setting."""


def compress(text: bytes) -> bytes:
    return zlib.compress(text, 1)


def decompress(blob: bytes) -> bytes | None:
    """Return a record's JSON, or None if the record is damaged or larger than the limit."""
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(blob, LARGEST_RECORD + 1)
    except (zlib.error, TypeError):
        return None
    return text if inflater.eof else None
