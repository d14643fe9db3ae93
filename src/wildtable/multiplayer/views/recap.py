"""The story so far, from the lines that the players were told and no others."""

from itertools import groupby

from wildtable.multiplayer.secrecy.entry_extra import extra_of
from wildtable.multiplayer.secrecy.recap_lines import RECAP_TAG, recap_lines
from wildtable.multiplayer.views.view_types import RecapChapter, RecapPage
from wildtable.refusal import Refusal
from wildtable.store.campaign import Campaign
from wildtable.store.entry_tags import count_tagged, tagged_entries

EVENTS_A_PAGE = 200


def recap(campaign: Campaign, page: int | None = None) -> RecapPage:
    """Return one page, by default the last, with a chapter for each stay in a scene.

    The last page takes the events that are left over, so it is never short and the others never change.
    """
    events = count_tagged(campaign, RECAP_TAG)
    pages = max(1, events // EVENTS_A_PAGE)
    page = pages if page is None else page
    if not 1 <= page <= pages:
        raise Refusal(f"The story has no page {page}. Its last page is {pages}.")
    start, end = (page - 1) * EVENTS_A_PAGE, events if page == pages else page * EVENTS_A_PAGE
    entries, chapters = tagged_entries(campaign, RECAP_TAG, end - start, skip=events - end), []
    for scene, group in groupby(entries, lambda entry: entry.scene):
        stay = list(group)
        if lines := [line for each in stay if (extra := extra_of(each)) for line in recap_lines(each.verb, extra)]:
            chapters.append(RecapChapter(campaign.scene_index(stay[-1].number).names[scene], lines))
    return RecapPage(chapters, page, pages)
