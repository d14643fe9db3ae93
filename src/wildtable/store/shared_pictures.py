"""The one store of pictures that a campaign's backups share: a folder among them, with a file for each hash.

A backup keeps each picture's row, with no bytes in it.
"""

import hashlib
import re
import sqlite3
from contextlib import suppress
from pathlib import Path

from wildtable.store import backups
from wildtable.store.whole_files import write_whole

_FOLDER = "pictures"
_HASH = re.compile("[0-9a-f]{64}")
_SHARED = "SELECT hash FROM pictures WHERE length(data) = 0"


def move_out(backup: sqlite3.Connection, campaign: Path) -> None:
    """Move the pictures of one of a campaign's backups into the store. `VACUUM` then gives their room back."""
    folder = backups.folder_of(campaign) / _FOLDER
    moved = []
    for digest, data in backup.execute("SELECT hash, CAST(data AS BLOB) FROM pictures WHERE length(data) > 0"):
        if hashlib.sha256(data).hexdigest() == digest:
            if _read(folder, digest) is None:
                folder.mkdir(mode=0o700, exist_ok=True)
                write_whole(folder / digest, data)
            moved.append((digest,))
    backup.execute("BEGIN")
    backup.executemany("UPDATE pictures SET data = x'' WHERE hash = ?", moved)
    backup.execute("COMMIT")


def find(file: Path, digest: str) -> bytes | None:
    """Return a shared picture of a backup, which is still in its folder or was copied to its campaign's place."""
    return _read(file.parent / _FOLDER, digest) or _read(backups.folder_of(file) / _FOLDER, digest)


def move_in(copy: sqlite3.Connection, original: Path) -> int:
    """Put the shared pictures back into a copy of a file. Return how many are lost; their rows are deleted."""
    for (digest,) in copy.execute(_SHARED).fetchall():
        if data := find(original, digest):
            copy.execute("UPDATE pictures SET data = ? WHERE hash = ?", (data, digest))
    empty_picture = hashlib.sha256().hexdigest()
    return copy.execute("DELETE FROM pictures WHERE length(data) = 0 AND hash != ?", (empty_picture,)).rowcount


def drop_unnamed(campaign: Path) -> None:
    """Delete the shared pictures that no backup names. While any backup can't be read, all of them are kept."""
    files = list((backups.folder_of(campaign) / _FOLDER).glob("*"))
    if not files:
        return
    named: set[str] = set()
    for backup in backups.list_backups(campaign):
        if (rows := backups.peek(backup.path, _SHARED)) is None:
            return
        named.update(digest for (digest,) in rows)
    for file in files:
        if file.name not in named:
            file.unlink()


def _read(folder: Path, digest: str) -> bytes | None:
    """Return the picture of that hash, or None if its file is missing or damaged."""
    if _HASH.fullmatch(str(digest)):
        with suppress(OSError):
            data = (folder / digest).read_bytes()
            return data if hashlib.sha256(data).hexdigest() == digest else None
    return None
