"""The campaign file's format number, and bringing an older file up to date.

Users' files must open in every later release. So never change a step that has been released: add another in
`migrations/`.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing

from wildtable.store.migrations import format_1, format_2

# Step N turns format N into format N + 1. An empty file is format 0.
STEPS: list[Callable[[sqlite3.Connection], None]] = [format_1.migrate, format_2.migrate]

EVERY_RECORD = " UNION ALL ".join(
    f"SELECT data FROM {table}" for table in ("entries", "scene_indexes", "setups", "states", "settings", "secrets")
)
"""A query for all the compressed JSON in a file of today's format."""


def version_of(connection: sqlite3.Connection) -> int:
    """Return the number of a file's format."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def is_wildtable_file(connection: sqlite3.Connection) -> bool:
    """Return whether the file's header says that it is a campaign."""
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    return application == format_1.APPLICATION_ID and version_of(connection) >= 1


def migrate(connection: sqlite3.Connection, to: int | None = None) -> None:
    """Bring a file up to today's format, or to format `to`. The caller holds a transaction, so it is all or nothing."""
    target = len(STEPS) if to is None else to
    try:
        for step in STEPS[version_of(connection) : target]:
            step(connection)
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise sqlite3.DatabaseError("a record doesn't have the shape of its format") from error
    connection.execute(f"PRAGMA user_version = {target}")


def migrate_copy(copy: sqlite3.Connection) -> None:
    """Migrate a copy that is thrown away if this fails, so nothing is rolled back."""
    copy.execute("BEGIN")
    migrate(copy)
    copy.execute("COMMIT")


def drop_unnamed_pictures(connection: sqlite3.Connection) -> None:
    """Delete the scenes' and creatures' pictures that no entry of the history names."""
    connection.execute("DELETE FROM pictures WHERE hash IN (SELECT hash FROM picture_uses WHERE first_entry IS NULL)")
    connection.execute("DELETE FROM picture_uses WHERE first_entry IS NULL")


def has_expected_tables(connection: sqlite3.Connection) -> bool:
    """Return whether a file's schema is word for word that of its format, with nothing missing, changed or added."""
    listing = "SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY type, name"
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        migrate(model, to=version_of(connection))
        return connection.execute(listing).fetchall() == model.execute(listing).fetchall()
