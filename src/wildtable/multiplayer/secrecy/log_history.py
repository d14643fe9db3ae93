"""Reading back through the history: all of it for the Designer, and for the players only what they were told."""

from bisect import bisect_left

from wildtable.multiplayer.secrecy.entry_extra import EntryExtra, extra_of, told
from wildtable.store.campaign import Campaign, Entry
from wildtable.store.entry_tags import tagged_entries

PAGE = 100
TOLD_TAG = "told"


def log_id(entry: Entry, designer: bool) -> int:
    """Return the id that the entry has in the Designer's log, or in the players'."""
    if designer:
        return entry.serial
    extra = extra_of(entry)
    return extra.count if extra else 0


def page_before(campaign: Campaign, id: int, designer: bool) -> list[Entry]:
    """Return a page of the Designer's or the players' log that ends just before that id, oldest first."""

    def latest_id(number: int) -> int:
        latest = [campaign.entry(number)] if designer else tagged_entries(campaign, TOLD_TAG, 1, up_to=number)
        return log_id(latest[0], designer) if latest else 0

    end = bisect_left(range(campaign.cursor + 1), id, key=latest_id)
    if designer:
        return campaign.entries(end, PAGE)
    return tagged_entries(campaign, TOLD_TAG, PAGE, up_to=end - 1)


class RecentLog:
    """The latest `entries`, and the latest of those that `told` the players anything. Both are oldest first."""

    def __init__(self, campaign: Campaign, length: int) -> None:
        self._length = length
        self.entries = campaign.entries(None, length)
        self.told = tagged_entries(campaign, TOLD_TAG, length)

    def add(self, entry: Entry) -> None:
        self.entries = [*self.entries, entry][-self._length :]
        if told(entry):
            self.told = [*self.told, entry][-self._length :]

    def next_extra(self, by: str) -> EntryExtra:
        """Return a new entry's `extra`, with the next log number, no lines, and the last entry's `kept_back`."""
        count = log_id(self.told[-1], designer=False) + 1 if self.told else 1
        last = extra_of(self.entries[-1])
        return EntryExtra(told=[], count=count, by=by, revealed=False, kept_back=last.kept_back if last else [])
