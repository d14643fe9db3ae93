"""Why a campaign can't be opened or saved, as refusals in our own words."""

import errno
import sqlite3

from wildtable.refusal import Refusal
from wildtable.store.disk_faults import disk_fault

_SIGNS_OF_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT}
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder can't be reached or written to",
}


class InUse(Refusal):
    """Another table has the campaign open."""


class TooNew(Refusal):
    """A later release of Wildtable wrote the campaign."""


class Damaged(Refusal):
    """The campaign can't be read. `backups.list_backups` gives what it can be restored from."""


class DiskRefusal(Refusal):
    """The disk wouldn't do what was asked of it."""

    cause = ""
    """Why not, as the end of a sentence."""


class ReadOnly(DiskRefusal):
    """The campaign, or its folder, can't be written to."""


class RolledBack(Refusal):
    """What a `Database.one_commit` block wrote was not saved, so whatever was kept of it in memory is untrue."""


def refusal_for(error: OSError | sqlite3.DatabaseError, campaign: str, failed: str) -> Refusal | None:
    """Return the refusal which says that a campaign could not be `failed`, or None if the error is a sign of damage."""
    if isinstance(error, OSError):
        cause, read_only = disk_fault(error), error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
    else:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            return InUse(f"{campaign} is open at another table. Close that one first.")
        if code in _SIGNS_OF_DAMAGE:
            return None
        cause = _CAUSES.get(code, f"its database failed, with code {code}")
        read_only = code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
    refusal = (ReadOnly if read_only else DiskRefusal)(f"{campaign} could not be {failed}: {cause}.")
    refusal.cause = cause
    return refusal
