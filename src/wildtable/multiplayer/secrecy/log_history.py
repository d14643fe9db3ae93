"""Reading back through the history: all of it for the Designer, and for the players only what they were told."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from wildtable.multiplayer.secrecy.entry_extra import EntryExtra, extra_of, told
from wildtable.store.campaign import Campaign, Entry

PAGE = 100


def log_id(entry: Entry, designer: bool) -> int:
    """Return the id that the entry has in the Designer's log, or in the players'."""
    if designer:
        return entry.serial
    extra = extra_of(entry)
    return extra.count if extra else 0


def told_entries_backwards(campaign: Campaign, start: int | None = None) -> Iterator[Entry]:
    """Yield the entries that told the players anything, newest first.

    Each entry points to the last such one before it, so a long run of secret entries is never read through.
    """
    number = campaign.cursor if start is None else start
    while number >= 0:
        entry = campaign.entry(number)
        extra = extra_of(entry)
        if extra and extra.told:
            yield entry
        number = extra.last_told if extra else number - 1


def page_before(campaign: Campaign, id: int, designer: bool) -> list[Entry]:
    """Return a page of the Designer's or the players' log that ends just before that id, oldest first."""

    def latest_id(number: int) -> int:
        entry = campaign.entry(number) if designer else next(told_entries_backwards(campaign, number), None)
        return log_id(entry, designer) if entry else 0

    end = bisect_left(range(campaign.cursor + 1), id, key=latest_id)
    if designer:
        return campaign.entries(end, PAGE)
    return list(islice(told_entries_backwards(campaign, end - 1), PAGE))[::-1]


class RecentLog:
    """The latest `entries`, and the latest of those that `told` the players anything. Both are oldest first."""

    def __init__(self, campaign: Campaign, length: int) -> None:
        self._length = length
        self.entries = campaign.entries(None, length)
        self.told = list(islice(told_entries_backwards(campaign), length))[::-1]

    def add(self, entry: Entry) -> None:
        self.entries = [*self.entries, entry][-self._length :]
        if told(entry):
            self.told = [*self.told, entry][-self._length :]

    def next_extra(self, by: str) -> EntryExtra:
        """Return an `extra` for the next entry that is numbered and linked to the last, and tells nothing yet."""
        last = self.told[-1] if self.told else None
        count = log_id(last, designer=False) + 1 if last else 1
        return EntryExtra(told=[], count=count, last_told=last.number if last else -1, by=by, revealed=False)
