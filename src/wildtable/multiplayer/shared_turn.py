"""A turn that several seats share ends when each of them has said that it is done."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from wildtable.core.creature import HELPLESS
from wildtable.core.turns import acting
from wildtable.multiplayer.queue_state import Held
from wildtable.multiplayer.seats import Seat
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room


def turn_key(room: Room) -> str:
    """The turn as the players know it, so that they stay done while somebody unseen acts."""
    return f"{room.table.scene_index.open}:{room.known.round}:{room.known.turn}"


def sharers(room: Room, *, able: bool = False) -> set[str]:
    """The seats with a creature in the turn or, with `able`, one that can still act, if only to crawl."""
    known, game = room.known, room.table.game
    creatures = [each for each in known.seen.values() if game.turn_name(each) == known.turn and not each.dead]
    return {room.seats.owner(each).id for each in creatures if not (able and each.is_(HELPLESS))}


def say_done(room: Room, seat: Seat, done: bool) -> None:
    state, game = room.queue.state, room.table.game
    if not game.fighting:
        raise Refusal("There is no turn to end: no fight has started.")
    if not seat.designer and seat.id not in sharers(room):
        raise Refusal("It is not your turn.")
    ending = _ending(room)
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
        room.queue.enqueue(seat, "end", trusted=True)
    state.done = finished


def end_if_all_are_done(room: Room) -> bool:
    """Whether it did. The last who was awaited may have fallen, or been handed to a seat that is done."""
    state = room.queue.state
    done = [seat for seat in state.done if seat in room.seats]
    if not done or state.paused or state.turn != turn_key(room) or room.table.game.turn != room.known.turn:
        return False
    if _ending(room) or not sharers(room, able=True) <= set(done):
        return False
    with suppress(Refusal):  # as on a full disk
        room.queue.enqueue(room.seats[done[-1]], "end", trusted=True)
        return True
    return False


def _ending(room: Room) -> list[Held]:
    return [held for held in room.queue.state.held if held.trusted and held.text == "end"]
