"""The replies to each seat's latest requests, kept so that a request that is sent again acts only once."""

from contextlib import suppress

from msgspec import Struct

from wildtable.refusal import Refusal
from wildtable.store.database import Database, pack

REPLIES_KEPT = 200


class RememberedReply(Struct, frozen=True):
    fingerprint: str
    """It tells the request that was answered from a different one with the same id."""
    body: bytes
    headers: dict[str, str] = {}
    status: int = 200


class Replies:
    """Replies by seat and request id. They may hold keys, so they are never exported."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, seat: str, request: str) -> RememberedReply | None:
        for (data,) in self._database.rows("SELECT data FROM replies WHERE seat = ? AND request = ?", seat, request):
            return self._database.unpack(data, RememberedReply)
        return None

    def remember(self, seat: str, request: str, reply: RememberedReply) -> None:
        """Store a reply, and forget the seat's oldest. Call it in the `Database.one_commit` of the request's change.

        If the disk refuses, that block fails, unless the request stored nothing else: a pause still works then.
        """
        with suppress(Refusal), self._database.transaction() as connection:
            connection.execute("INSERT OR REPLACE INTO replies VALUES (NULL, ?, ?, ?)", (seat, request, pack(reply)))
            surplus = "SELECT number FROM replies WHERE seat = ? ORDER BY number DESC LIMIT -1 OFFSET ?"
            connection.execute(f"DELETE FROM replies WHERE number IN ({surplus})", (seat, REPLIES_KEPT))
