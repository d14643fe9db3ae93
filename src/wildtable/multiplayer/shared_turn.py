"""A turn that several seats share ends when each of them has said that it is done."""

from contextlib import suppress

from wildtable.core.creature import HELPLESS
from wildtable.core.turns import End, acting
from wildtable.multiplayer.command_queue import CommandQueue
from wildtable.multiplayer.queue_state import HeldCommand
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.refusal import Refusal


def seats_in_turn(shared: SharedTable, *, able: bool = False) -> set[str]:
    """Return the seats with a creature in the turn or, with `able`, one that can still act, if only to crawl."""
    known, game = shared.known, shared.table.game
    creatures = [each for each in known.seen.values() if game.on_turn(each) and not each.dead]
    return {shared.seats.owner(each).id for each in creatures if not (able and each.is_(HELPLESS))}


def say_done(queue: CommandQueue, seat: Seat, done: bool) -> None:
    """Record that a seat has finished with the turn, or hasn't after all. The last to finish ends the turn."""
    shared, state, game = queue.shared, queue.state, queue.shared.table.game
    if not game.fighting:
        raise Refusal("There is no turn to end: no fight has started.")
    if not seat.designer and seat.id not in seats_in_turn(shared):
        raise Refusal("It is not your turn.")
    ending = _held_endings(queue)
    finished = [each for each in state.done if each != seat.id]
    if done:
        finished.append(seat.id)
    elif any(held.rolling for held in ending):
        raise Refusal("The turn is already ending.")
    else:
        state.held = [held for held in state.held if held not in ending]
    state.turn = _turn_key(shared)
    everyone = seats_in_turn(shared, able=True) <= set(finished)
    if done and not ending and (everyone or not acting(game)):
        queue.add_trusted(seat, End())
    state.done = finished


def end_if_all_are_done(queue: CommandQueue) -> bool:
    """End the turn if nobody is awaited any longer, and return whether it did.

    The last creature that was awaited may have fallen, or been handed to a seat that is done.
    """
    shared, state = queue.shared, queue.state
    done = [seat for seat in state.done if seat in shared.seats]
    if not done or state.paused or state.turn != _turn_key(shared):
        return False
    if _held_endings(queue) or not seats_in_turn(shared, able=True) <= set(done):
        return False
    with suppress(Refusal):  # as on a full disk
        queue.add_trusted(shared.seats[done[-1]], End())
        return True
    return False


def forget_finished_turn(shared: SharedTable) -> None:
    """Clear the list of seats that are done, once their turn is over."""
    state = shared.queue_state
    if state.done and state.turn != _turn_key(shared):
        state.done = []


def _turn_key(shared: SharedTable) -> str:
    table = shared.table
    return f"{table.scene_index.open}:{table.game.round}:{table.game.turn}"


def _held_endings(queue: CommandQueue) -> list[HeldCommand]:
    return [held for held in queue.state.held if held.trusted and held.ends_turn]
