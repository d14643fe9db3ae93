"""Reactions and rerolls that somebody has yet to take or pass."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from wildtable.core.actions import Action
from wildtable.core.amends import Amend
from wildtable.core.creature import Creature
from wildtable.core.play import answers
from wildtable.core.state import Offer
from wildtable.multiplayer.seats import Seat
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room


class Pending(NamedTuple):
    offer: Offer
    creature: Creature
    seat: Seat

    @property
    def key(self) -> tuple[str, int]:
        return self.offer.verb, self.offer.actor

    @property
    def why(self) -> str:
        return f"Waiting for {self.seat.called} to react or pass."


def pending(room: Room) -> list[Pending]:
    """Those that their seat could take now, as far as it knows."""
    game, found = room.table.game, dict[tuple[str, int], Pending]()
    for offer in game.offers:
        creature = game.creature(offer.actor)
        if creature is None or offer.verb not in game.setup.creature_verbs:
            continue
        each = Pending(offer, creature, room.seats.owner(creature))
        waived = each.key in room.queue.state.passed or (each.seat.always_pass and (game.fighting or offer.fleeting))
        if not waived and answers(room.game_for(each.seat), offer):
            found[each.key] = each
    return list(found.values())


def in_the_way(room: Room, seat: Seat, action: Action) -> Pending | None:
    """Another seat's offer that this action would close."""
    if isinstance(action, Amend):
        return None
    return next((each for each in _of_others(room, seat) if each.offer.fleeting or not action.reaction), None)


def guard_amends(room: Room, seat: Seat) -> None:
    """An edit of the scene closes rerolls and their like. It can't be held as a command is, so it is refused."""
    for each in _of_others(room, seat):
        if each.offer.fleeting:
            way_out = ", or press Go on at the table first" if seat.designer else ""
            raise Refusal(f"{each.why} Try again after that{way_out}.")


def _of_others(room: Room, seat: Seat) -> list[Pending]:
    """To wait for an unseen creature would give it away."""
    return [each for each in pending(room) if each.seat is not seat and each.creature.id in room.known.seen]
