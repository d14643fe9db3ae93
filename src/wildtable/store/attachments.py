"""What a campaign keeps beside its history, where undo doesn't reach: settings, secrets and pictures."""

import hashlib
from collections.abc import Callable, Iterator, MutableMapping
from typing import Any, Literal, NamedTuple

from wildtable.store.database import Database, pack


class JsonStore(MutableMapping[str, Any]):
    """A campaign's settings or secrets: JSON values by name. A change is on the disk by the time it returns."""

    def __init__(self, database: Database, table: Literal["settings", "secrets"], changed: Callable[[], None]) -> None:
        self._database = database
        self._table = table
        self._after_change = changed

    def __getitem__(self, key: str) -> Any:
        for (data,) in self._database.rows(f"SELECT data FROM {self._table} WHERE key = ?", key):
            return self._database.unpack(data, object)
        raise KeyError(key)

    def __setitem__(self, key: str, value: Any) -> None:
        with self._database.transaction() as connection:
            connection.execute(f"INSERT OR REPLACE INTO {self._table} VALUES (?, ?)", (key, pack(value)))
        self._after_change()

    def __delitem__(self, key: str) -> None:
        with self._database.transaction() as connection:
            if not connection.execute(f"DELETE FROM {self._table} WHERE key = ?", (key,)).rowcount:
                raise KeyError(key)
        self._after_change()

    def __iter__(self) -> Iterator[str]:
        return (key for (key,) in self._database.rows(f"SELECT key FROM {self._table} ORDER BY key"))

    def __len__(self) -> int:
        return int(self._database.one(f"SELECT count(*) FROM {self._table}")[0])


class Picture(NamedTuple):
    media_type: str
    data: bytes


class Pictures:
    """Pictures by the SHA-256 of their bytes. None is removed, since undo may bring back a scene that shows it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, data: bytes, media_type: str) -> str:
        """Store a picture, once however often it is added, and return its hash."""
        digest = hashlib.sha256(data).hexdigest()
        with self._database.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (digest, media_type, data))
        return digest

    def __contains__(self, digest: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM pictures WHERE hash = ?", digest))

    def get(self, digest: str) -> Picture | None:
        found = self._database.rows("SELECT media_type, data FROM pictures WHERE hash = ?", digest)
        return Picture(*found[0]) if found else None
