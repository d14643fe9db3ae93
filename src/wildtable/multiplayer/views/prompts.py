"""The parts of the view that are a seat's own: who it is, and what the table wants of it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wildtable.core import report
from wildtable.core.actions import Deed
from wildtable.core.attacks import Attacking
from wildtable.core.names import quoted
from wildtable.core.play import answers
from wildtable.multiplayer import requested_checks, shared_turn, undo
from wildtable.multiplayer.pending_offers import Pending
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.views.action_odds import Forecaster
from wildtable.multiplayer.views.forms import form
from wildtable.multiplayer.views.preview import choice
from wildtable.multiplayer.views.scene import author
from wildtable.store.campaign import Entry

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room


def parts(room: Room, seat: Seat, offers: list[Pending]) -> dict[str, Any]:
    state = room.queue.state
    table = {"campaign": room.name, "paused": state.paused, "real_dice": state.real_dice}
    return {
        "you": _you(room, seat),
        "table": table | {"invited": bool(room.seats.guest.key)},
        "offers": [_offer(room, seat, each) for each in offers if seat.designer or not each.seat.designer],
        "twists": _twists(room) if seat.designer else [],
        "asks": _asks(room, seat),
        "waiting": _waiting(room, seat),
        "dice": _dice(room, seat),
        "notes": room.notes.of(seat),
    }


def creatures_of(room: Room, seat: Seat) -> list[str]:
    """In the open scene. The Designer's are only those of the party that nobody has taken."""
    known = room.known
    return [each.name for id, each in known.seen.items() if id in known.party and room.seats.owner(each) is seat]


def _you(room: Room, seat: Seat) -> dict[str, Any]:
    notice = room.queue.notices.get(seat.id)
    return {
        "id": seat.id,
        "name": seat.name,
        "role": seat.role,
        "creatures": creatures_of(room, seat),
        "real_dice": seat.real_dice,
        "always_pass": seat.always_pass,
        "can_finish_turn": room.table.game.fighting and (seat.designer or seat.id in shared_turn.sharers(room)),
        "done": seat.id in room.queue.state.done,
        "notice": notice and {"id": notice[0], "text": notice[1]},
    } | _history(room, seat)


def _history(room: Room, seat: Seat) -> dict[str, str | None]:
    """A player's button goes by the last entry that they read, so it doesn't flicker at a secret one."""
    campaign, log_history = room.table.campaign, room.log_history
    if not seat.designer:
        mine = log_history.told and not room.queue.state.paused and not undo.objection(seat, log_history.told[-1])
        return {"undo": "your last command" if mine else None, "redo": None}
    last = log_history.entries[-1] if campaign.cursor else None
    undone = campaign.entry(campaign.cursor + 1) if campaign.cursor < campaign.end else None
    return {"undo": _whose(last), "redo": _whose(undone)}


def _whose(entry: Entry | None) -> str | None:
    return f"{entry.text} ({author(entry)})" if entry else None


def _offer(room: Room, seat: Seat, pending: Pending) -> dict[str, Any]:
    choices = []
    if seat.designer or pending.seat is seat:
        forecaster = Forecaster(room, seat)
        deeds = answers(forecaster.game, pending.offer)
        # One that leaves its attack open only stands for the first of those that name theirs.
        named = [deed for deed in deeds if not (isinstance(deed, Attacking) and len(deed.choices) > 1)]
        choices = [
            {"label": deed.label(), "target": _target(deed)} | choice(forecaster, deed) for deed in named or deeds
        ]
    return {
        "creature": pending.creature.name,
        "verb": pending.offer.verb,
        "mine": pending.seat is seat,
        "seat": pending.seat.name,
        "choices": choices,
    }


def _target(deed: Deed) -> str | None:
    return deed.target.name if isinstance(deed, Attacking) and deed.target else None


def _twists(room: Room) -> list[dict[str, Any]]:
    game, found = room.table.game, []
    for twist in report.twists(game):
        verb = game.setup.designer_verbs[str(twist["verb"])][0]
        names_one = twist["target"] and any(clause.key == "NAME" for clause in verb.usage.clauses[:1])
        command = f"{verb.name} {quoted(str(twist['target']))}" if names_one else verb.name
        rest = form(game, verb, None, verb.usage.clauses[:1] if names_one else []) | {"prefix": command}
        found.append({**twist, "command": command, "about": verb.about, "form": rest})
    return found


def _asks(room: Room, seat: Seat) -> list[dict[str, Any]]:
    return [
        {
            "id": ask.id,
            "creature": ask.creature,
            "text": f"The Designer asks for {ask.creature}'s {ask.label}.",
            "mine": room.seats.owner(room.table.game[ask.creature]) is seat,
        }
        for ask in requested_checks.standing(room)
        if seat.designer or room.table.game[ask.creature].id in room.known.party
    ]


def _waiting(room: Room, seat: Seat) -> list[dict[str, Any]]:
    """What the Designer is about to do is nobody else's business."""
    queue, seats = room.queue, room.seats
    return [
        {"command": queue.shown(held), "by": seats[held.seat].name, "mine": held.seat == seat.id, "why": held.why}
        for held in queue.state.held
        if seat.designer or not seats[held.seat].designer
    ]


def _dice(room: Room, seat: Seat) -> dict[str, Any] | None:
    state = room.queue.state
    for held in state.held:
        if (wanted := held.wanted) and wanted.seat == seat.id:
            described = {"creature": wanted.creature, "label": wanted.label, "text": wanted.text, "sides": wanted.sides}
            own = held.text if held.seat == seat.id and not held.trusted else None
            return {"id": state.rolls.get(seat.id, 0), "command": own, **described}
    return None


def seats(room: Room, online: set[str]) -> list[dict[str, Any]]:
    awaited = shared_turn.sharers(room, able=True).difference(room.queue.state.done)
    if len(awaited) > 1 or not room.queue.state.done:
        awaited.discard(room.seats.designer.id)  # they are named only once the players are done
    return [
        {
            "id": seat.id,
            "name": seat.name,
            "role": seat.role,
            "creatures": creatures_of(room, seat),
            "online": seat.id in online,
            "done": seat.id in room.queue.state.done and not seat.designer,
            "awaited": seat.id in awaited,
            "real_dice": seat.real_dice,
        }
        for seat in [room.seats.designer, *room.seats.players]
    ]
