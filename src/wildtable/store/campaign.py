"""The campaign file: one history of entries over many scenes, and a cursor that undo and redo move.

Each entry is stored with the state after it, so nothing is ever replayed. The present is the last `SceneIndex`,
and each scene's last state, at or before the cursor. SQLite finds either at once, however long the history is.
"""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, cast

import msgspec

from wildtable.core.log_lines import LogLine
from wildtable.core.plain_data import CheckReport, SetupData, StateData
from wildtable.refusal import Refusal
from wildtable.store import backups, campaign_format, present_keys
from wildtable.store.attachments import JsonStore, Pictures
from wildtable.store.campaign_errors import DiskRefusal
from wildtable.store.database import Database, pack
from wildtable.store.homebrew import Homebrew
from wildtable.store.replies import Replies
from wildtable.store.setups import Setups
from wildtable.store.thrown_die import ThrownDie

SECONDS_BETWEEN_BACKUPS = 15 * 60
DESIGNER = "designer"

EntryKind = Literal["command", "edit", "note", "scene"]


class Entry(msgspec.Struct, kw_only=True, omit_defaults=True):
    """One step of the history."""

    number: int
    """Its place in the history, from 0. After an undo, a new entry takes the same number."""
    serial: int
    """Unique in the campaign. Unlike `number`, it is not used again after an undo."""
    time: float
    kind: EntryKind
    text: str
    seat: str
    scene: int
    verb: str = ""
    """The verb of a command that is not a creature's deed, such as "end" or "start"."""
    log: list[LogLine] = []
    check: CheckReport | None = None
    dice: list[ThrownDie] | None = None
    extra: Any = None
    """Whatever `Table.annotate` returned, as plain JSON. The server keeps here what the players were told."""
    tags: list[str] = []
    """The words under which it is indexed when it is stored. `entry_tags.py` finds entries by them."""


class SceneIndex(msgspec.Struct, frozen=True, omit_defaults=True):
    """The scenes' names by their ids, which is open, and the homebrew for the scenes of each game."""

    names: dict[int, str]
    open: int
    homebrew: dict[str, Homebrew] = msgspec.field(default_factory=dict)
    left_behind: dict[str, int] = msgspec.field(default_factory=dict)
    """The scene where each hero was left behind. Other scenes may hold older copies of it."""
    deleted: dict[int, str] = msgspec.field(default_factory=dict)
    """The names of the deleted scenes by their ids, in the order of their deletion."""


class StoredScene(NamedTuple):
    """A scene as plain data. The setup is large and seldom changes; the state is small and always does."""

    setup: SetupData
    state: StateData


