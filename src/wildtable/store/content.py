"""Content: the weapons, talents, foes and so on that ship with a book, come in a pack, or stand in a scene."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from wildtable.core import limits, shapes
from wildtable.core.catalog import Book
from wildtable.core.names import fold, keyword
from wildtable.core.schema import Reader, entry_place
from wildtable.store.faults import read_sound
from wildtable.store.files import read_toml

Content = dict[str, list[dict[str, Any]]]

PROSE = ("name", "about", "icon", "picture", "rating")  # fields that never refer to an entry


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


def by_name(content: Content) -> dict[tuple[str, str], dict[str, Any]]:
    """Every entry, by its kind and its folded name."""
    return {(kind, fold(entry["name"])): entry for kind, entries in content.items() for entry in entries}


def lacking(content: Content, other: Content) -> Content:
    """The entries of `content` that `other` has nothing by the name of."""
    there = by_name(other)
    return {kind: [e for e in entries if (kind, fold(e["name"])) not in there] for kind, entries in content.items()}


def differing(content: Content, other: Content) -> Content:
    """The entries of `content` that `other` lacks, or has in another form."""
    there = by_name(other)
    return {kind: [e for e in entries if there.get((kind, fold(e["name"]))) != e] for kind, entries in content.items()}


def named_by(data: Any, content: Content) -> Content:
    """The entries that `data` names, and those that they name in turn. Nothing is made of foes."""
    index: dict[str, list[tuple[str, dict[str, Any]]]] = {}
    for kind, entries in content.items():
        for entry in entries if kind != "foe" else []:
            index.setdefault(keyword(entry["name"]), []).append((kind, entry))
    found: Content = {}
    waiting = [data] if index else []
    for source in waiting:
        for word in dict.fromkeys(_references(source)):
            for kind, entry in index.pop(keyword(word), []):
                found.setdefault(kind, []).append(entry)
                waiting.append(entry)
    return found


def _references(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _references([value for key, value in data.items() if key not in PROSE])
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _references(item)
