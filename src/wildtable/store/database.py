"""A campaign's SQLite connection: one process at a time, durable commits, and every error as a refusal.

The file uses a rollback journal, not a write-ahead log. So the one file is the whole campaign even after a crash,
opening one of today's format writes nothing, and it opens in a read-only folder.
"""

import errno
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from wildtable.refusal import Refusal
from wildtable.store import backups, campaign_format, present_keys, shared_pictures
from wildtable.store.disk_faults import disk_fault
from wildtable.store.records import LARGEST_RECORD, compress, decompress
from wildtable.store.whole_files import writing_whole

T = TypeVar("T")

_SQLITE_HEADER = b"SQLite format 3\0"
_REVISION = "SELECT revision FROM head"
_NOT_SAVED = "saved, so nothing was changed"
_open_in_this_process: set[Path] = set()


class InUse(Refusal):
    """Another table has the campaign open."""


class TooNew(Refusal):
    """A later release of Wildtable wrote the campaign."""


class Damaged(Refusal):
    """The campaign can't be read. `backups.list_backups` gives what it can be restored from."""


class ReadOnly(Refusal):
    """The campaign, or its folder, can't be written to."""


class RolledBack(Refusal):
    """What a `Database.one_commit` block wrote was not saved, so whatever was kept of it in memory is untrue."""


class _OneCommit:
    """A `Database.one_commit` block that is under way."""

    def __init__(self, database: "Database") -> None:
        self.database: Database | None = database
        """It is None once the block has ended, since a task that was started inside may outlive it."""
        self.failure = ""


_current_commit: ContextVar[_OneCommit | None] = ContextVar("current_commit", default=None)


def is_campaign(path: Path) -> bool:
    """Return whether a file is, or was before it was damaged, a campaign rather than a scene."""
    # Closing any handle on a file drops this process's POSIX locks on it, so never peek into an open campaign.
    if path.resolve() in _open_in_this_process or path.suffix == backups.SUFFIX or backups.list_backups(path):
        return True
    if not os.access(path, os.R_OK) or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def as_json(value: object) -> bytes:
    """Return a record's JSON, or refuse a record that is too large."""
    text = msgspec.json.encode(value)
    if len(text) > LARGEST_RECORD:
        raise Refusal(f"That is too much to save: the limit is {LARGEST_RECORD // 1_000_000} MB at a time.")
    return text


def pack(value: object) -> bytes:
    """Return a value as it is stored, as compressed JSON."""
    return compress(as_json(value))


class _FileState(NamedTuple):
    """What the file system says of a file. It stays the same until somebody writes to the file or replaces it."""

    identity: tuple[int, int]
    size: int
    written: int


def _state_of(path: Path) -> _FileState | None:
    with suppress(FileNotFoundError):
        found = path.stat()
        return _FileState((found.st_dev, found.st_ino), found.st_size, found.st_mtime_ns)
    return None


