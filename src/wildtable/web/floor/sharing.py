"""A turn that several seats share ends when each of them has said that it is done."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.creature import HELPLESS
from wildtable.core.errors import Refusal
from wildtable.core.turns import acting
from wildtable.web.seats import Seat

if TYPE_CHECKING:
    from wildtable.web.room import Room


def turn_key(room: Room) -> str:
    """The turn as the players know it, so that they stay done while somebody unseen acts."""
    return f"{room.table.shelf.open}:{room.known.round}:{room.known.turn}"


def sharers(room: Room, *, able: bool = False) -> set[str]:
    """The seats with a creature in the turn or, with `able`, one that can still act, if only to crawl."""
    known, game = room.known, room.table.game
    creatures = [each for each in known.seen.values() if game.slot(each) == known.turn and not each.dead]
    return {room.seats.owner(each).id for each in creatures if not (able and each.is_(HELPLESS))}


def say_done(room: Room, seat: Seat, done: bool) -> None:
    state, game = room.floor.state, room.table.game
    if not game.fighting:
        raise Refusal("There is no turn to end: no fight has started.")
    if not seat.designer and seat.id not in sharers(room):
        raise Refusal("It is not your turn.")
    ending = [held for held in state.held if held.trusted and held.text == "end"]
    unseen_turn = game.turn != room.known.turn
    if unseen_turn and not seat.designer:
        return
    if not done:
        if any(held.faces or held.wanted for held in ending):
            raise Refusal("The turn is already ending.")
        state.held = [held for held in state.held if held not in ending]
    state.turn = turn_key(room)
    finished = [each for each in state.done if each != seat.id] + [seat.id] * done
    everyone = sharers(room, able=True) <= set(finished)
    if done and not ending and (everyone or unseen_turn or not acting(game)):
        room.floor.enqueue(seat, "end", trusted=True)
    state.done = finished
