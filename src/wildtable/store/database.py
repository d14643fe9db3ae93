"""A campaign's SQLite connection: one process at a time, durable commits, and every error as a refusal.

The file uses a rollback journal, not a write-ahead log. So the one file is the whole campaign even after a crash,
opening one of today's format writes nothing, and it opens in a read-only folder.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from wildtable.refusal import Refusal
from wildtable.store import backups, campaign_format, present_keys, shared_pictures
from wildtable.store.campaign_errors import Damaged, ReadOnly, RolledBack, TooNew, refusal_for
from wildtable.store.opened_file import REVISION, OpenedFile
from wildtable.store.records import LARGEST_RECORD, compress, decompress
from wildtable.store.whole_files import writing_whole

T = TypeVar("T")

_SQLITE_HEADER = b"SQLite format 3\0"
_NOT_SAVED = "saved, so nothing was changed"
_open_in_this_process: set[Path] = set()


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
                self._file = OpenedFile(self.path) if self.path else None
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
        if version == today and self._file:
            (self._file.revision,) = self.one(REVISION)
        elif version < today and upgrade:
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
        if self._file and not self._file.is_untouched():
            self._follow_file(self._file)
        self.connection.execute("BEGIN IMMEDIATE")

    def _commit(self) -> None:
        revision = int.from_bytes(os.urandom(7))
        self.connection.execute("UPDATE head SET revision = ?", (revision,))
        self.connection.execute("COMMIT")
        self._uncommitted.clear()
        if self._file:
            self._file.note_commit(revision)

    def has_lost_its_file(self) -> bool:
        """Return whether another program has removed the file, or put anything but a true copy in its place."""
        with self.lock:
            return bool(self._file and not self.connection.in_transaction and self._file.is_lost())

    def _follow_file(self, file: OpenedFile) -> None:
        """See that the next commit goes to the file that is at the campaign's path now, or refuse."""
        found = OpenedFile(file.path, file.revision)
        if file.is_lost():
            raise Refusal(self._rescue(file))
        if not file.is_in_place():
            with self.copying:
                replaced, self.connection = self.connection, self._connect()
                replaced.close()
        self._file = found

    def _rescue(self, file: OpenedFile) -> str:
        """Back up what was played, if it can still be read, and return the sentence that refuses to save more."""
        with suppress(Refusal):
            if self._rescued != file.revision and self.back_up(kept_as="rescued"):
                self._rescued = file.revision
        if file.path.exists():
            what = "was replaced by a different file, so nothing can be saved. Open it again to go on from that file."
        else:
            what = "was moved or deleted, so nothing can be saved. Put it back to go on."
        rescued = " The game as it stands is in the backup marked “rescued”." if self._rescued == file.revision else ""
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
                if self._file and self._file.is_in_place() and self.has_lost_its_file():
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
        except sqlite3.ProgrammingError as error:
            if self._closed:
                raise Refusal(f"{self.name} could not be {failed}: it has been closed.") from error
            raise
        except (OSError, sqlite3.DatabaseError) as error:
            raise refusal_for(error, self.name, failed) or self.damage() from error