class Campaign:
    """An open campaign. Make one with `create` or `open`; while it is open, no other table can open the file."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.settings = JsonStore(database, "settings", lambda _: self._after_change())
        self.secrets = JsonStore(database, "secrets", self._after_secret_change)
        self.pictures = Pictures(database, self._present_records)
        self.replies = Replies(database)
        self.backup_failure = ""
        """Why the latest backup could not be made, or "" if it was."""
        self.cursor = -1
        """The number of the present entry."""
        self.end = -1
        """The number of the last entry. It is past the cursor while there is something to redo."""
        self.entries_made = 0
        """How many entries were ever made, undone ones included."""
        self._setups = Setups(database)
        self._needs_backup = False
        self._backup: threading.Thread | None = None
        self._backup_due = 0.0

    @classmethod
    def create(cls, path: Path | None, name: str, scene: StoredScene, seed: int | None = None) -> Self:
        """Begin a campaign with one scene, in memory if `path` is None. An existing file is refused."""
        campaign = cls(Database(path, new=True))
        campaign._backup_due = time.time() + SECONDS_BETWEEN_BACKUPS
        try:
            with campaign.database.transaction() as connection:
                campaign_format.migrate(connection)
                campaign.secrets["seed"] = new_seed() if seed is None else str(seed)
                first = campaign.new_entry("scene", f"The campaign begins with {name}", DESIGNER, 0)
                campaign.append(first, scene, SceneIndex({0: name}, 0))
        except BaseException:
            campaign.database.close()
            raise
        return campaign

    @classmethod
    def open(cls, path: Path) -> Self:
        """Open a campaign file. If it can't be played, raise `InUse`, `TooNew` or `Damaged`, and leave it untouched."""
        database = Database(path)
        campaign = cls(database)
        try:
            campaign.reload()
        except BaseException:
            database.close()
            raise
        if saved := backups.list_backups(path):
            campaign._backup_due = saved[0].made.timestamp() + SECONDS_BETWEEN_BACKUPS
        return campaign

    def reload(self) -> None:
        """Find the present in the file, forgetting any change that was rolled back."""
        head = self.database.one("SELECT cursor, done, (SELECT max(number) FROM entries) FROM head")
        if not all(isinstance(number, int) for number in head):
            raise self.database.damage()
        self.cursor, self.entries_made, self.end = head
        self._setups.forget_from(0)
        self.entry(self.cursor)

    def close(self, *, back_up: bool = True) -> None:
        """Close the file, first making a backup if anything changed since the last."""
        try:
            self.database.commit_waiting()
            self.wait_for_backup()
            if self._needs_backup and back_up:
                self._needs_backup = False
                self._back_up_or_warn()
            with suppress(Refusal):
                self.pictures.drop_awaited()
        finally:
            self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path | None:
        return self.database.path

    def entry(self, number: int) -> Entry:
        return self.database.unpack(self.database.one("SELECT data FROM entries WHERE number = ?", number)[0], Entry)

    def entries(self, before: int | None = None, limit: int = 50) -> list[Entry]:
        """Return a page of the history, oldest first. It ends at the cursor, or just `before` an entry's number."""
        last = self.cursor if before is None else min(before - 1, self.cursor)
        query = "SELECT data FROM entries WHERE number <= ? ORDER BY number DESC LIMIT ?"
        return [self.database.unpack(data, Entry) for (data,) in reversed(self.database.rows(query, last, limit))]

    def scene_index(self, at: int) -> SceneIndex:
        """Return the scene index as entry `at` left it."""
        query = "SELECT data FROM scene_indexes WHERE number <= ? ORDER BY number DESC LIMIT 1"
        return self.database.unpack(self.database.one(query, at)[0], SceneIndex)

    def last_change(self, scene: int, at: int) -> int:
        """Return the number of the last entry, up to entry `at`, that changed a scene."""
        query = "SELECT number FROM states WHERE scene = ? AND number <= ? ORDER BY number DESC LIMIT 1"
        return int(self.database.one(query, scene, at)[0])

    def stored_scene(self, scene: int, at: int) -> StoredScene:
        """Return a scene as entry `at` left it. Its setup is shared while it stays the same, so don't change it."""
        row, state = self.database.one("SELECT setup, data FROM states WHERE number = ?", self.last_change(scene, at))
        return StoredScene(self._setups.read(row).data, cast(StateData, self.database.unpack(state, dict)))

    def _present_records(self) -> object:
        entry = self.entry(self.cursor)
        return entry, self.scene_index(self.cursor), self.stored_scene(entry.scene, self.cursor)

    def new_entry(self, kind: EntryKind, text: str, seat: str, scene: int) -> Entry:
        """Return the next entry, to fill in and `append`."""
        return Entry(
            number=self.cursor + 1,
            serial=self.entries_made,
            time=time.time(),
            kind=kind,
            text=text,
            seat=seat,
            scene=scene,
        )

    def append(self, entry: Entry, scene: StoredScene | None = None, scene_index: SceneIndex | None = None) -> None:
        """Store an entry with what it changed, in place of anything undone. It is on the disk when this returns."""
        number, setup = entry.number, None
        with self.database.transaction() as connection:
            if number <= self.end:
                for table in ("entries", "scene_indexes", "setups", "states", "entry_tags"):
                    connection.execute(f"DELETE FROM {table} WHERE number >= ?", (number,))
                self._setups.forget_from(number)
            connection.execute("INSERT INTO entries VALUES (?, ?)", (number, pack(entry)))
            connection.executemany("INSERT INTO entry_tags VALUES (?, ?)", [(tag, number) for tag in entry.tags])
            if scene_index:
                connection.execute("INSERT INTO scene_indexes VALUES (?, ?)", (number, pack(scene_index)))
            if scene:
                setup = self._setups.write(scene.setup, entry.scene, number)
                row = number, entry.scene, setup.number, pack(scene.state)
                connection.execute("INSERT INTO states VALUES (?, ?, ?, ?)", row)
            self.pictures.follow_entry(number, [entry, scene_index, scene])
            connection.execute("UPDATE head SET cursor = ?, done = ?", (number, entry.serial + 1))
        self.cursor = self.end = number
        self.entries_made = entry.serial + 1
        if setup:
            self._setups.cache(setup)
        self._after_change()

    def move_to(self, number: int) -> None:
        """Undo or redo, by moving the cursor to any entry from 0 to `end`."""
        if not 0 <= number <= self.end:
            raise ValueError(f"There is no entry {number}")
        with self.database.transaction() as connection:
            connection.execute("UPDATE head SET cursor = ?", (number,))
        self.cursor = number
        self._after_change()

    def back_up(self) -> None:
        """Make a backup now, and wait for it. Another thread may do this while play goes on."""
        try:
            self.database.back_up()
        except Refusal as refusal:
            why = f"{refusal.cause.capitalize()}." if isinstance(refusal, DiskRefusal) else refusal
            self.backup_failure = f"The last backup failed. {why}"
            raise
        self.backup_failure = ""

    def wait_for_backup(self) -> None:
        """Wait for any backup that is being made in the background."""
        if self._backup:
            self._backup.join()

    def _after_secret_change(self, key: str) -> None:
        if self.path and key in present_keys.SECRETS:
            with self.database.lock, self.database.refusing_on_error("read"):
                present_keys.save(self.database.connection, self.path)
        self._after_change()

    def _after_change(self) -> None:
        """Now and then, back up in the background, so that no command waits for the whole file to be copied."""
        self._needs_backup = self.path is not None
        wait = self._backup_due - time.time()
        is_due = not 0 < wait <= SECONDS_BETWEEN_BACKUPS  # a longer wait means that the clock was set back
        if self._needs_backup and is_due and not (self._backup and self._backup.is_alive()):
            self._needs_backup = False
            self._backup_due = time.time() + SECONDS_BETWEEN_BACKUPS
            self._backup = threading.Thread(target=self._back_up_or_warn, name="backup")
            self._backup.start()

    def _back_up_or_warn(self) -> None:
        try:
            self.back_up()
        except Refusal as refusal:
            import logging  # slow to import, and seldom needed

            logging.getLogger("wildtable").warning("%s", refusal)
            self._needs_backup = True


def new_seed() -> str:
    """Return a random seed for a campaign's dice."""
    return os.urandom(16).hex()
