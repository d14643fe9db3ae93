"""Rolls of any dice that go into the log and change nothing else."""

from wildtable.core.chance import TableDice
from wildtable.core.log import NOTE, log_line
from wildtable.dice import Roll, parse
from wildtable.multiplayer.entry_annotator import EntryAnnotator
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.log_filter import Visibility
from wildtable.table import Table

LONGEST_FACES = 400  # characters; the log gives only the total of a roll whose faces take more


def roll(table: Table, annotator: EntryAnnotator, seat: Seat, text: str, secret: bool) -> Roll:
    dice = parse(text)
    rolled = dice.roll(TableDice(table.dice()))
    faces = f" ‹{rolled.shown}›" if len(rolled.shown) <= LONGEST_FACES else ""
    line = log_line(NOTE, "{} rolls {}: {}{}", seat.name, dice.text, rolled.total, faces)
    with annotator.recording(Visibility.NEVER if secret else Visibility.VERBATIM):
        table.note(f"roll {dice.text}", [line], seat.id)
    return rolled
