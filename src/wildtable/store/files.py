"""Reading TOML files within limits, with advice on the mistakes that people make in saving them."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from wildtable.refusal import Refusal

FILE_BYTES = 5_000_000
FILE_VALUES = 200_000  # counted by lines and commas, since parsing more would take over a second


def read_bytes(path: Path, most: int = FILE_BYTES) -> bytes:
    """Read at most one byte more than `most`, so that the caller can refuse a huge file without reading it."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise Refusal(f"{path}: can't be read: {error.strerror}.") from None


def parse_toml(data: bytes, name: str) -> dict[str, Any]:
    """Return the tables in a file's bytes. `name` is the file as a refusal should call it."""
    if len(data) > FILE_BYTES:
        raise Refusal(f"{name}: is larger than the limit of {FILE_BYTES // 1_000_000} MB.")
    if data.count(b"\n") + data.count(b",") > FILE_VALUES:
        raise Refusal(f"{name}: has more lines and commas than the limit of {FILE_VALUES:,}.")
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{name}: line {line} is not UTF-8 text. Save the file as UTF-8, not UTF-16 or ANSI.") from None
    except RecursionError:
        raise Refusal(f"{name}: its brackets are nested too deeply.") from None
    except ValueError as error:
        raise Refusal(f"{name}: is not valid TOML: {error}.{_advice_on_character(data, str(error))}") from None


def _advice_on_character(data: bytes, error: str) -> str:
    """A curly quote or a no-break space looks right on the screen, so name the character where the parser stopped."""
    if place := re.search(r"at line (\d+), column (\d+)", error):
        line = data.decode("utf-8-sig").split("\n")[int(place[1]) - 1].removesuffix("\r")
        found = line[int(place[2]) - 1 : int(place[2])]
        if found == "\r":
            return " Its lines end in a lone carriage return. Save it with Windows or Unix line ends."
        if found.isalpha() and not found.isascii():
            return f' A key or text with “{found}” in it goes in "double quotes".'
        if not found.isascii():
            return f" There it has a {unicodedata.name(found, 'strange character').lower()}. Type a plain one."
        if found == "`":
            return " Take out the ``` lines, which came with copying."
    return ""


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_bytes(path), str(path))
