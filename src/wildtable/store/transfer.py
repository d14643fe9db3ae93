"""Exporting and importing a campaign, and restoring it from a backup."""

from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from wildtable.refusal import Refusal
from wildtable.store import backups
from wildtable.store.campaign import Campaign
from wildtable.store.database import Damaged, Database


class EntrySummary(Struct):
    """The fields of a history entry that are the same in every format."""

    number: int
    text: str


def export_campaign(campaign: Campaign, target: Path) -> None:
    """Write a new file that holds everything, history and pictures too, except the secrets and the dice seed."""
    _refuse_to_replace(target)
    campaign.database.copy_to(target, secrets=False)


def import_campaign(source: Path, target: Path) -> None:
    """Check a campaign from elsewhere and copy it to a new file. Whatever keys or seed it came with are dropped."""
    _refuse_to_replace(target)
    with closing(Database(source, upgrade=False)) as database:
        database.copy_to(target, secrets=False, to_play=True)


def last_entry(backup: backups.Backup) -> EntrySummary | None:
    """Return the entry at which play stood when a backup was made, or None if the backup can't be read."""
    with suppress(Refusal), closing(Database(backup.path, upgrade=False)) as saved:
        return saved.unpack(saved.one("SELECT data FROM entries, head WHERE number = cursor")[0], EntrySummary)
    return None


def restore_backup(path: Path, backup: backups.Backup) -> Path | None:
    """Put a backup in a closed campaign's place. The replaced file joins the backups: return its new path."""
    path = path.resolve()
    staged = backups.folder_of(path) / ".restoring"
    with closing(Database(backup.path, upgrade=False)) as saved, saved.refusing_on_error("restored"):
        kept = _path_for_replaced(path) if path.exists() else None
        saved.copy_to(staged, to_play=True)
        if kept:
            path.replace(kept)
        Path(f"{path}-journal").unlink(missing_ok=True)  # or SQLite would apply it to the restored file
        staged.replace(path)
    return kept


def _path_for_replaced(path: Path) -> Path:
    """Return where to move a campaign that a backup is about to replace."""
    place = backups.next_path(path, "before-restoring")
    try:
        with Campaign.open(path) as present:
            present.database.verify(present.database.connection, thorough=True)
    except Damaged:
        return place.with_suffix(".damaged")  # kept for whoever can mend it, but not offered as a backup
    return place


def _refuse_to_replace(target: Path) -> None:
    if target.exists():
        raise Refusal(f"{target} is there already, and was left as it is. Choose another name.")
