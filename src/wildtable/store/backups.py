"""Where a campaign's backups are, and which of them are kept.

They are whole campaign files, named for their time in UTC, in a folder beside the campaign.
"""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

SUFFIX = ".wildtable"
NEWEST_KEPT = 8
DAYS_KEPT = 8

_TIME = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(rf"(\d{{8}}T\d{{6}}\.\d{{6}}Z)-?([\w-]*){re.escape(SUFFIX)}")


class Backup(NamedTuple):
    made: datetime
    path: Path
    kept_as: str
    """Why it is never dropped, such as "before-restoring". Empty for an ordinary backup."""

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
    found = [Backup(datetime.fromisoformat(name[1]), folder / name[0], name[2]) for name in names if name]
    return sorted(found, reverse=True)


def next_path(campaign: Path, kept_as: str = "") -> Path:
    """Return the path for a backup that is made now, creating the folder if need be."""
    folder = folder_of(campaign)
    folder.mkdir(mode=0o700, exist_ok=True)
    label = f"-{kept_as}" if kept_as else ""
    return folder / f"{datetime.now(UTC):{_TIME}}{label}{SUFFIX}"


def rotate(campaign: Path) -> None:
    """Delete all ordinary backups but the newest few and the last of each recent day of play.

    Keeping one for each day means that one busy evening can't push out the rest.
    """
    ordinary = [backup for backup in list_backups(campaign) if not backup.kept_as]
    last_of_day = {backup.made.astimezone().date(): backup for backup in reversed(ordinary)}
    kept = {*ordinary[:NEWEST_KEPT], *list(last_of_day.values())[-DAYS_KEPT:]}
    for backup in ordinary:
        if backup not in kept:
            backup.path.unlink()
    for abandoned in folder_of(campaign).glob(".*.partial"):
        abandoned.unlink()
