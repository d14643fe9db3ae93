"""Each seat's private notes. The Designer's travel with an exported campaign; the players' don't."""

from wildtable.multiplayer.seats import Seat
from wildtable.refusal import Refusal
from wildtable.store.attachments import JsonStore
from wildtable.store.campaign import Campaign
from wildtable.table import Table

LONGEST_NOTES = 20_000


class PrivateNotes:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._cache: dict[tuple[Campaign, str], str] = {}  # a restored backup is another campaign

    def _storage(self, seat: Seat) -> JsonStore:
        return self._table.campaign.settings if seat.designer else self._table.campaign.secrets

    def of(self, seat: Seat) -> str:
        key = self._table.campaign, seat.id
        if key not in self._cache:
            self._cache[key] = self._storage(seat).get(f"notes of {seat.id}", "")
        return self._cache[key]

    def write(self, seat: Seat, text: str) -> None:
        if len(text) > LONGEST_NOTES:
            raise Refusal(f"Notes hold at most {LONGEST_NOTES:,} characters, and these have {len(text):,}.")
        self._storage(seat)[f"notes of {seat.id}"] = self._cache[self._table.campaign, seat.id] = text
