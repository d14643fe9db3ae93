"""A campaign's SQLite connection: one process at a time, durable commits, and every fault as a sentence.

The file uses a rollback journal, not a write-ahead log. So the one file is the whole campaign even after a crash,
opening it writes nothing, and it opens in a read-only folder.
"""

import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from wildtable.refusal import Refusal
from wildtable.store import backups, campaign_format

T = TypeVar("T")

LARGEST_RECORD = 64_000_000
"""Bytes of JSON in one setup, state, entry or setting."""

_SQLITE_HEADER = b"SQLite format 3\0"
_open_here: set[Path] = set()


class InUse(Refusal):
    """Another table has the campaign open."""


class TooNew(Refusal):
    """A later release of Wildtable wrote the campaign."""


class Damaged(Refusal):
    """The campaign can't be read. `backups.list_backups` gives what it can be restored from."""


def is_campaign(path: Path) -> bool:
    """Whether a file is, or was before it was damaged, a campaign rather than a scene."""
    # Closing any handle on a file drops this process's POSIX locks on it, so never peek into an open campaign.
    if path.resolve() in _open_here or path.suffix == backups.SUFFIX or backups.list_backups(path):
        return True
    if not os.access(path, os.R_OK) or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def pack(value: object) -> bytes:
    """Data as it is stored: JSON under zlib, whose checksum also shows up damage."""
    text = msgspec.json.encode(value)
    if len(text) > LARGEST_RECORD:
        raise Refusal(f"That is too much to save: the limit is {LARGEST_RECORD // 1_000_000} MB at a time.")
    return zlib.compress(text, 1)


