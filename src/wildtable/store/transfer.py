"""Whole campaigns on the move: export, import, and restoring a backup."""

from contextlib import closing, suppress
from pathlib import Path

from wildtable.refusal import Refusal
from wildtable.store import backups
from wildtable.store.campaign import Campaign, Entry
from wildtable.store.database import Damaged, Database


def export_campaign(campaign: Campaign, target: Path) -> None:
    """Write a new file that holds everything, history and pictures too, except the secrets and the dice seed."""
    _refuse_to_replace(target)
    campaign.database.copy_to(target, secrets=False)


def import_campaign(source: Path, target: Path) -> None:
    """Check a campaign from elsewhere and copy it to a new file. Whatever keys or seed it came with are dropped."""
    _refuse_to_replace(target)
    with closing(Database(source, upgrade=False)) as database:
        database.copy_to(target, secrets=False, thorough=True)


def last_entry(backup: backups.Backup) -> Entry | None:
    """Where play stood when a backup was made, or None if it can't be read."""
    with suppress(Refusal), closing(Database(backup.path, upgrade=False)) as saved:
        return saved.unpack(saved.one("SELECT data FROM entries, head WHERE number = cursor")[0], Entry)
    return None


def restore_backup(path: Path, backup: backups.Backup) -> Path | None:
    """Put a backup in a closed campaign's place. What was there is kept among the backups; this says where."""
    path = path.resolve()
    staged = backups.folder_of(path) / ".restoring"
    with closing(Database(backup.path, upgrade=False)) as saved, saved.faults("restored"):
        kept = _place_to_keep(path) if path.exists() else None
        saved.copy_to(staged, thorough=True)
        if kept:
            path.replace(kept)
        Path(f"{path}-journal").unlink(missing_ok=True)  # or SQLite would apply it to the restored file
        staged.replace(path)
    return kept


def _place_to_keep(path: Path) -> Path:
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
