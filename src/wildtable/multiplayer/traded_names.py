"""Following creatures that have traded names, as numbered foes do, in whatever refers to a creature by its name."""

from wildtable.core.game import Game
from wildtable.core.numbering import with_new_names
from wildtable.core.state import State
from wildtable.multiplayer.queue_state import QueueState
from wildtable.multiplayer.seats import Seats


def traded_names(before: State, now: State) -> dict[str, str]:
    """Return the creatures' new names by their old, if any name has passed from one creature to another."""
    names = {creature.id: creature.name for creature in now.creatures}
    renames = {was.name: names[was.id] for was in before.creatures if names.get(was.id, was.name) != was.name}
    return {} if renames.keys().isdisjoint(renames.values()) else renames


def follow_traded_names(before: State, game: Game, seats: Seats, queue: QueueState) -> None:
    """Keep each claim, held command and requested check with the creature that it was for."""
    renames = traded_names(before, game)
    if not renames:
        return
    owners = {renames[was.name]: seats.owner(was) for was in before.creatures if was.name in renames}
    for name, seat in owners.items():
        if seats.owner(game[name]) is not seat:
            seats.give(seat, game[name])
    for held in queue.held:
        if held.trusted or held.seat == seats.designer.id:  # a player's names only creatures that have been met
            held.text, held.shown = (with_new_names(game, text, renames) for text in (held.text, held.shown))
    for ask in queue.asks:
        if ask.creature in renames:
            ask.creature = renames[ask.creature]
            ask.command, ask.shown = (with_new_names(game, text, renames) for text in (ask.command, ask.shown))
