"""Content: the weapons, talents, foes and so on that ship with a book, come in a pack, or stand in a scene."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from wildtable.core import limits, shapes
from wildtable.core.catalog import Book
from wildtable.core.names import fold
from wildtable.core.schema import Reader, entry_place
from wildtable.store.faults import read_sound
from wildtable.store.files import read_toml

Content = dict[str, list[dict[str, Any]]]


def read_entries(reader: Reader, kind: str, written: Any, most: int) -> list[tuple[str, Any]]:
    """A file's `[[kind]]` tables, each with its place."""
    if not isinstance(written, list):
        reader.fault(kind, f"should be a list of entries, each under [[{kind}]] with double brackets.")
    elif len(written) > most:
        reader.fault(kind, f"has {len(written):,} entries, and the limit is {most:,}.")
    else:
        return [(entry_place(kind, index, entry), entry) for index, entry in enumerate(written)]
    return []


def take_content(reader: Reader, books: Sequence[Book], tables: dict[str, Any]) -> Content:
    """Read the content among a file's top-level `tables`, and take it out of them. Faulty entries are left out."""
    content: Content = {}
    for kind, forms in shapes.content_shapes(books).items():
        entries: dict[str, dict[str, Any]] = {}
        for place, written in read_entries(reader, kind, tables.pop(kind, []), limits.CONTENT_ENTRIES):
            # A foe stays as sparse as a creature, so that what it leaves out can follow from what it gives.
            entry = read_sound(reader, forms, written, place, fill=kind != "foe")
            if entry is None:
                continue
            if fold(entry["name"]) in entries:
                reader.fault(place, f"there is already a {kind} of that name in this file.")
            entries[fold(entry["name"])] = entry
        content[kind] = list(entries.values())
    return content


@cache
def shipped(books: tuple[Book, ...]) -> Content:
    content: Content = {}
    for book in books:
        for path in book.files("content"):
            reader = shapes.reader(books)
            content = overlay(content, take_content(reader, books, read_toml(path)), [])
            assert not reader.faults, f"{path.name}: {reader.faults}"
    return content


def overlay(under: Content, over: Content, hide: Sequence[str]) -> Content:
    """`over` hides what is `under` it by the same name, and `hide` hides more: "Rapier", or every "weapon"."""
    hidden = {fold(name) for name in hide}
    merged: Content = {}
    for kind in under | over:
        kept = [] if kind in hidden else [entry for entry in under.get(kind, []) if fold(entry["name"]) not in hidden]
        merged[kind] = list({fold(entry["name"]): entry for entry in [*kept, *over.get(kind, [])]}.values())
    return merged
