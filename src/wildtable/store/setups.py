"""The setups in a campaign file. Most are stored as a difference from an earlier one, so an edit stores only itself.

A row is numbered for the first entry that used it, and its `base` is always an earlier row. So the rows of undone
entries can be deleted with them.
"""

import hashlib
from typing import NamedTuple, cast

from wildtable.core.plain_data import SetupData
from wildtable.store.database import Database, as_json
from wildtable.store.differences import UNCHANGED, Difference, applied, difference
from wildtable.store.records import compress

LONGEST_CHAIN = 100
"""After so many differences a setup is stored whole again, so that reading one stays quick."""
_SETUPS_CACHED = 8


class SetupRow(NamedTuple):
    number: int
    data: SetupData
    whole: int
    """The row, stored whole, that its chain of differences begins with."""
    depth: int


class Setups:
    """Reads and writes setups, and caches the last few. Their data is shared, so don't change it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cached: dict[int, SetupRow] = {}

    def read(self, number: int) -> SetupRow:
        database = self._database
        with database.lock:
            changes: list[tuple[int, Difference]] = []
            while number not in self._cached:
                base, blob = database.one("SELECT base, data FROM setups WHERE number = ?", number)
                if base is None:
                    self.cache(SetupRow(number, cast(SetupData, database.unpack(blob, dict)), number, 0))
                elif isinstance(base, int) and base < number:
                    changes.append((number, database.unpack(blob, Difference)))
                    number = base
                else:
                    raise database.damage()
            row = self.cache(self._cached[number])
            try:
                for later, change in reversed(changes):
                    row = SetupRow(later, applied(row.data, change), row.whole, row.depth + 1)
            except (LookupError, TypeError) as error:
                raise database.damage() from error
            return self.cache(row)

    def write(self, setup: SetupData, scene: int, entry: int) -> SetupRow:
        """Store a scene's setup for a new entry, unless it is there already. `cache` the row once it is saved."""
        base = self._base_for(setup, scene)
        change = difference(base.data, setup) if base else Difference(setup)
        if base and change is UNCHANGED:
            return base._replace(data=setup)
        if base is None or change.is_whole or base.depth >= LONGEST_CHAIN:
            number = self._insert(entry, None, as_json(setup))
            return SetupRow(number, setup, number, 0)
        return SetupRow(self._insert(entry, base.number, as_json(change)), setup, base.whole, base.depth + 1)

    def _base_for(self, setup: SetupData, scene: int) -> SetupRow | None:
        """Return the scene's last setup or, for a new scene, a whole one that has the same game's content."""
        rows = self._database.rows
        for (number,) in rows("SELECT setup FROM states WHERE scene = ? ORDER BY number DESC LIMIT 1", scene):
            return self.read(number)
        for (number,) in rows("SELECT number FROM setups WHERE base IS NULL ORDER BY number DESC LIMIT 1"):
            if (whole := self.read(number)).data.get("system") == setup.get("system"):
                return whole
        return None

    def _insert(self, entry: int, base: int | None, text: bytes) -> int:
        digest = hashlib.sha256(text if base is None else b"%d %b" % (base, text)).hexdigest()
        for (number,) in self._database.rows("SELECT number FROM setups WHERE hash = ?", digest):
            return int(number)
        self._database.connection.execute(
            "INSERT INTO setups VALUES (?, ?, ?, ?)", (entry, digest, compress(text), base)
        )
        return entry

    def cache(self, row: SetupRow) -> SetupRow:
        with self._database.lock:
            self._cached.pop(row.number, None)
            self._cached[row.number] = row
            if len(self._cached) > _SETUPS_CACHED:
                del self._cached[next(iter(self._cached))]
        return row

    def forget_from(self, entry: int) -> None:
        """Take the rows of that entry and later ones out of the cache."""
        with self._database.lock:
            self._cached = {number: row for number, row in self._cached.items() if number < entry}
