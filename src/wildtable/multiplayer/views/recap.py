"""The story so far, from the lines that the players were told and no others."""

from itertools import groupby, islice

from wildtable.core.log import DOOM, TURN
from wildtable.multiplayer.secrecy.entry_extra import ShownLine, extra_of
from wildtable.multiplayer.secrecy.log_history import told_entries_backwards
from wildtable.multiplayer.views.view_types import RecapChapter
from wildtable.store.campaign import Campaign, Entry

ENTRIES_READ = 2000


def recap(campaign: Campaign) -> list[RecapChapter]:
    """Return a chapter for each stay in a scene, without the single steps and blows."""
    entries = list(islice(told_entries_backwards(campaign), ENTRIES_READ))[::-1]
    chapters = []
    for scene, group in groupby(entries, lambda entry: entry.scene):
        stay = list(group)
        if lines := [line for entry in stay for line in _main_lines(entry)]:
            chapters.append(RecapChapter(campaign.scene_index(stay[-1].number).names[scene], lines))
    return chapters


def _main_lines(entry: Entry) -> list[ShownLine]:
    """Return the lines about a fight's start and finish, time passing, deaths, newcomers, notes and awards."""
    extra, lines = extra_of(entry), []
    for index, line in enumerate(extra.told if extra else []):
        if line.kind == TURN:
            wanted = entry.verb in ("finish", "wait", "rest") or (entry.verb == "start" and index == 0)
        else:
            in_view = extra is not None and index == extra.in_view_line
            wanted = in_view or line.kind == DOOM or entry.verb in ("note", "award", "add")
        if wanted:
            lines.append(line)
    return lines
