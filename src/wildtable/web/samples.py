"""The scenes that ship with each game, to begin a campaign with or to add to one."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from wildtable.core.catalog import Book
from wildtable.core.errors import did_you_mean
from wildtable.refusal import Refusal
from wildtable.store.files import read_toml
from wildtable.web.reply_types import SampleCard


def cards(book: Book) -> list[SampleCard]:
    """Return a card for each of the book's scenes, with the sample fight first."""
    return [
        SampleCard(id, written(book, id).get("title", id), written(book, id).get("about", "")) for id in _paths(book)
    ]


def blurbs(book: Book) -> list[SampleCard]:
    """Return the cards with only the first sentence of each scene's notes. The rest may give its plot away."""
    return [replace(card, about=re.split(r"(?<=[.!?])\s", card.about.strip())[0]) for card in cards(book)]


@cache
def written(book: Book, id: str) -> dict[str, Any]:
    """Return a sample scene's TOML tables. They are shared, so don't change them."""
    paths = _paths(book)
    if id not in paths:
        raise Refusal(f"{book.title} has no scene called “{id}”.{did_you_mean(id, paths)}")
    return read_toml(paths[id])


def _paths(book: Book) -> dict[str, Path]:
    return {path.stem: path for path in sorted(book.files("scenes"), key=lambda path: path.stem != "sample")}
