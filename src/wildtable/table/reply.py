"""The table's answer to a command."""

from typing import Any

import msgspec

from wildtable.core.plain_data import CheckReport
from wildtable.store.campaign import Entry


class Reply(msgspec.Struct, kw_only=True, omit_defaults=True):
    """What `Table.do` returns. If it isn't `ok`, then `error` says why and nothing has changed."""

    ok: bool
    error: str | None = None
    log: list[str]
    check: CheckReport | None = None
    """The last check or hit roll that the command made."""
    odds: dict[str, Any] | None = None
    state: dict[str, Any]

    def as_dict(self) -> dict[str, Any]:
        """Return the reply as `wildtable play --json` prints it."""
        return {key: value for key, value in msgspec.structs.asdict(self).items() if value is not None}


def sentences(entry: Entry) -> list[str]:
    """Return an entry's log as the Designer reads it, secrets and all."""
    return [line.text for line in entry.log]
