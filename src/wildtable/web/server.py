"""The data folder: its campaigns, the one that is open, and the Designer's key."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path

import msgspec

from wildtable.core.game import Game
from wildtable.multiplayer.room import Room
from wildtable.multiplayer.seats import Seat, new_key, same_key
from wildtable.refusal import Refusal
from wildtable.store import backups
from wildtable.store.campaign import DESIGNER
from wildtable.store.database import Damaged, InUse, RolledBack
from wildtable.store.transfer import restore_backup
from wildtable.table import Table
from wildtable.web.rate_limit import RateLimit
from wildtable.web.reply_types import CampaignCard, OpenFailure
from wildtable.web.streams import Streams

LONGEST_NAME = 60


class ServerMemory(msgspec.Struct):
    """What the server remembers from one run to the next."""

    key: str = msgspec.field(default_factory=new_key)
    campaign: str = ""
    port: int = 0


class Server:
    """One campaign is open at a time. Use it from the event loop only."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.room: Room | None = None
        self.open_failure: OpenFailure | None = None
        """Why the campaign that was last asked for wouldn't open."""
        self.streams = Streams()
        self.rate_limit = RateLimit()
        self.public_url = ""
        self.host_name = ""
        self.listen_on_network: Callable[[bool], list[str]] = lambda wanted: []
        """Starts or stops listening for phones, and returns the addresses at which they can find the table."""
        (folder / "campaigns").mkdir(mode=0o700, parents=True, exist_ok=True)
        self._memory_file = folder / "table.json"
        try:
            self.memory = msgspec.json.decode(self._memory_file.read_bytes(), type=ServerMemory)
        except (FileNotFoundError, ValueError):
            self.memory = ServerMemory()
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
        """Save `memory` if the disk allows. Losing the last campaign's name or port is no reason not to open one."""
        with suppress(OSError):
            self._write_memory()

    def _write_memory(self) -> None:
        partial = self._memory_file.with_suffix(".partial")
        partial.touch(mode=0o600)
        partial.write_bytes(msgspec.json.encode(self.memory))
        partial.replace(self._memory_file)

    def seat_for(self, keys: list[str]) -> Seat | None:
        """Return the seat that any of the keys opens."""
        if any(same_key(self.memory.key, key) for key in keys):
            return self.room.seats.designer if self.room else Seat(DESIGNER, "Designer", "designer")
        return self.room.seats.opened_by(keys) if self.room else None

    def changed(self) -> None:
        """Send every seat whatever is new for it, after a change that didn't go through the room."""
        if self.room:
            self.room.settle()
        self.streams.wake()

    @contextmanager
    def one_commit(self) -> Iterator[None]:
        """Store all that a request changes in one transaction. If that fails, the room goes back to what is stored."""
        room = self.room
        try:
            with room.table.campaign.database.one_commit() if room else nullcontext():
                yield
        except RolledBack:
            if room and room is self.room:
                room.table.reload()
                self.room = Room(room.table, room.name)
                self.room.watchers.append(self.streams.wake)
                self.changed()
            raise

    def update_listening(self) -> list[str]:
        """Listen on the local networks only while players are invited or seated. Return the addresses in use."""
        seats = self.room.seats if self.room else None
        return self.listen_on_network(bool(seats and (seats.guest.key or seats.players)))

    def addresses(self) -> list[str]:
        """Return the addresses at which players can find the table."""
        local = self.update_listening()
        return [self.public_url] if self.public_url else local

    # Campaigns

    def campaigns(self) -> list[CampaignCard]:
        """Return the folder's campaigns, the last played first."""
        played = sorted(((path.stat().st_mtime, path.stem) for path in self._files()), reverse=True)
        open_name = self.room.name if self.room else None
        return [
            CampaignCard(name, name, f"{datetime.fromtimestamp(when):%Y-%m-%d %H:%M}", open=name == open_name)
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
        """Return an unused path for a campaign, as close to its name as every file system allows."""
        stem = " ".join(re.sub(r"[^\w ',&!()-]", " ", name).split())[:LONGEST_NAME].strip() or "Campaign"
        taken = {path.name.casefold().removesuffix(".backups") for path in (self.folder / "campaigns").iterdir()}
        free, number = stem, 1
        while f"{free}{backups.SUFFIX}".casefold() in taken:
            number += 1
            free = f"{stem} {number}"
        return self.folder / "campaigns" / f"{free}{backups.SUFFIX}"

    def begin(self, game: Game, name: str = "", seed: int | None = None) -> None:
        """Create a campaign with that scene, and open it."""
        title = game.setup.data["title"] or "First scene"
        path = self.new_path(name or game.setup.data["title"] or game.setup.book.title)
        self._open_room(Table.begin(game, title, seed=seed, save=path), path.stem)

    def open(self, id: str) -> None:
        """Open a campaign. If it won't open, the one in play stays, and `open_failure` says why."""
        if self.room and self.room.name == id:
            return
        path = self._path(id)
        try:
            self._open_room(Table.open(path), id)
        except Refusal as refusal:
            saved = backups.list_backups(path) if isinstance(refusal, Damaged) else []
            error = f"{id} is damaged. It was left as it is." if saved else str(refusal)
            self.open_failure = OpenFailure(id, error, saved[0].when if saved else None)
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
        """Open the campaign that was open last time, if it is still there."""
        if any(path.stem == self.memory.campaign for path in self._files()):
            self.open(self.memory.campaign)

    def _open_room(self, table: Table, name: str) -> None:
        try:
            room = Room(table, name)
        except BaseException:
            table.close()
            raise
        self.close()
        room.watchers.append(self.streams.wake)
        self.room, self.open_failure, self.memory.campaign = room, None, name
        self.remember()
        self.update_listening()

    def close(self) -> None:
        room, self.room = self.room, None
        if room:
            room.table.close()
