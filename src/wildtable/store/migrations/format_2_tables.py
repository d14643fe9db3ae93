"""The tables and columns that format 2 adds, filled in from the records. This is the last part of its migration."""

import re
import sqlite3
from typing import Any

from wildtable.store.migrations.rewriting import rewrite_table
from wildtable.store.records import decompress

_TABLES = """
ALTER TABLE head ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE head ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE setups ADD COLUMN base INTEGER;
CREATE TABLE replies (number INTEGER PRIMARY KEY, seat TEXT NOT NULL, request TEXT NOT NULL, data BLOB NOT NULL);
CREATE UNIQUE INDEX replies_by_request ON replies (seat, request);
CREATE TABLE picture_uses (hash TEXT PRIMARY KEY, first_entry INTEGER) WITHOUT ROWID;
CREATE INDEX picture_uses_by_entry ON picture_uses (first_entry);
INSERT INTO picture_uses SELECT hash, NULL FROM pictures WHERE media_type = 'image/webp'
"""
_RECORDS_BY_ENTRY = " UNION ALL ".join(
    [f"SELECT number, data FROM {table}" for table in ("entries", "scene_indexes", "setups", "states")]
    + [f"SELECT -1, data FROM {table}" for table in ("settings", "secrets")]
)
_HASH = re.compile(rb"[0-9a-f]{64}")


def upgrade_tables(connection: sqlite3.Connection) -> None:
    for statement in _TABLES.split(";"):
        connection.execute(statement)
    _list_deleted_scenes(connection)
    _find_picture_uses(connection)


def _list_deleted_scenes(connection: sqlite3.Connection) -> None:
    """A scene index gains `deleted`, the scenes that an earlier index had and this one lacks."""
    names: dict[str, str] = {}
    deleted: dict[str, str] = {}

    def add_deleted(scene_index: dict[str, Any]) -> None:
        nonlocal names
        deleted.update({scene: name for scene, name in names.items() if scene not in scene_index["names"]})
        names = scene_index["names"]
        if deleted:
            scene_index["deleted"] = deleted

    rewrite_table(connection, "scene_indexes", add_deleted)


def _find_picture_uses(connection: sqlite3.Connection) -> None:
    """Note the first entry that names each scene's or creature's picture. Format 1 stored all of those as WebP."""
    if not connection.execute("SELECT 1 FROM picture_uses").fetchone():
        return
    first: dict[bytes, int] = {}
    for number, blob in connection.execute(_RECORDS_BY_ENTRY):
        text = decompress(blob) or b""
        if number < 0 or b".webp" in text:
            for digest in _HASH.findall(text):
                first[digest] = min(number, first.get(digest, number))
    uses = [(number, digest.decode()) for digest, number in first.items()]
    connection.executemany("UPDATE picture_uses SET first_entry = ? WHERE hash = ?", uses)
