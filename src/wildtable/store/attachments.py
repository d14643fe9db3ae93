"""What a campaign keeps beside its history, where undo doesn't reach: settings, secrets and pictures."""

import hashlib
from collections.abc import Callable, Iterator, MutableMapping
from typing import Any, Literal, NamedTuple

from wildtable.store import campaign_format, shared_pictures
from wildtable.store.database import Database, as_json, pack


class JsonStore(MutableMapping[str, Any]):
    """A campaign's settings or secrets: JSON values by name. A change is on the disk by the time it returns."""

    def __init__(
        self, database: Database, table: Literal["settings", "secrets"], changed: Callable[[str], None]
    ) -> None:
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
        self._after_change(key)

    def __delitem__(self, key: str) -> None:
        with self._database.transaction() as connection:
            if not connection.execute(f"DELETE FROM {self._table} WHERE key = ?", (key,)).rowcount:
                raise KeyError(key)
        self._after_change(key)

    def __iter__(self) -> Iterator[str]:
        return (key for (key,) in self._database.rows(f"SELECT key FROM {self._table} ORDER BY key"))

    def __len__(self) -> int:
        return int(self._database.one(f"SELECT count(*) FROM {self._table}")[0])


class Picture(NamedTuple):
    media_type: str
    data: bytes


class Pictures:
    """Pictures by the SHA-256 of their bytes. `present` returns the records of the campaign's present entry."""

    def __init__(self, database: Database, present: Callable[[], object]) -> None:
        self._present = present
        self._database = database
        self._awaited: set[str] = set()  # those just added, which an entry may be about to name

    def add(self, data: bytes, media_type: str, *, while_named: bool = False) -> str:
        """Store a picture, once however often it is added, and return its hash.

        It is kept for good or, `while_named`, for as long as any entry of the history has its hash. Such a picture
        waits for its first entry until the campaign is closed.
        """
        digest = hashlib.sha256(data).hexdigest()
        with self._database.transaction() as connection:
            row = digest, media_type, data
            is_new = connection.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", row).rowcount
            if not while_named:
                connection.execute("DELETE FROM picture_uses WHERE hash = ?", (digest,))
            elif is_new:
                first_entry = 0 if digest.encode() in as_json(self._present()) else None  # its entry may come first
                connection.execute("INSERT OR REPLACE INTO picture_uses VALUES (?, ?)", (digest, first_entry))
        self._awaited.add(digest)
        return digest

    def follow_entry(self, number: int, records: object) -> None:
        """Note which pictures a new entry's records are the first to name, and drop those that only undone ones did."""
        query = "SELECT hash, first_entry FROM picture_uses WHERE first_entry IS NULL OR first_entry >= ?"
        unnamed, connection = self._database.rows(query, number), self._database.connection
        text = as_json(records) if unnamed else b""
        for digest, undone_entry in unnamed:
            if str(digest).encode() in text:
                connection.execute("UPDATE picture_uses SET first_entry = ? WHERE hash = ?", (number, digest))
                self._awaited.discard(digest)
            elif digest not in self._awaited:
                for table in ("pictures", "picture_uses"):
                    connection.execute(f"DELETE FROM {table} WHERE hash = ?", (digest,))
            elif undone_entry is not None:
                connection.execute("UPDATE picture_uses SET first_entry = NULL WHERE hash = ?", (digest,))

    def drop_awaited(self) -> None:
        """Drop the pictures that were added for an entry that never came."""
        if self._awaited:
            with self._database.transaction() as connection:
                campaign_format.drop_unnamed_pictures(connection)
            self._awaited.clear()

    def __contains__(self, digest: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM pictures WHERE hash = ?", digest))

    def get(self, digest: str) -> Picture | None:
        found = self._database.rows("SELECT media_type, data FROM pictures WHERE hash = ?", digest)
        if not found:
            return None
        media_type, data = found[0]
        if not data and self._database.path:  # the file is a backup
            data = shared_pictures.find(self._database.path, digest) or b""
        return Picture(media_type, data)
