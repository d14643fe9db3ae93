"""Where a campaign's backups are, and which of them are kept.

They are campaign files, named for their time in UTC, in a folder beside the campaign. Their pictures are in
`shared_pictures`.
"""

import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

SUFFIX = ".wildtable"
NEWEST_KEPT = 8
DAYS_KEPT = 8

_TIME = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(rf"(\d{{8}}T\d{{6}}\.\d{{6}}Z)(?:\+(\d+))?-?([\w-]*){re.escape(SUFFIX)}")


class Backup(NamedTuple):
    made: datetime
    path: Path
    kept_as: str
    """Why it is never dropped, such as "before-restoring". Empty for an ordinary backup."""

    @property
    def clock_changes(self) -> int:
        """How often the clock had been found set back. A backup with more is newer, whatever their times say."""
        name = _NAME.fullmatch(self.path.name)
        return int(name[2] or 0) if name else 0

    @property
    def when(self) -> str:
        """Its time on this computer's clock."""
        return f"{self.made.astimezone():%Y-%m-%d %H:%M:%S}"


def folder_of(campaign: Path) -> Path:
    """Return the folder that holds a campaign's backups."""
    return Path(f"{campaign.resolve()}.backups")


def list_backups(campaign: Path) -> list[Backup]:
    """Return a campaign's backups, newest first."""
    folder = folder_of(campaign)
    names = (_NAME.fullmatch(path.name) for path in folder.glob("*"))
    found = [Backup(datetime.fromisoformat(name[1]), folder / name[0], name[3]) for name in names if name]
    return sorted(found, key=lambda backup: (backup.clock_changes, backup.made, backup.path), reverse=True)


def next_path(campaign: Path, kept_as: str = "") -> Path:
    """Return the path for a backup that is made now, creating the folder if need be."""
    folder = folder_of(campaign)
    folder.mkdir(mode=0o700, exist_ok=True)
    now, saved = datetime.now(UTC), list_backups(campaign)
    clock_changes = saved[0].clock_changes + (saved[0].made > now) if saved else 0
    label = (f"+{clock_changes}" if clock_changes else "") + (f"-{kept_as}" if kept_as else "")
    return folder / f"{now:{_TIME}}{label}{SUFFIX}"


def peek(file: Path, query: str) -> list[Any] | None:
    """Return a query's rows from a backup or another campaign file, without locking it. None means that it failed."""
    address = f"{file.resolve().as_uri()}?mode=ro&immutable=1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as connection:
        return connection.execute(query).fetchall()
    return None


def rotate(campaign: Path) -> None:
    """Delete all ordinary backups but the newest few and the last of each recent day of play.

    Keeping one for each day means that one busy evening can't push out the rest.
    """
    ordinary = [backup for backup in list_backups(campaign) if not backup.kept_as]
    last_of_day = {(each.clock_changes, each.made.astimezone().date()): each for each in reversed(ordinary)}
    kept = {*ordinary[:NEWEST_KEPT], *list(last_of_day.values())[-DAYS_KEPT:]}
    for backup in ordinary:
        if backup not in kept:
            backup.path.unlink()
    for abandoned in folder_of(campaign).glob(".*.partial"):
        abandoned.unlink()
