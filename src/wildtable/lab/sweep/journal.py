"""The file in which a sweep keeps each part as it comes in, so that it can go on after an interruption."""

# Not compiled: it only waits for the disk.

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

import msgspec

from wildtable.core.errors import listing
from wildtable.lab.job import new_seed
from wildtable.lab.sweep.tally import Tally
from wildtable.refusal import Refusal

_TABLES = """
CREATE TABLE IF NOT EXISTS sweep (only_row INTEGER PRIMARY KEY, seed TEXT NOT NULL, digests TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS part (cell INTEGER, number INTEGER, tally TEXT NOT NULL, PRIMARY KEY (cell, number));
"""


class Journal:
    def __init__(self, database: sqlite3.Connection, seed: int) -> None:
        self.database = database
        self.seed = seed

    def parts(self, cell: int) -> dict[int, Tally]:
        rows = self.database.execute("SELECT number, tally FROM part WHERE cell = ? ORDER BY number", [cell])
        return {number: Tally(*json.loads(tally)) for number, tally in rows}

    def keep(self, cell: int, number: int, tally: Tally) -> None:
        text = json.dumps(msgspec.structs.astuple(tally))
        self.database.execute("INSERT OR IGNORE INTO part VALUES (?, ?, ?)", [cell, number, text])


@contextmanager
def open_journal(path: Path, identity: dict[str, object], seed: int | None) -> Iterator[Journal]:
    """A new one, or the one that the same sweep left. Without a seed, it goes on with the one that it began with."""
    digests = {part: sha256(msgspec.json.encode(data, order="sorted")).hexdigest() for part, data in identity.items()}
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.executescript(_TABLES)
            first_seed = new_seed() if seed is None else seed
            database.execute("INSERT OR IGNORE INTO sweep VALUES (1, ?, ?)", [str(first_seed), json.dumps(digests)])
            kept_seed, kept = database.execute("SELECT seed, digests FROM sweep").fetchone()
            differences = [part for part in digests if json.loads(kept).get(part) != digests[part]]
            if differences := differences + ["the seed"] * (seed not in (None, int(kept_seed))):
                raise Refusal(
                    f"{path.parent} holds another sweep, which differs in {listing(differences)}. It was left as it"
                    " is. Choose another folder with --out, or delete that one."
                )
            yield Journal(database, int(kept_seed))
    except sqlite3.Error as error:
        raise Refusal(f"{path}: can't keep the sweep's progress: {error}.") from None
