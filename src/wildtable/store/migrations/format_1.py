"""Format 1: the tables of a new campaign. It is released, so it never changes."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"WILD")

_TABLES = """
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


def migrate(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    for statement in _TABLES.split(";"):
        connection.execute(statement)
