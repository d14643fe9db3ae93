"""Names and words as people type them."""

from __future__ import annotations

import unicodedata
from typing import Final

_QUOTES: Final = str.maketrans("‘’ʼ“”„", "'''\"\"\"")
_SPELLINGS: Final = {
    "armour": "armor",
    "armours": "armors",
    "defence": "defense",
    "stabilize": "stabilise",
    "paralysed": "paralyzed",
    "center": "centre",
    "meters": "metres",
}
_ABBREVIATIONS: Final = ("hp", "ap", "dt", "xp")
_RESERVED: Final = ("force", "odds", "redo", "rolls", "undo")


def straighten(text: str) -> str:
    """Replace a phone's curly quotes with straight ones."""
    return text if text.isascii() else text.translate(_QUOTES)


def fold(name: str) -> str:
    """Return the form in which names are compared: lower case, with quotes, accents and spaces written one way."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", straighten(name))
    return " ".join(name.casefold().split())


def keyword(word: str) -> str:
    """Return one of the table's own words in its usual spelling.

    >>> keyword("Any Armour")
    'any_armor'
    """
    parts = fold(word).replace("-", "_").replace(" ", "_").split("_")
    return "_".join([_SPELLINGS.get(part, part) for part in parts])


def quoted(name: str) -> str:
    """Return a name as a command must spell it, in double quotes if it needs them."""
    return f'"{name}"' if " " in name or name.lower() in _RESERVED else name


def titled(word: str) -> str:
    """Return a keyword as a heading: `bleeding_out` is Bleeding Out."""
    return " ".join([part[:1].upper() + part[1:] for part in word.split("_")])


def name_in_words(word: str) -> str:
    """Return a keyword as a sentence has it: `max_hp` is max HP."""
    return " ".join([part.upper() if part in _ABBREVIATIONS else part for part in word.split("_")])


def feet_and_inches(feet: float) -> str:
    """Return a length to the nearest inch.

    >>> feet_and_inches(2 / 3), feet_and_inches(12.5), feet_and_inches(15)
    ('8 in', '12 ft 6 in', '15 ft')
    """
    whole, inches = divmod(round(feet * 12), 12)
    if not inches:
        return "under 1 in" if feet and not whole else f"{whole} ft"
    return f"{whole} ft {inches} in" if whole else f"{inches} in"


def counted(number: int, noun: str) -> str:
    """Return a number with its noun: "1 round", "2 rounds"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
