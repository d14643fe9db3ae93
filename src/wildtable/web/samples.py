"""The scenes that ship with each game, to begin a campaign with or to add to one."""

from functools import cache
from typing import Any

from wildtable.core.catalog import Book
from wildtable.core.errors import did_you_mean
from wildtable.refusal import Refusal
from wildtable.store.files import read_toml
from wildtable.web.reply_types import SampleCard


@cache
def _samples(book: Book) -> dict[str, dict[str, Any]]:
    return {path.stem: read_toml(path) for path in sorted(book.files("scenes"), key=lambda path: path.stem != "sample")}


def cards(book: Book) -> list[SampleCard]:
    """Return a card for each of the book's scenes, with the sample fight first."""
    return [
        SampleCard(id, written.get("title", id), written.get("about", "")) for id, written in _samples(book).items()
    ]


def written(book: Book, id: str) -> dict[str, Any]:
    """Return a sample scene's TOML tables. They are shared, so don't change them."""
    if id not in _samples(book):
        raise Refusal(f"{book.title} has no scene called “{id}”.{did_you_mean(id, _samples(book))}")
    return _samples(book)[id]
