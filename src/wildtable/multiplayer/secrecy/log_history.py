"""The history as each audience reads it. The players' share of an entry is kept in the entry's `extra`."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import Any

from wildtable.store.campaign import Campaign, Entry

PAGE = 100


def told(entry: Entry) -> list[dict[str, Any]]:
    """Entries that were made in the terminal have told the players nothing."""
    return list(entry.extra["told"]) if entry.extra else []


def log_id(entry: Entry, designer: bool) -> int:
    return entry.serial if designer else int(entry.extra["count"])


def told_backwards(campaign: Campaign, start: int | None = None) -> Iterator[Entry]:
    """Each entry points to the last one before it that told anything, so no run of secrets is ever read through."""
    number = campaign.cursor if start is None else start
    while number >= 0:
        entry = campaign.entry(number)
        if told(entry):
            yield entry
        number = entry.extra["last_told"] if entry.extra else number - 1


def page_before(campaign: Campaign, id: int, designer: bool) -> list[Entry]:
    """The entries that an audience read just before the one that it knows by that id, oldest first."""

    def latest_id(number: int) -> int:
        entry = campaign.entry(number) if designer else next(told_backwards(campaign, number), None)
        return log_id(entry, designer) if entry else 0

    end = bisect_left(range(campaign.cursor + 1), id, key=latest_id)
    return campaign.entries(end, PAGE) if designer else list(islice(told_backwards(campaign, end - 1), PAGE))[::-1]


class LogHistory:
    """The latest entries, and the latest of those that the players have read."""

    def __init__(self, campaign: Campaign, length: int) -> None:
        self.length = length
        self.entries = campaign.entries(None, length)
        self.told = list(islice(told_backwards(campaign), length))[::-1]

    def add(self, entry: Entry) -> None:
        self.entries = [*self.entries, entry][-self.length :]
        if told(entry):
            self.told = [*self.told, entry][-self.length :]

    def extra(self, lines: list[dict[str, Any]], **more: object) -> dict[str, Any]:
        """Players' entries are counted apart, since a gap in the numbers would betray a secret one."""
        last = self.told[-1] if self.told else None
        count = last.extra["count"] + 1 if last else 1
        return {"told": lines, "count": count, "last_told": last.number if last else -1, **more}