class Database:
    """A locked campaign file, or one in memory if `path` is None. Threads may share it."""

    def __init__(self, path: Path | None, *, new: bool = False, upgrade: bool = True) -> None:
        self.path = path.resolve() if path else None
        self.name = str(path or "The game in memory")
        self.damaged = False
        self._lock = threading.RLock()
        self._copying = threading.Lock()  # closing waits for a copy that another thread is making
        with self.faults("opened"):
            if path:
                self._claim(path, new)
            address = f"{self.path.as_uri()}?mode=rw" if self.path else ":memory:"
            self.connection = sqlite3.connect(
                address, uri=True, isolation_level=None, timeout=0.2, check_same_thread=False
            )
            try:
                self._hold()
                if not new:
                    self._check_format(upgrade)
            except BaseException:
                self.connection.close()
                raise
        if self.path:
            _open_here.add(self.path)

    def _claim(self, path: Path, new: bool) -> None:
        if not new:
            if not path.exists() and (offer := self._backup_on_offer()):
                raise Damaged(f"{path} is gone.{offer}")
            path.stat()
        elif path.exists() and (path.stat().st_size or backups.list_backups(path)):
            raise Refusal(f"{path} is there already, and was left as it is. Play it to resume, or choose another name.")
        else:
            path.touch(mode=0o600)  # it will hold the seats' keys

    def _hold(self) -> None:
        """Take the file's lock, and keep it until closing."""
        self.connection.execute("PRAGMA trusted_schema = OFF")
        self.connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        self.connection.execute("PRAGMA synchronous = FULL")
        self.connection.execute("BEGIN EXCLUSIVE")
        self.connection.execute("ROLLBACK")

    def _check_format(self, upgrade: bool) -> None:
        version, today = campaign_format.version_of(self.connection), len(campaign_format.STEPS)
        if self.one("PRAGMA application_id")[0] != campaign_format.APPLICATION_ID or version < 1:
            raise self.damage()
        if version > today:
            raise TooNew(
                f"{self.name} comes from a newer Wildtable (format {version}; this one reads up to {today}). "
                "It was left as it is. Update Wildtable to open it."
            )
        if not campaign_format.has_its_tables(self.connection):
            raise self.damage()
        if upgrade and version < today:
            self.back_up(kept_as=f"format-{version}")
            with self.transaction():
                campaign_format.migrate(self.connection)

    def close(self) -> None:
        with self._copying, self._lock:
            self.connection.close()
            if self.path:
                _open_here.discard(self.path)

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, self.faults("read"):
            return self.connection.execute(query, values).fetchall()

    def one(self, query: str, *values: object) -> Any:
        """The row that a sound file must have."""
        found = self.rows(query, *values)
        if not found:
            raise self.damage()
        return found[0]

    def unpack(self, blob: bytes, shape: type[T]) -> T:
        try:
            inflater = zlib.decompressobj()
            text = inflater.decompress(blob, LARGEST_RECORD + 1)
            if inflater.eof:
                return msgspec.json.decode(text, type=shape)
        except (zlib.error, msgspec.DecodeError, TypeError, RecursionError) as error:
            raise self.damage() from error
        raise self.damage()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Everything written inside is on the disk when this ends, or else none of it is. Inner ones join the outer."""
        with self._lock, self.faults("saved, so nothing was changed"):
            if self.damaged:
                raise self.damage()
            if self.connection.in_transaction:
                yield self.connection
                return
            if self.path and not self.path.exists():
                raise Refusal(f"{self.name} was moved or deleted, so nothing can be saved. Put it back to go on.")
            with self.connection:
                self.connection.execute("BEGIN IMMEDIATE")
                yield self.connection

    def copy_to(self, target: Path, *, secrets: bool = True, thorough: bool = False) -> None:
        """Write a checked copy that appears whole or not at all. Commands can go on meanwhile."""
        partial = target.with_name(f".{target.name}.partial")
        with self._copying, self.faults(f"copied to {target}"):
            if target.resolve() in _open_here:
                raise Refusal(f"{target} is an open campaign, and was left as it is. Choose another name.")
            try:
                partial.unlink(missing_ok=True)
                partial.touch(mode=0o600)
                with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
                    # The disk is waited for afterwards, not while SQLite holds the campaign.
                    copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
                    self.connection.backup(copy, pages=256, sleep=0.005)
                    self.verify(copy, thorough)
                    if not secrets:
                        # Rebuilding the file also leaves out the free pages, where old secrets may linger.
                        copy.executescript("DELETE FROM secrets; VACUUM")
                with partial.open("rb+") as file:
                    os.fsync(file.fileno())
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)

    def verify(self, connection: sqlite3.Connection, thorough: bool) -> None:
        """Check the structure of this campaign or a copy of it and, if `thorough`, every record too."""
        with self.faults("read"):
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self.damage()
            if thorough:
                for (record,) in connection.execute(campaign_format.EVERY_RECORD):
                    self.unpack(record, msgspec.Raw)

    def back_up(self, kept_as: str = "") -> None:
        """Add a backup and drop the surplus ones. One that is `kept_as` something is never dropped."""
        if self.path and not self.damaged:
            with self.faults("backed up"):
                self.copy_to(backups.next_path(self.path, kept_as))
                backups.rotate(self.path)

    def damage(self) -> Damaged:
        """Stop writing to the file, and give the refusal that offers its backup."""
        self.damaged = True
        return Damaged(
            f"{self.name} is damaged, or isn't a Wildtable campaign. It was left as it is.{self._backup_on_offer()}"
        )

    def _backup_on_offer(self) -> str:
        if self.path and (saved := backups.list_backups(self.path)):
            return f' To go back to its backup of {saved[0].when}, run: wildtable backups "{self.name}" --restore 1'
        return ""

    @contextmanager
    def faults(self, failed: str) -> Iterator[None]:
        """Turn what the disk or SQLite reports into a refusal."""
        try:
            yield
        except OSError as error:
            raise Refusal(f"{self.name} could not be {failed}: {error.strerror}.") from error
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise InUse(f"{self.name} is open at another table. Close that one first.") from error
            if code in _SIGNS_OF_DAMAGE:
                raise self.damage() from error
            raise Refusal(f"{self.name} could not be {failed}: {_CAUSES.get(code, error)}.") from error


_SIGNS_OF_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT}
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder can't be reached or written to",
}
