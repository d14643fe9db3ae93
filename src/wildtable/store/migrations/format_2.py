"""Format 2, made from format 1. It is not released yet, so a change to what is stored adds its rewrite here.

Each rewrite changes one record of plain JSON in place, and its docstring says what changes.
"""

import sqlite3
from typing import Any

from wildtable.store.migrations.rewriting import rewrite_table


def migrate(connection: sqlite3.Connection) -> None:
    connection.execute("ALTER TABLE shelves RENAME TO scene_indexes")
    rewrite_table(connection, "scene_indexes", _rename_waiting_heroes)


def _rename_waiting_heroes(scene_index: dict[str, Any]) -> None:
    """`waiting` becomes `left_behind`."""
    if "waiting" in scene_index:
        scene_index["left_behind"] = scene_index.pop("waiting")
