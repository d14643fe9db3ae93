"""Who may undo and redo. The Designer always may; a player may undo their command if it revealed no roll or secret."""

from wildtable.core.chance import DESIGNER
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.entry_extra import extra_of
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.refusal import Refusal
from wildtable.store.campaign import Entry


def check_may_undo(shared: SharedTable, seat: Seat) -> None:
    if seat.designer:
        return
    if refusal := why_player_cannot_undo(shared.known, seat, shared.recent_log.entries[-1]):
        raise Refusal(refusal)
    if any(held.rolling for held in shared.queue_state.held):
        raise Refusal("Dice are being thrown, so only the Designer can undo.")


def check_may_redo(seat: Seat) -> None:
    if not seat.designer:
        raise Refusal("Only the Designer can redo.")


def why_player_cannot_undo(known: PlayerKnowledge, seat: Seat, entry: Entry) -> str:
    """Return why a player can't undo the entry even if it is the latest, or "" if they can."""
    extra = extra_of(entry)
    if known.designer_acting:  # any other answer would show whether somebody unseen has done something
        return "The Designer is acting, so only the Designer can undo."
    if extra is None or entry.seat != seat.id or entry.kind != "command":
        return "The latest thing that happened is not a command of yours. Ask the Designer to undo it."
    if extra.area:  # whether it rolled would tell if somebody unseen was inside
        return "That covered an area, so only the Designer can undo it."
    if any(entry.verb != "end" or die.who in (DESIGNER, *known.seen) for die in entry.dice or []):
        return "That rolled dice, so only the Designer can undo it."
    if extra.revealed:
        return "That showed you something new, so only the Designer can undo it."
    return ""
