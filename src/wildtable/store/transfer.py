"""Exporting and importing a campaign, and restoring it from a backup."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError, Struct
from msgspec.json import decode

from wildtable.refusal import Refusal
from wildtable.store import backups, campaign_format, present_keys, shared_pictures
from wildtable.store.campaign import Campaign
from wildtable.store.campaign_errors import Damaged
from wildtable.store.database import Database, pack
from wildtable.store.records import decompress


class EntrySummary(Struct):
    """The fields of a history entry that are the same in every format."""

    number: int
    text: str


def export_campaign(campaign: Campaign, target: Path) -> None:
    """Write a new file that holds everything, history and pictures too, except the secrets and the dice seed."""
    with _copying_without_secrets(campaign.database, target) as (copy, _):
        copy.execute("UPDATE head SET name = ?", (campaign.path.stem if campaign.path else "",))


def import_campaign(source: Path, target: Path) -> None:
    """Check a campaign from elsewhere and copy it to a new file. Whatever keys or seed it came with are dropped."""
    with closing(Database(source, upgrade=False)) as database, _copying_without_secrets(database, target) as copied:
        if copied.lost_pictures:
            raise Refusal(
                f"{source} is a backup, whose pictures are kept beside it. Restore it, and export the campaign."
            )


def exported_name(campaign: Campaign) -> str:
    """Return the name that an imported campaign was exported under, or "" if its file doesn't say."""
    return str(campaign.database.one("SELECT name FROM head")[0])


class _Copy(NamedTuple):
    connection: sqlite3.Connection
    lost_pictures: int


@contextmanager
def _copying_to_play(database: Database, target: Path) -> Iterator[_Copy]:
    """Give a copy in today's format to finish, with its pictures inside it and every record checked."""
    with database.copying_to(target) as copy:
        campaign_format.migrate_copy(copy)
        database.verify_records(copy)
        yield _Copy(copy, shared_pictures.move_in(copy, database.path) if database.path else 0)


@contextmanager
def _copying_without_secrets(database: Database, target: Path) -> Iterator[_Copy]:
    if target.exists():
        raise Refusal(f"{target} is there already, and was left as it is. Choose another name.")
    with _copying_to_play(database, target) as copy:
        yield copy
        campaign_format.drop_unnamed_pictures(copy.connection)
        # Rebuilding the file also leaves out the free pages, where old secrets may linger.
        copy.connection.executescript("DELETE FROM secrets; DELETE FROM replies; PRAGMA auto_vacuum = FULL; VACUUM")


def last_entry(backup: backups.Backup) -> EntrySummary | None:
    """Return the entry at which play stood when a backup was made, or None if the backup can't be read."""
    rows = backups.peek(backup.path, "SELECT data FROM entries, head WHERE number = cursor")
    with suppress(DecodeError, RecursionError):
        return decode(decompress(rows[0][0]) or b"", type=EntrySummary) if rows else None
    return None


# Restoring. Only `put_in_place` needs the campaign closed, and it is quick, so play can go on during the other steps.


class KeptOnRestore(NamedTuple):
    """What a restored backup takes over from the campaign that it replaces.

    So no dice are thrown the same way twice, no withdrawn key works again, and no answered request acts again.
    """

    entries_made: int
    secrets: list[tuple[str, bytes]]
    replies: list[tuple[int, str, str, bytes]]


def present_of(campaign: Campaign) -> KeptOnRestore | None:
    """Return what a restored backup should take over from a campaign, or None if that is damaged."""
    with suppress(Damaged):
        secrets = [(key, pack(value)) for key, value in campaign.secrets.items()]
        return KeptOnRestore(campaign.entries_made, secrets, campaign.database.rows("SELECT * FROM replies"))
    return None


def restore_backup(path: Path, backup: backups.Backup) -> Path | None:
    """Put a backup in a closed campaign's place. The replaced file joins the backups: return its new path."""
    present, damaged = None, True
    with suppress(Damaged), Campaign.open(path) as replaced:
        present = present_of(replaced)
        replaced.database.verify(replaced.database.connection, thorough=True)
        damaged = False
    kept = put_in_place(path, stage_backup(path, backup), present, damaged=damaged)
    share_pictures(path, kept)
    return kept


def stage_backup(path: Path, backup: backups.Backup) -> Path:
    """Make a campaign file from a backup, beside the one that it is to replace, and return its path."""
    staged = path.resolve().with_name(f".{path.name}.restoring")
    Path(f"{staged}-journal").unlink(missing_ok=True)  # a restore that was killed may have left one
    with closing(Database(backup.path, upgrade=False)) as saved, _copying_to_play(saved, staged):
        return staged


def put_in_place(path: Path, staged: Path, present: KeptOnRestore | None, *, damaged: bool) -> Path | None:
    """Replace a closed campaign with a staged backup, and return where the replaced file is now.

    A `damaged` one is kept for whoever can mend it, but is not offered as a backup.
    """
    path, kept = path.resolve(), None
    try:
        with closing(Database(staged)) as restored, restored.transaction() as connection:
            if present:
                _take_over(connection, present)
            else:
                present_keys.put_into(connection, path)
        with restored.refusing_on_error("restored"):
            if path.exists():
                kept = backups.next_path(path, "before-restoring")
                kept = path.replace(kept.with_suffix(".damaged") if damaged else kept)
            Path(f"{path}-journal").unlink(missing_ok=True)  # or SQLite would apply it to the restored file
            staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)
    return kept


def _take_over(restored: sqlite3.Connection, present: KeptOnRestore) -> None:
    restored.execute("UPDATE head SET done = max(done, ?)", (present.entries_made,))
    restored.execute("DELETE FROM secrets")
    restored.executemany("INSERT INTO secrets VALUES (?, ?)", present.secrets)
    restored.execute("DELETE FROM replies")
    restored.executemany("INSERT INTO replies VALUES (?, ?, ?, ?)", present.replies)


def share_pictures(path: Path, kept: Path | None) -> None:
    """Make the file that a restore replaced as small as the other backups. If the disk refuses, it stays whole."""
    if kept and kept.suffix == backups.SUFFIX:
        with suppress(OSError, sqlite3.Error), closing(sqlite3.connect(kept, isolation_level=None)) as backup:
            backup.execute("PRAGMA secure_delete = OFF")
            shared_pictures.move_out(backup, path)
            backup.execute("VACUUM")
