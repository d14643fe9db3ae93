"""The names of squares: a column in letters (A to Z, then AA, AB...) and a row counted from 1."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Final

FEET: Final = 5  # the side of a square
NOWHERE: Final = -1

_NAME: Final = re.compile(r"([A-Za-z]{1,3})([0-9]{1,4})")


def column_name(column: int) -> str:
    """Return the letters of a column that is counted from 0.

    >>> column_name(0), column_name(26)
    ('A', 'AA')
    """
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@lru_cache(maxsize=512)
def coordinates(name: str) -> tuple[int, int] | None:
    """Return a name's column and row, both from 0, or None if it is not the name of a square."""
    found = _NAME.fullmatch(name.strip())
    if not found:
        return None
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(found[2]) - 1
