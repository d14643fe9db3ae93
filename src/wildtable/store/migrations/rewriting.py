"""Applying a migration's rewrites to the stored records.

A record that is too damaged to decompress is left as it is. It is reported if it is ever read, as it would have been
without the migration, so one bad record in the distant past doesn't stop a campaign from opening.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import msgspec

from wildtable.store.records import compress, decompress

Rewrite = Callable[[Any], None]
"""Changes one decoded record in place."""

_ROWS_AT_ONCE = 1000


class _SetupBooks(msgspec.Struct):
    system: str
    modules: list[str]


def rewrite_table(connection: sqlite3.Connection, table: str, *rewrites: Rewrite) -> None:
    """Rewrite every record of a table. For `setups`, use `rewrite_setups`."""
    _rewrite(connection, table, _rows(connection, table), rewrites)


def rewrite_setups(connection: sqlite3.Connection, *rewrites: Rewrite) -> None:
    """Rewrite every setup of a file that stores each one whole, and keep their hashes true."""
    rewrite_table(connection, "setups", *rewrites)
    connection.execute("UPDATE setups SET hash = number")  # of two that have become the same, only one gets the hash
    for row, blob in _rows(connection, "setups"):
        if text := decompress(blob):
            digest = hashlib.sha256(text).hexdigest()
            connection.execute("UPDATE OR IGNORE setups SET hash = ? WHERE rowid = ?", (digest, row))


def rewrite_value(connection: sqlite3.Connection, table: str, key: str, *rewrites: Rewrite) -> None:
    """Rewrite one value of `settings` or `secrets`, if the campaign has it."""
    rows = connection.execute(f"SELECT rowid, data FROM {table} WHERE key = ?", (key,)).fetchall()
    _rewrite(connection, table, rows, rewrites)


def rewrite_states(connection: sqlite3.Connection, book: str, *rewrites: Rewrite) -> None:
    """Rewrite every state of the scenes that use a game or module, including those kept for a reroll or parry."""

    def rewrite_state(state: Any) -> None:
        for rewrite in rewrites:
            rewrite(state)
        if state["recall"]:
            rewrite_state(state["recall"]["before"])

    setups = [str(number) for number, blob in _rows(connection, "setups") if book in _books_of(blob)]
    if setups:
        _rewrite(connection, "states", _rows(connection, "states", f"setup IN ({', '.join(setups)})"), [rewrite_state])


def _books_of(blob: bytes) -> list[str]:
    """Return the names of a stored setup's game and modules."""
    text = decompress(blob)
    if text is None:
        return []
    setup = msgspec.json.decode(text, type=_SetupBooks)
    return [setup.system, *setup.modules]


def _rows(connection: sqlite3.Connection, table: str, condition: str = "true") -> Iterator[tuple[int, bytes]]:
    """Yield each row's id and data. They are read a batch at a time, so the caller may update rows meanwhile."""
    query = f"SELECT rowid, data FROM {table} WHERE rowid > ? AND {condition} ORDER BY rowid LIMIT {_ROWS_AT_ONCE}"
    last = -1
    while batch := connection.execute(query, (last,)).fetchall():
        yield from batch
        last = batch[-1][0]


def _rewrite(
    connection: sqlite3.Connection, table: str, rows: Iterable[tuple[int, bytes]], rewrites: Sequence[Rewrite]
) -> None:
    for row, blob in rows:
        if (old := decompress(blob)) is None:
            continue
        record = msgspec.json.decode(old)
        for rewrite in rewrites:
            rewrite(record)
        if (new := msgspec.json.encode(record)) != old:
            connection.execute(f"UPDATE {table} SET data = ? WHERE rowid = ?", (compress(new), row))
