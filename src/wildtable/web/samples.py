"""The scenes that ship with each game, to begin a campaign with or to add to one."""

from functools import cache
from typing import Any

from wildtable.core.catalog import Book
from wildtable.core.errors import did_you_mean
from wildtable.refusal import Refusal
from wildtable.store.files import read_toml


@cache
def _samples(book: Book) -> dict[str, dict[str, Any]]:
    return {path.stem: read_toml(path) for path in sorted(book.files("scenes"), key=lambda path: path.stem != "sample")}


def cards(book: Book) -> list[dict[str, str]]:
    """The sample fight comes first."""
    return [
        {"id": id, "title": written.get("title", id), "about": written.get("about", "")}
        for id, written in _samples(book).items()
    ]


def written(book: Book, id: str) -> dict[str, Any]:
    """Its tables. They are shared, so don't change them."""
    if id not in _samples(book):
        raise Refusal(f"{book.title} has no scene called “{id}”.{did_you_mean(id, _samples(book))}")
    return _samples(book)[id]
