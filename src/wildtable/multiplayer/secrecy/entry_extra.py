"""What a room stores with each entry of the history, in the entry's `extra`."""

import msgspec
from msgspec import Struct

from wildtable.store.campaign import Entry


class ShownPart(Struct, omit_defaults=True):
    """Some words of a log line. If they are a creature's name, `who` repeats it."""

    text: str
    who: str | None = None


class ShownLine(Struct):
    """A log line as a seat reads it. Its `kind` sets its colour and icon."""

    kind: str
    parts: list[ShownPart]


class EntryExtra(Struct, omit_defaults=True):
    """What the players were told of an entry, and the facts that the log, the recap and undo need."""

    told: list[ShownLine]
    count: int
    """The entry's id in the players' log. They have their own numbers, since a gap would betray a secret entry."""
    by: str
    """The name of the seat that made the entry."""
    revealed: bool
    """Whether the players learnt something that undo couldn't make them forget."""
    noticed: bool = False
    """Whether the players read of the entry, now or later, or saw their map change."""
    kept_back: list[ShownLine] = []
    """Lines that the players have yet to read. They come before whatever the players are next told."""
    area: bool = False
    """Whether the command covered an area."""
    prepared_scene: str | None = msgspec.field(default=None, name="in")
    """The name of the scene that the entry changed, if that scene wasn't open."""
    in_view_line: int | None = None
    """The index in `told` of the line that lists the creatures that came into view."""


def extra_of(entry: Entry) -> EntryExtra | None:
    """Return the entry's `extra`, or None if no room made the entry, as in the terminal."""
    if isinstance(entry.extra, dict) and "told" in entry.extra:
        entry.extra = msgspec.convert(entry.extra, EntryExtra)  # kept, since the latest entries are read for every view
    return entry.extra if isinstance(entry.extra, EntryExtra) else None


def told(entry: Entry) -> list[ShownLine]:
    """Return the lines of the entry that the players read."""
    extra = extra_of(entry)
    return extra.told if extra else []
