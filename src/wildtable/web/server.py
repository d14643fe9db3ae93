"""The data folder: its campaigns, the one that is open, and the Designer's key."""

import asyncio
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path

import msgspec

from wildtable.core.game import Game
from wildtable.multiplayer.cache_warming import warm_view
from wildtable.multiplayer.room import Room
from wildtable.multiplayer.seats import Seat, new_key, same_key
from wildtable.refusal import Refusal
from wildtable.store import backups
from wildtable.store.campaign import DESIGNER
from wildtable.store.campaign_errors import Damaged, InUse, RolledBack
from wildtable.store.campaign_folder import CampaignFolder, checked_name, move_campaign
from wildtable.store.transfer import restore_backup
from wildtable.store.whole_files import write_whole
from wildtable.table import Table
from wildtable.web.rate_limit import RateLimit
from wildtable.web.reply_types import CampaignCard, OpenFailure
from wildtable.web.streams import Streams

UPLOAD_PREFIX, EXPORT_PREFIX = ".upload-", ".export-"
"""The folders in which large files pass through the data folder begin so."""


class ServerMemory(msgspec.Struct):
    """What the server remembers from one run to the next."""

    key: str = msgspec.field(default_factory=new_key)
    campaign: str = ""
    port: int = 0


class Server:
    """One campaign is open at a time. Use it from the event loop only.

    Opening, closing and restoring are slow for a long campaign. The methods that are `async` do that work in threads.
    """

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
        self.saved = CampaignFolder(folder / "campaigns")
        self.deleted = CampaignFolder(folder / "deleted campaigns")
        self._managing = asyncio.Lock()  # one campaign is opened, restored, renamed or deleted at a time
        self.saved.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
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
            self._remove_leftovers()
            yield

    def _remove_leftovers(self) -> None:
        """Remove what a server that was killed left of an upload, an export or a restore."""
        for folder in [*self.folder.glob(f"{UPLOAD_PREFIX}*"), *self.folder.glob(f"{EXPORT_PREFIX}*")]:
            shutil.rmtree(folder, ignore_errors=True)
        for file in self.saved.folder.glob(".*.restoring*"):
            with suppress(OSError):
                file.unlink()

    def remember(self) -> None:
        """Save `memory` if the disk allows. Losing the last campaign's name or port is no reason not to open one."""
        with suppress(OSError):
            self._write_memory()

    def _write_memory(self) -> None:
        write_whole(self._memory_file, msgspec.json.encode(self.memory))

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
                self._use(Room(room.table, room.name))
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
        return _cards(self.saved, self.room.name if self.room else None)

    def deleted_campaigns(self) -> list[CampaignCard]:
        return _cards(self.deleted, None)

    def new_path(self, name: str) -> Path:
        return self.saved.new_path(name)

    def begin(self, game: Game, name: str = "", seed: int | None = None) -> None:
        """Create a campaign with that scene, and open it."""
        _close(self._use(self._new_room(game, name, seed)))

    async def begin_in_thread(self, game: Game, name: str = "") -> None:
        async with self._managing:
            await self._switch_to(lambda: self._new_room(game, name, None))

    def open(self, id: str) -> None:
        """Open a campaign. If it won't open, the one in play stays, and `open_failure` says why."""
        if not self._open_room_of(id):
            _close(self._use(self._load(id)))

    async def open_in_thread(self, id: str) -> None:
        """Like `open`. The campaign in play is opened afresh if another program has replaced its file."""
        async with self._managing:
            room = self._open_room_of(id)
            if room is None:
                await self._switch_to(lambda: self._load(id))
            elif room.table.campaign.database.has_lost_its_file():
                await asyncio.to_thread(room.table.close)  # its seats stay until the new room has them
                try:
                    self._use(await asyncio.to_thread(self._load, id))
                except Refusal:
                    self.room = None
                    raise

    def resume(self) -> None:
        """Open the campaign that was open last time, if it or a backup of it is still there."""
        if any(path.stem == self.memory.campaign for path in self.saved.paths()):
            self.open(self.memory.campaign)

    async def restore(self, id: str, backup: backups.Backup | None = None) -> None:
        """Put one of a campaign's backups in its place, by default the newest, and open it."""
        async with self._managing:
            room = self._open_room_of(id)
            if room and not backup and room.table.campaign.database.has_lost_its_file():
                await asyncio.to_thread(room.table.campaign.back_up)
            path = self.saved.path(id)
            chosen = backup or next(iter(backups.list_backups(path)), None)
            if chosen is None:
                raise Refusal(f"{id} has no backup.")
            if room:
                await self._restore_in_play(room.table, chosen)
            else:
                await asyncio.to_thread(restore_backup, path, chosen)
                await self._switch_to(lambda: self._load(id))

    async def _restore_in_play(self, table: Table, backup: backups.Backup) -> None:
        staged = await asyncio.to_thread(table.stage_restore, backup)
        await asyncio.to_thread(warm_view, staged.game)
        await asyncio.to_thread(table.campaign.wait_for_backup)
        kept = table.finish_restore(staged)
        self.changed()
        await asyncio.to_thread(table.tidy_after_restore, kept)

    async def rename(self, id: str, name: str) -> str:
        """Rename a campaign and its backups, and return its new id."""
        async with self._managing:
            if room := self._open_room_of(id):
                await asyncio.to_thread(room.table.campaign.wait_for_backup)
            path = self.saved.path(id)
            target = self.saved.renamed_path(path, name)
            if room:
                room.table.move_file(target)
                self._use(Room(room.table, target.stem))
            else:
                move_campaign(path, target)
                self._forget(id)
            return target.stem

    async def delete(self, id: str) -> None:
        """Move a campaign and its backups to the folder of deleted campaigns. If it is in play, close it first."""
        async with self._managing:
            path = self.saved.path(id)
            if room := self._open_room_of(id):
                self.room = None
                self.update_listening()
                await asyncio.to_thread(room.table.close)
            self.deleted.take(path)
            self._forget(id)

    def undelete(self, id: str) -> str:
        """Bring back a deleted campaign, and return its id, which has a number if its name has been taken."""
        return self.saved.take(self.deleted.path(id)).stem

    def _forget(self, id: str) -> None:
        if self.open_failure and self.open_failure.id == id:
            self.open_failure = None
        if self.memory.campaign == id:
            self.memory.campaign = ""
            self.remember()

    def _open_room_of(self, id: str) -> Room | None:
        return self.room if self.room and self.room.name == id else None

    def _new_room(self, game: Game, name: str, seed: int | None) -> Room:
        title = game.setup.data["title"]
        path = self.new_path(checked_name(name) or title or game.setup.book.title)
        return _room_for(Table.begin(game, title or "First scene", seed=seed, save=path), path.stem)

    def _load(self, id: str) -> Room:
        path = self.saved.path(id)
        try:
            return _room_for(Table.open(path), id)
        except Refusal as refusal:
            saved = backups.list_backups(path) if isinstance(refusal, Damaged) else []
            fault = f"{id} is damaged. It was left as it is." if path.exists() else f"The file of {id} is gone."
            self.open_failure = OpenFailure(id, fault if saved else str(refusal), saved[0].when if saved else None)
            raise

    async def _switch_to(self, load: Callable[[], Room]) -> None:
        await asyncio.to_thread(_close, self._use(await asyncio.to_thread(load)))

    def _use(self, room: Room) -> Room | None:
        """Put a room in play, and return the one that it replaces."""
        replaced = self.room
        room.watchers.append(self.streams.wake)
        self.room, self.open_failure, self.memory.campaign = room, None, room.name
        self.remember()
        self.update_listening()
        return replaced

    def close(self) -> None:
        room, self.room = self.room, None
        _close(room)


def _room_for(table: Table, name: str) -> Room:
    try:
        warm_view(table.game)
        return Room(table, name)
    except BaseException:
        table.close()
        raise


def _close(room: Room | None) -> None:
    if room:
        room.table.close()


def _cards(folder: CampaignFolder, open_name: str | None) -> list[CampaignCard]:
    dated = []
    for path in folder.paths():
        backup = None if path.exists() else backups.list_backups(path)[0]
        played = backup.made.astimezone() if backup else datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        when, name = f"{played:%Y-%m-%d %H:%M}", path.stem
        dated.append((played, CampaignCard(name, name, when, name == open_name, backup.when if backup else None)))
    return [card for _, card in sorted(dated, key=lambda each: each[0], reverse=True)]
