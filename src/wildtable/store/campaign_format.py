"""The campaign file's format: its tables, its version, and the steps that bring an older file up to date.

Users' files must open in every later release. So never change a step that has shipped: add another, which may also
rewrite the stored setups and states.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing

APPLICATION_ID = int.from_bytes(b"WILD")

_FIRST_TABLES = """
CREATE TABLE head (cursor INTEGER NOT NULL, done INTEGER NOT NULL);
INSERT INTO head VALUES (0, 0);
CREATE TABLE entries (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE shelves (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE setups (number INTEGER PRIMARY KEY, hash TEXT NOT NULL, data BLOB NOT NULL);
CREATE UNIQUE INDEX setups_by_hash ON setups (hash);
CREATE TABLE states (number INTEGER PRIMARY KEY, scene INTEGER NOT NULL, setup INTEGER NOT NULL, data BLOB NOT NULL);
CREATE INDEX states_by_scene ON states (scene, number);
CREATE TABLE settings (key TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE secrets (key TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE pictures (hash TEXT PRIMARY KEY, media_type TEXT NOT NULL, data BLOB NOT NULL)
"""

EVERY_RECORD = " UNION ALL ".join(
    f"SELECT data FROM {table}" for table in ("entries", "shelves", "setups", "states", "settings", "secrets")
)


def _first_format(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    for statement in _FIRST_TABLES.split(";"):
        connection.execute(statement)


# Step N turns format N into format N + 1. An empty file is format 0.
STEPS: list[Callable[[sqlite3.Connection], None]] = [_first_format]


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, to: int | None = None) -> None:
    """Bring a file up to today's format. The caller holds a transaction, so that it is all or nothing."""
    target = len(STEPS) if to is None else to
    for step in STEPS[version_of(connection) : target]:
        step(connection)
    connection.execute(f"PRAGMA user_version = {target}")


def has_its_tables(connection: sqlite3.Connection) -> bool:
    """Whether a file holds just what its format should: nothing missing, and no stranger's trigger or view."""
    listing = "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name"
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        migrate(model, to=version_of(connection))
        return connection.execute(listing).fetchall() == model.execute(listing).fetchall()
