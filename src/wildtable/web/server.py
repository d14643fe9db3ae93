"""The data folder: its campaigns, the one that is open, and the Designer's key."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from wildtable.core.game import Game
from wildtable.multiplayer.room import Room
from wildtable.multiplayer.seats import Seat, new_key, same_key
from wildtable.refusal import Refusal
from wildtable.store import backups
from wildtable.store.campaign import DESIGNER
from wildtable.store.database import Damaged, InUse
from wildtable.store.transfer import restore_backup
from wildtable.table import Table
from wildtable.web.rate_limit import RateLimit
from wildtable.web.streams import Streams

LONGEST_NAME = 60


class Memory(msgspec.Struct):
    """What the table remembers from one run to the next."""

    key: str = msgspec.field(default_factory=new_key)
    campaign: str = ""
    port: int = 0


class Server:
    """One campaign is open at a time. Use it from the event loop only."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.room: Room | None = None
        self.trouble: dict[str, Any] | None = None
        """Why the campaign that was last asked for wouldn't open."""
        self.streams = Streams()
        self.rate_limit = RateLimit()
        self.public_url = ""
        self.host_name = ""
        self.reach: Callable[[bool], list[str]] = lambda wanted: []
        """Starts or stops listening for phones, and gives the addresses at which they can find the table."""
        (folder / "campaigns").mkdir(mode=0o700, parents=True, exist_ok=True)
        self._memory_file = folder / "table.json"
        try:
            self.memory = msgspec.json.decode(self._memory_file.read_bytes(), type=Memory)
        except (FileNotFoundError, ValueError):
            self.memory = Memory()
            self._write_memory()

    @contextmanager
    def sole_use(self) -> Iterator[None]:
        """Keep other servers out of the folder. SQLite's lock works on every system, and ends with its process."""
        with closing(sqlite3.connect(":memory:", timeout=0, isolation_level=None)) as lock:
            try:
                lock.execute("ATTACH ? AS folder", [str(self.folder / "table.lock")])
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:  # a folder that can't be written to needs no lock
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise InUse(f"Another table is using {self.folder}.") from None
            yield

    def remember(self) -> None:
        """A full disk may cost the last campaign's name or port, and is no reason not to open one."""
        with suppress(OSError):
            self._write_memory()

    def _write_memory(self) -> None:
        partial = self._memory_file.with_suffix(".partial")
        partial.touch(mode=0o600)
        partial.write_bytes(msgspec.json.encode(self.memory))
        partial.replace(self._memory_file)

    def seat_for(self, keys: list[str]) -> Seat | None:
        if any(same_key(self.memory.key, key) for key in keys):
            return self.room.seats.designer if self.room else Seat(DESIGNER, "Designer", "designer")
        return self.room.seats.opened_by(keys) if self.room else None

    def changed(self) -> None:
        """Show every seat whatever is new for it."""
        if self.room:
            self.room.settle()
        self.streams.wake()

    def addresses(self) -> list[str]:
        """Where players can find the table. It listens for them only while some are invited or seated."""
        seats = self.room.seats if self.room else None
        local = self.reach(bool(seats and (seats.guest.key or seats.players)))
        return [self.public_url] if self.public_url else local

    # Campaigns

    def campaigns(self) -> list[dict[str, Any]]:
        """The last played first."""
        played = sorted(((path.stat().st_mtime, path.stem) for path in self._files()), reverse=True)
        return [
            {
                "id": name,
                "name": name,
                "played": f"{datetime.fromtimestamp(when):%Y-%m-%d %H:%M}",
                "open": self.room is not None and self.room.name == name,
            }
            for when, name in played
        ]

    def _files(self) -> list[Path]:
        return [path for path in (self.folder / "campaigns").glob(f"*{backups.SUFFIX}") if path.is_file()]

    def _path(self, id: str) -> Path:
        for path in self._files():
            if path.stem == id:
                return path
        raise Refusal(f"There is no campaign called “{id}” in {self.folder / 'campaigns'}.")

    def new_path(self, name: str) -> Path:
        """A free file for a campaign, named as nearly as every system allows."""
        stem = " ".join(re.sub(r"[^\w ',&!()-]", " ", name).split())[:LONGEST_NAME].strip() or "Campaign"
        taken = {path.name.casefold().removesuffix(".backups") for path in (self.folder / "campaigns").iterdir()}
        free, number = stem, 1
        while f"{free}{backups.SUFFIX}".casefold() in taken:
            number += 1
            free = f"{stem} {number}"
        return self.folder / "campaigns" / f"{free}{backups.SUFFIX}"

    def begin(self, game: Game, name: str = "", seed: int | None = None) -> None:
        title = game.setup.data["title"] or "First scene"
        path = self.new_path(name or game.setup.data["title"] or game.setup.book.title)
        self._take_up(Table.begin(game, title, seed=seed, save=path), path.stem)

    def open(self, id: str) -> None:
        """If it won't open, the campaign in play stays, and `trouble` says why."""
        if self.room and self.room.name == id:
            return
        path = self._path(id)
        try:
            self._take_up(Table.open(path), id)
        except Refusal as refusal:
            saved = backups.list_backups(path) if isinstance(refusal, Damaged) else []
            error = f"{id} is damaged. It was left as it is." if saved else str(refusal)
            self.trouble = {"id": id, "error": error, "backup": saved[0].when if saved else None}
            raise

    def restore(self, id: str) -> None:
        """Put a campaign's newest backup in its place, and open it."""
        path = self._path(id)
        saved = backups.list_backups(path)
        if not saved:
            raise Refusal(f"{id} has no backup.")
        if self.room and self.room.name == id:
            self.close()
        restore_backup(path, saved[0])
        self.open(id)

    def resume(self) -> None:
        if any(path.stem == self.memory.campaign for path in self._files()):
            self.open(self.memory.campaign)

    def _take_up(self, table: Table, name: str) -> None:
        try:
            room = Room(table, name)
        except BaseException:
            table.close()
            raise
        self.close()
        room.watchers.append(self.streams.wake)
        self.room, self.trouble, self.memory.campaign = room, None, name
        self.remember()
        self.addresses()

    def close(self) -> None:
        room, self.room = self.room, None
        if room:
            room.table.close()
