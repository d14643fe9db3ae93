"""Which of the lines that the players were told belong in the recap."""

from wildtable.core.log import DOOM, TURN, VICTORY
from wildtable.multiplayer.secrecy.entry_extra import EntryExtra, ShownLine

RECAP_TAG = "recap"


def recap_lines(verb: str, extra: EntryExtra) -> list[ShownLine]:
    """Return an entry's lines about a fight's start and finish, time passing, deaths, newcomers, notes and awards."""
    lines = []
    for index, line in enumerate(extra.told):
        if line.kind == TURN:
            wanted = verb in ("finish", "wait", "rest") or (verb == "start" and index == 0)
        else:
            wanted = index == extra.in_view_line or line.kind in (DOOM, VICTORY) or verb in ("note", "award", "add")
        if wanted:
            lines.append(line)
    return lines
