"""Format 2's index of the entries that are in the players' log, and of those that are in the recap.

What the players were told of an old entry stays as it was, word for word. It is only looked through, once.
"""

import sqlite3
from typing import Any

from wildtable.store.migrations.rewriting import rewrite_table

_TABLE = "CREATE TABLE entry_tags (tag TEXT NOT NULL, number INTEGER NOT NULL, PRIMARY KEY (tag, number)) WITHOUT ROWID"


def tag_entries(connection: sqlite3.Connection) -> None:
    """Make `entry_tags`. The entries must have gained their `verb` and `in_view_line` already."""

    def index(entry: dict[str, Any]) -> None:
        rows = [(tag, entry["number"]) for tag in _tags(entry)]
        connection.executemany("INSERT INTO entry_tags VALUES (?, ?)", rows)

    connection.execute(_TABLE)
    rewrite_table(connection, "entries", index)


def _tags(entry: dict[str, Any]) -> list[str]:
    extra, verb = entry.get("extra"), entry.get("verb")
    if not isinstance(extra, dict) or not extra.get("told"):
        return []
    main_verb = verb in ("start", "finish", "wait", "rest", "note", "award", "add")
    if main_verb or "in_view_line" in extra or any(line["kind"] == "doom" for line in extra["told"]):
        return ["told", "recap"]
    return ["told"]
