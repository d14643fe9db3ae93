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
from wildtable.lab.sweep.outcomes import Outcomes
from wildtable.refusal import Refusal

_TABLES = """
CREATE TABLE IF NOT EXISTS sweep (only_row INTEGER PRIMARY KEY, seed TEXT NOT NULL, digests TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS part (cell INTEGER, number INTEGER, tally TEXT NOT NULL, PRIMARY KEY (cell, number));
"""


class Journal:
    """The outcomes of the parts that have been played. Its format is fixed: its `cell` column is a variant."""

    def __init__(self, database: sqlite3.Connection, seed: int) -> None:
        self.database = database
        self.seed = seed

    def parts(self, variant: int) -> dict[int, Outcomes]:
        rows = self.database.execute("SELECT number, tally FROM part WHERE cell = ? ORDER BY number", [variant])
        return {number: Outcomes(*json.loads(outcomes)) for number, outcomes in rows}

    def save(self, variant: int, number: int, outcomes: Outcomes) -> None:
        text = json.dumps(msgspec.structs.astuple(outcomes))
        self.database.execute("INSERT OR IGNORE INTO part VALUES (?, ?, ?)", [variant, number, text])


@contextmanager
def open_journal(path: Path, identity: dict[str, object], seed: int | None) -> Iterator[Journal]:
    """Open a new journal, or the one that the same sweep left. Without a seed, it keeps its first one."""
    digests = {part: sha256(msgspec.json.encode(data, order="sorted")).hexdigest() for part, data in identity.items()}
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.executescript(_TABLES)
            first_seed = new_seed() if seed is None else seed
            database.execute("INSERT OR IGNORE INTO sweep VALUES (1, ?, ?)", [str(first_seed), json.dumps(digests)])
            kept_seed, kept = database.execute("SELECT seed, digests FROM sweep").fetchone()
            differences = [part for part in digests if json.loads(kept).get(part) != digests[part]]
            if seed not in (None, int(kept_seed)):
                differences.append("the seed")
            if differences:
                raise Refusal(
                    f"{path.parent} holds another sweep, which differs in {listing(differences)}. It was left as it"
                    " is. Choose another folder with --out, or delete that one."
                )
            yield Journal(database, int(kept_seed))
    except sqlite3.Error:
        raise Refusal(
            f"{path}: can't keep the sweep's progress: the file is damaged or in use, or its disk is full or read-only."
        ) from None
