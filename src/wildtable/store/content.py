"""Content: the weapons, talents, foes and so on that ship with a book, come in a pack, or are written in a scene.

Here it is plain data, since which fields an entry has depends on the books in use. The rules read it as Structs.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from wildtable.core import limits, shapes
from wildtable.core.catalog import Book
from wildtable.core.names import fold, keyword
from wildtable.core.plain_data import ContentData, Fields
from wildtable.core.schema import Reader, entry_place
from wildtable.store.faults import read_if_valid
from wildtable.store.files import read_toml

ContentKey = tuple[str, str]
"""An entry's kind and its folded name."""

_FIELDS_WITHOUT_REFERENCES = ("name", "about", "icon", "picture", "rating")


def list_entries(reader: Reader, kind: str, written: object, most: int) -> list[tuple[str, object]]:
    """Return a file's `[[kind]]` tables, unread, each with the place that its faults are reported at."""
    if not isinstance(written, list):
        reader.fault(kind, f"should be a list of entries, each under [[{kind}]] with double brackets.")
    elif len(written) > most:
        reader.fault(kind, f"has {len(written):,} entries, and the limit is {most:,}.")
    else:
        return [(entry_place(kind, index, entry), entry) for index, entry in enumerate(written)]
    return []


def pop_content(reader: Reader, books: Sequence[Book], tables: dict[str, object]) -> ContentData:
    """Remove the content from a file's top-level `tables`, and return it as read. Faulty entries are left out."""
    content: ContentData = {}
    for kind, entry_shapes in shapes.content_shapes(books).items():
        entries: dict[str, Fields] = {}
        for place, written in list_entries(reader, kind, tables.pop(kind, []), limits.CONTENT_ENTRIES):
            # A foe stays as sparse as a creature, so that what it leaves out can follow from what it gives.
            entry = read_if_valid(reader, entry_shapes, written, place, fill=kind != "foe")
            if entry is None:
                continue
            if fold(entry["name"]) in entries:
                reader.fault(place, f"there is already a {kind} of that name in this file.")
            entries[fold(entry["name"])] = entry
        content[kind] = list(entries.values())
    return content


def left_out_of(content: ContentData, tables: Mapping[str, object]) -> set[ContentKey]:
    """Return the entries that a file's `tables` name, and that are not in the `content` that was read from them."""
    named = set()
    for kind in content:
        entries = tables.get(kind)
        for entry in entries[: limits.CONTENT_ENTRIES] if isinstance(entries, list) else []:
            if isinstance(entry, dict):
                named |= {(kind, fold(str(name))) for key, name in entry.items() if keyword(key) == "name"}
    return named - by_name(content).keys()


@cache
def shipped_content(books: tuple[Book, ...]) -> ContentData:
    """Return the content that comes with these books. It is shared, so don't change it."""
    content: ContentData = {}
    for book in books:
        for path in book.files("content"):
            reader = shapes.reader(books)
            content = overlay(content, pop_content(reader, books, read_toml(path)), [])
            assert not reader.faults, f"{path.name}: {reader.faults}"
    return content


def overlay(under: ContentData, over: ContentData, hide: Sequence[str]) -> ContentData:
    """Merge two sets of content. An entry of `over` replaces the entry of `under` that has its kind and name.

    `hide` drops more entries from `under`: by name, such as "Rapier", or a whole kind, such as "weapon".
    """
    hidden = {fold(name) for name in hide}
    merged: ContentData = {}
    for kind in under | over:
        kept = [] if kind in hidden else [entry for entry in under.get(kind, []) if fold(entry["name"]) not in hidden]
        merged[kind] = list({fold(entry["name"]): entry for entry in [*kept, *over.get(kind, [])]}.values())
    return merged


def by_name(content: ContentData) -> dict[ContentKey, Fields]:
    """Return every entry, by its kind and its folded name."""
    return {(kind, fold(entry["name"])): entry for kind, entries in content.items() for entry in entries}


def missing_from(content: ContentData, other: ContentData) -> ContentData:
    """Return the entries of `content` for which `other` has no entry of the same kind and name."""
    others = by_name(other)
    return {kind: [e for e in entries if (kind, fold(e["name"])) not in others] for kind, entries in content.items()}


def differing(content: ContentData, other: ContentData) -> ContentData:
    """Return the entries of `content` that `other` lacks, or has with other values."""
    others = by_name(other)
    return {kind: [e for e in entries if others.get((kind, fold(e["name"]))) != e] for kind, entries in content.items()}


def named_by(data: object, content: ContentData) -> ContentData:
    """Return the entries that `data` names, and those that they name in turn. Foes are skipped: no entry uses one."""
    unclaimed: dict[str, list[tuple[str, Fields]]] = {}
    for kind, entries in content.items():
        if kind != "foe":
            for entry in entries:
                unclaimed.setdefault(keyword(entry["name"]), []).append((kind, entry))
    found: ContentData = {}
    to_search = [data] if unclaimed else []
    for source in to_search:
        for word in dict.fromkeys(references(source)):
            for kind, entry in unclaimed.pop(keyword(word), []):
                found.setdefault(kind, []).append(entry)
                to_search.append(entry)
    return found


def references(data: object) -> Iterator[str]:
    """Yield every string in some plain data that might be the name of an entry."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from references([value for key, value in data.items() if key not in _FIELDS_WITHOUT_REFERENCES])
    elif isinstance(data, list | tuple):
        for item in data:
            yield from references(item)
