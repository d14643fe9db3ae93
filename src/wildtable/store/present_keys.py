"""A copy of a campaign's present seats and keys, kept among its backups.

A backup holds the keys of its own day, and some may have been withdrawn since. So a restored campaign takes its keys
from the file that it replaces or, if that is gone or damaged, from this copy.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

import msgspec

from wildtable.store import backups
from wildtable.store.whole_files import write_whole

SEATS = "seats"
SECRETS = (SEATS, "seats ever")


def _file(campaign: Path) -> Path:
    return backups.folder_of(campaign) / "keys.json"


def save(connection: sqlite3.Connection, campaign: Path) -> None:
    """Bring the copy up to date. If it can't be written, remove it, since an old one would bring old keys back."""
    rows = connection.execute("SELECT key, data FROM secrets WHERE key IN (?, ?)", SECRETS).fetchall()
    with suppress(OSError):
        _file(campaign).unlink(missing_ok=True)
        if rows:
            write_whole(_file(campaign), msgspec.json.encode(rows))


def put_into(restored: sqlite3.Connection, campaign: Path) -> None:
    """Give a restored backup the present seats. If those aren't known it gets none, and its players join again."""
    restored.execute("DELETE FROM secrets WHERE key = ?", (SEATS,))
    with suppress(OSError, msgspec.DecodeError):
        rows = msgspec.json.decode(_file(campaign).read_bytes(), type=list[tuple[str, bytes]])
        restored.executemany("INSERT OR REPLACE INTO secrets VALUES (?, ?)", rows)
