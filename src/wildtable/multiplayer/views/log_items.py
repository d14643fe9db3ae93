"""Entries of the history as the log shows them."""

from wildtable.core.log import NOTE
from wildtable.multiplayer.secrecy.entry_extra import ShownLine, extra_of, told
from wildtable.multiplayer.secrecy.log_filter import shown_line, unfiltered
from wildtable.multiplayer.secrecy.log_history import log_id
from wildtable.multiplayer.views.view_types import LogItem
from wildtable.store.campaign import Entry


def log_items(entries: list[Entry], designer: bool) -> list[LogItem]:
    return [_for_designer(entry) if designer else _for_players(entry) for entry in entries]


class LogItemCache:
    """Keeps the items of the Designer's or the players' last view, since the next has nearly the same ones."""

    def __init__(self, designer: bool) -> None:
        self._describe = _for_designer if designer else _for_players
        self._by_serial: dict[int, LogItem] = {}

    def items(self, entries: list[Entry]) -> list[LogItem]:
        self._by_serial = {each.serial: self._by_serial.get(each.serial) or self._describe(each) for each in entries}
        return list(self._by_serial.values())


def author(entry: Entry) -> str:
    """Return the name of the seat that made the entry."""
    extra = extra_of(entry)
    return extra.by if extra else "Designer"


def _for_players(entry: Entry) -> LogItem:
    # Who ended a turn would show whether somebody unseen had one in between.
    return LogItem(id=log_id(entry, designer=False), by="" if entry.verb == "end" else author(entry), lines=told(entry))


def _for_designer(entry: Entry) -> LogItem:
    lines, extra = _heading(entry) + unfiltered(entry.log), extra_of(entry)
    secret = extra is None or not (extra.told or extra.noticed)
    return LogItem(id=log_id(entry, designer=True), by=author(entry), text=entry.text, secret=secret, lines=lines)


def _heading(entry: Entry) -> list[ShownLine]:
    """Return a first line for an entry that opens a scene, or changes one that isn't open."""
    extra = extra_of(entry)
    if extra and extra.told and entry.kind == "scene":
        return extra.told[:1]
    if extra and extra.prepared_scene and entry.log:
        return [shown_line(NOTE, f"In {extra.prepared_scene}:")]
    return []
