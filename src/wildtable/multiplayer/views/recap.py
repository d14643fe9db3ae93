"""The story so far, from the lines that the players were told and no others."""

from itertools import groupby, islice
from typing import Any

from wildtable.core.log import DOOM, TURN
from wildtable.multiplayer.secrecy.log_filter import IN_VIEW
from wildtable.multiplayer.secrecy.log_history import told, told_backwards
from wildtable.store.campaign import Entry
from wildtable.table import Table

ENTRIES_READ = 2000


def recap(table: Table) -> list[dict[str, Any]]:
    """A chapter for each stay in a scene, without the single steps and blows."""
    entries = list(islice(told_backwards(table.campaign), ENTRIES_READ))[::-1]
    chapters = []
    for scene, group in groupby(entries, lambda entry: entry.scene):
        stay = list(group)
        lines = [line for entry in stay for line in told(entry) if _worth_telling(entry, line)]
        chapters.append({"title": table.campaign.scene_index(stay[-1].number).names[scene], "lines": lines})
    return [chapter for chapter in chapters if chapter["lines"]]


def _worth_telling(entry: Entry, line: dict[str, Any]) -> bool:
    verb = entry.text.partition(" ")[0].lower() if entry.kind == "command" else ""
    if line["kind"] == TURN:
        return verb in ("finish", "wait", "rest") or (verb == "start" and line is told(entry)[0])
    return line["kind"] == DOOM or verb in ("note", "award", "add") or line["parts"][0]["text"] == IN_VIEW
