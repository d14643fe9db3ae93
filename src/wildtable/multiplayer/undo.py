"""Who may take back what."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.multiplayer.seats import Seat
from wildtable.refusal import Refusal
from wildtable.store.campaign import Entry

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room


def objection(seat: Seat, entry: Entry) -> str:
    """Why a player can't undo an entry, even if it is the latest."""
    if entry.seat != seat.id or entry.kind != "command":
        return "The latest thing that happened is not a command of yours. Ask the Designer to undo it."
    if "area" in entry.extra:  # whether it rolled would tell if somebody unseen was inside
        return "That covered an area, so only the Designer can undo it."
    if entry.dice:
        return "That rolled dice, so only the Designer can undo it."
    if entry.extra["revealed"]:
        return "That showed you something new, so only the Designer can undo it."
    return ""


def step(room: Room, seat: Seat, word: str) -> None:
    """Undo or redo."""
    if not seat.designer:
        if word == "redo":
            raise Refusal("Only the Designer can redo.")
        if refusal := objection(seat, room.log_history.entries[-1]):
            raise Refusal(refusal)
        if any(held.faces or held.wanted for held in room.queue.state.held):
            raise Refusal("Dice are being thrown, so only the Designer can undo.")
    if word == "undo":
        room.table.undo()
    else:
        room.table.redo()
    room.catch_up()