class Database:
    """A locked campaign file, or one in memory if `path` is None. Threads may share it.

    A file of an older format is backed up and migrated as it is opened, unless `upgrade` is false.
    """

    def __init__(self, path: Path | None, *, new: bool = False, upgrade: bool = True) -> None:
        self.path = path.resolve() if path else None
        self.name = str(path or "The game in memory")
        self.damaged = False
        self.lock = threading.RLock()
        self._closed = False
        self._revision = 0  # a random number that each commit stores, by which a true copy of the file is known
        self._rescued: int | None = None  # the revision that was backed up on finding the file gone or replaced
        self._writing = False  # whether a `transaction` block is under way
        self._uncommitted: set[_OneCommit] = set()
        self.copying = threading.RLock()
        """It is held while a copy is made or the backups change. Whoever needs `lock` too takes that first."""
        self._read_only_original: sqlite3.Connection | None = None  # holds the file's lock while a copy is in use
        with self.refusing_on_error("opened"):
            if path:
                self._prepare_file(path, new)
            self.connection = self._connect(new)
            try:
                self._file = self.path and _state_of(self.path)
                if not new:
                    self._check_format(upgrade)
            except BaseException:
                self._disconnect()
                raise
        if self.path:
            _open_in_this_process.add(self.path)

    def _prepare_file(self, path: Path, new: bool) -> None:
        """Create the file if it is to be `new`, or else check that it exists."""
        if not new:
            if not path.exists() and (advice := self._how_to_restore()):
                raise Damaged(f"{path} is gone.{advice}")
            path.stat()
        elif path.exists() and (path.stat().st_size or backups.list_backups(path)):
            raise Refusal(f"{path} is there already, and was left as it is. Play it to resume, or choose another name.")
        else:
            path.touch(mode=0o600)  # it will hold the seats' keys

    def _connect(self, new: bool = False) -> sqlite3.Connection:
        """Connect to the file and take its lock, which is kept until closing."""
        address = f"{self.path.as_uri()}?mode=rw" if self.path else ":memory:"
        connection = sqlite3.connect(address, uri=True, isolation_level=None, timeout=0.2, check_same_thread=False)
        try:
            if new:
                connection.execute("PRAGMA auto_vacuum = FULL")  # so a dropped picture gives its room back
            connection.executescript(
                "PRAGMA trusted_schema = OFF; PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL;"
                "BEGIN EXCLUSIVE; ROLLBACK"
            )
        except BaseException:
            connection.close()
            raise
        return connection

    def _check_format(self, upgrade: bool) -> None:
        version, today = campaign_format.version_of(self.connection), len(campaign_format.STEPS)
        if not campaign_format.is_wildtable_file(self.connection):
            raise self.damage()
        if version > today:
            raise TooNew(
                f"{self.name} comes from a newer Wildtable (format {version}; this one reads up to {today}). "
                "It was left as it is. Update Wildtable to open it."
            )
        if not campaign_format.has_expected_tables(self.connection):
            raise self.damage()
        if version == today:
            (self._revision,) = self.one(_REVISION)
        elif upgrade:
            try:
                self._migrate_file(version)
            except ReadOnly:
                self._migrate_temporary_copy()

    def _migrate_file(self, version: int) -> None:
        backup = self.back_up(kept_as=f"format-{version}", whole=True)  # as the release that wrote it can open it
        with self.transaction():
            try:
                campaign_format.migrate(self.connection)
            except BaseException:
                if backup:  # the file stays as it was, and such backups are never dropped, so they would pile up
                    backup.unlink()
                raise

    def _migrate_temporary_copy(self) -> None:
        """Read from a migrated copy of a file that can't be written to. The copy refuses changes as the file would."""
        copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self._read_only_original, self.connection = self.connection, copy
        self._read_only_original.backup(copy)
        campaign_format.migrate_copy(copy)
        copy.execute("PRAGMA query_only = ON")

    def _disconnect(self) -> None:
        self.connection.close()
        if self._read_only_original:
            self._read_only_original.close()

    def close(self) -> None:
        self.commit_waiting()
        with self.lock, self.copying:
            self._closed = True
            self._disconnect()
            if self.path:
                _open_in_this_process.discard(self.path)

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.lock, self.refusing_on_error("read"):
            return self.connection.execute(query, values).fetchall()

    def one(self, query: str, *values: object) -> Any:
        """Return the first row of a query. If there is none, the file is damaged."""
        found = self.rows(query, *values)
        if not found:
            raise self.damage()
        return found[0]

    def unpack(self, blob: bytes, shape: type[T]) -> T:
        """Return the value that `pack` stored. If it can't be read as that shape, the file is damaged."""
        text = decompress(blob)
        if text is None:
            raise self.damage()
        try:
            return msgspec.json.decode(text, type=shape)
        except (msgspec.DecodeError, RecursionError) as error:
            raise self.damage() from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Everything written inside is on the disk when this ends, or else none of it is. Inner ones join the outer.

        Inside `one_commit`, it reaches the disk only when that block ends.
        """
        with self.lock:
            if self._writing:
                with self.refusing_on_error(_NOT_SAVED):
                    yield self.connection
                return
            with self._writing_or_rolling_back():
                if self.damaged:
                    raise self.damage()
                if not self.connection.in_transaction:
                    self._begin()
                yield self.connection
                if (block := _current_commit.get()) and block.database is self:
                    self._uncommitted.add(block)
                else:
                    self._commit()

    @contextmanager
    def one_commit(self) -> Iterator[None]:
        """Commit together all that this task writes inside, even if it then raises. If that fails, raise `RolledBack`.

        The task may wait meanwhile. If it has written by then, another task's commit takes its writes along.
        """
        block = _OneCommit(self)
        outer = _current_commit.set(block)
        try:
            yield
        finally:
            _current_commit.reset(outer)
            block.database = None
            if block in self._uncommitted:
                self.commit_waiting()
            if block.failure:
                raise RolledBack(block.failure)

    def commit_waiting(self) -> None:
        """Commit what `one_commit` blocks have written so far. If that fails, it is those blocks that raise."""
        with self.lock, suppress(Refusal):
            if self._uncommitted:
                with self._writing_or_rolling_back():
                    self._commit()

    def _begin(self) -> None:
        if self.path:
            self._follow_file(self.path)
        self.connection.execute("BEGIN IMMEDIATE")

    def _commit(self) -> None:
        revision = int.from_bytes(os.urandom(7))
        self.connection.execute("UPDATE head SET revision = ?", (revision,))
        self.connection.execute("COMMIT")
        self._uncommitted.clear()
        self._revision = revision
        if self.path and self._is_connected_to(written := _state_of(self.path)):
            self._file = written

    # Another program, such as a sync tool, may move, replace or overwrite the file while it is open.

    def _is_connected_to(self, file: _FileState | None) -> bool:
        return bool(file and self._file and file.identity == self._file.identity)

    def has_lost_its_file(self) -> bool:
        """Return whether the path leads neither to the file as the last commit left it, nor to a true copy of that."""
        with self.lock:
            if not self.path or self.connection.in_transaction or _state_of(self.path) == self._file:
                return False
            return backups.peek(self.path, _REVISION) != [(self._revision,)]

    def _follow_file(self, path: Path) -> None:
        """See that the next commit goes to the file at the campaign's path, or refuse."""
        found = _state_of(path)
        if found == self._file:
            return
        if self.has_lost_its_file():
            raise Refusal(self._explain_loss(found))
        if not self._is_connected_to(found):
            with self.copying:
                replaced, self.connection = self.connection, self._connect()
                replaced.close()
        self._file = found

    def _explain_loss(self, found: _FileState | None) -> str:
        """Back up what was played, if it can still be read, and return the sentence that refuses to save more."""
        with suppress(Refusal):
            if self._rescued != self._revision and self.back_up(kept_as="rescued"):
                self._rescued = self._revision
        if found:
            what = "was replaced by a different file, so nothing can be saved. Open it again to go on from that file."
        else:
            what = "was moved or deleted, so nothing can be saved. Put it back to go on."
        rescued = " The game as it stands is in the backup marked “rescued”." if self._rescued == self._revision else ""
        return f"{self.name} {what}{rescued}"

    @contextmanager
    def _writing_or_rolling_back(self) -> Iterator[None]:
        self._writing = True
        try:
            with self.refusing_on_error(_NOT_SAVED):
                yield
        except BaseException as error:
            while self._uncommitted:
                cause = str(error) if isinstance(error, Refusal) else f"{self.name} could not be {_NOT_SAVED}."
                self._uncommitted.pop().failure = cause
            with self.refusing_on_error(_NOT_SAVED):
                self.connection.rollback()
            raise
        finally:
            self._writing = False

    @contextmanager
    def copying_to(self, target: Path) -> Iterator[sqlite3.Connection]:
        """Give a checked copy to finish. It appears at `target` whole or not at all. Commands can go on meanwhile."""
        with self.copying, self.refusing_on_error(f"copied to {target}"):
            if target.resolve() in _open_in_this_process:
                raise Refusal(f"{target} is an open campaign, and was left as it is. Choose another name.")
            with writing_whole(target) as partial, closing(sqlite3.connect(partial, isolation_level=None)) as copy:
                # The disk is waited for afterwards, not while SQLite holds the campaign.
                copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF")
                self.connection.backup(copy, pages=256, sleep=0.005)
                self.verify(copy, thorough=False)
                yield copy
                if campaign_format.version_of(copy) == len(campaign_format.STEPS):
                    copy.execute("UPDATE head SET revision = random()")  # it is no true copy

    def verify(self, connection: sqlite3.Connection, thorough: bool) -> None:
        """Check the structure of this campaign or a copy of it and, if `thorough`, every record too."""
        with self.refusing_on_error("read"):
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self.damage()
            if thorough:
                self.verify_records(connection)

    def verify_records(self, connection: sqlite3.Connection) -> None:
        for (record,) in connection.execute(campaign_format.EVERY_RECORD):
            self.unpack(record, msgspec.Raw)

    def back_up(self, kept_as: str = "", *, whole: bool = False) -> Path | None:
        """Add a backup, drop the surplus ones, and return its path. One that is `kept_as` something is never dropped.

        Its pictures go into the store that the backups share, unless it is to be `whole`. A campaign that is in memory,
        damaged or overwritten is not backed up.
        """
        if not self.path or self.damaged:
            return None
        with self.refusing_on_error("backed up"):
            with self.lock:
                if self._is_connected_to(_state_of(self.path)) and self.has_lost_its_file():
                    return None
                backups.folder_of(self.path).mkdir(mode=0o700, exist_ok=True)
                present_keys.save(self.connection, self.path)
            with self.copying:
                backup = backups.next_path(self.path, kept_as)
                with self.copying_to(backup) as copy:
                    if not whole:
                        campaign_format.drop_unnamed_pictures(copy)
                        shared_pictures.move_out(copy, self.path)
                        copy.execute("VACUUM")
                backups.rotate(self.path)
                shared_pictures.drop_unnamed(self.path)
        return backup

    def damage(self) -> Damaged:
        """Stop writing to the file, and return the refusal to raise, which offers its newest backup."""
        self.damaged = True
        return Damaged(
            f"{self.name} is damaged, or isn't a Wildtable campaign. It was left as it is.{self._how_to_restore()}"
        )

    def _how_to_restore(self) -> str:
        if self.path and (saved := backups.list_backups(self.path)):
            return f' To go back to its backup of {saved[0].when}, run: wildtable backups "{self.name}" --restore 1'
        return ""

    @contextmanager
    def refusing_on_error(self, failed: str) -> Iterator[None]:
        """Turn an error of the disk or SQLite into a refusal, which says that the campaign could not be `failed`."""
        try:
            yield
        except OSError as error:
            kind = ReadOnly if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS) else Refusal
            raise kind(f"{self.name} could not be {failed}: {disk_fault(error)}.") from error
        except sqlite3.ProgrammingError as error:
            if self._closed:
                raise Refusal(f"{self.name} could not be {failed}: it has been closed.") from error
            raise
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise InUse(f"{self.name} is open at another table. Close that one first.") from error
            if code in _SIGNS_OF_DAMAGE:
                raise self.damage() from error
            kind = ReadOnly if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) else Refusal
            cause = _CAUSES.get(code, f"its database failed, with code {code}")
            raise kind(f"{self.name} could not be {failed}: {cause}.") from error


_SIGNS_OF_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT}
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder can't be reached or written to",
}
