"""Undo and redo on a page that edits the campaign, such as Prepare or the map editor.

The campaign has one history. A page names itself in each request with `?page=ID`, and may then step over only the
entries that its own posts made. `static/js/page-undo.js` is the page's half.
"""

from collections.abc import AsyncIterator
from typing import Annotated
from weakref import WeakKeyDictionary

from fastapi import Depends

from wildtable.refusal import Refusal
from wildtable.store.campaign import Campaign, Entry
from wildtable.web.access import Designer, SeatRequest
from wildtable.web.undo_types import HistoryStep, UndoSteps

_CHANGES_REMEMBERED = 2000
_LONGEST_PAGE_ID = 64

_pages_by_serial: WeakKeyDictionary[Campaign, dict[int, str]] = WeakKeyDictionary()


class PageHistory:
    """The campaign's history, as far as the calling page may undo and redo it.

    A caller that names no page may step over any edit, but never over play.
    """

    def __init__(self, request: SeatRequest) -> None:
        self._request = request
        self._page = request.http.query_params.get("page", "")[:_LONGEST_PAGE_ID]
        room = request.server.room
        self._first_new_serial = room.table.campaign.entries_made if room and request.http.method == "POST" else None

    def steps(self) -> UndoSteps:
        """Return the changes that undo and redo would act on now."""
        undo, redo = self.next_entry(redo=False), self.next_entry(redo=True)
        return UndoSteps(
            undo=HistoryStep(undo.text, undo.serial) if undo else None,
            redo=HistoryStep(redo.text, redo.serial) if redo else None,
        )

    def next_entry(self, *, redo: bool) -> Entry | None:
        """Return the entry that undo or redo would act on, if it is this page's."""
        self.claim_new_entry()
        campaign = self._request.table.campaign
        number = campaign.cursor + 1 if redo else campaign.cursor
        if not 0 < number <= campaign.end:
            return None
        entry = campaign.entry(number)
        is_own = not self._page or _pages_by_serial.get(campaign, {}).get(entry.serial) == self._page
        return entry if is_own and entry.kind in ("scene", "edit") else None

    def step(self, *, redo: bool, serial: int | None = None) -> Entry:
        """Undo or redo one of the page's changes, and return it. With a `serial`, it must be just that change."""
        self._first_new_serial = None  # a step makes no entry, so any new one is somebody else's
        entry, verb = self.next_entry(redo=redo), "redo" if redo else "undo"
        if serial is not None and (entry is None or entry.serial != serial):
            raise Refusal(f"Something else has happened since. {verb.title()} at the table, one step at a time.")
        if entry is None:
            raise Refusal(f"This page has nothing of its own to {verb}. Other changes can be {verb}ne at the table.")
        return self._request.table.redo() if redo else self._request.table.undo()

    def claim_new_entry(self) -> None:
        """Remember the latest entry as this page's, if it was made during this post and no other post has it."""
        if self._first_new_serial is None or self._request.server.room is None:
            return
        campaign = self._request.table.campaign
        if campaign.entries_made > self._first_new_serial:
            pages = _pages_by_serial.setdefault(campaign, {})
            pages.setdefault(campaign.entries_made - 1, self._page)
            if len(pages) > _CHANGES_REMEMBERED:
                del pages[next(iter(pages))]


async def _page_history(request: Designer) -> AsyncIterator[PageHistory]:
    history = PageHistory(request)
    yield history
    history.claim_new_entry()


TRACK_PAGE_CHANGES = Depends(_page_history, scope="function")
"""Put this in a router's `dependencies`, so that a page can undo what it posts to any of those routes."""

OwnHistory = Annotated[PageHistory, TRACK_PAGE_CHANGES]
