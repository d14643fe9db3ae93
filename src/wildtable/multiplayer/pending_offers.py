"""Reactions and rerolls that somebody has yet to take or pass."""

from typing import NamedTuple

from wildtable.core.actions import Action
from wildtable.core.amends import Amend
from wildtable.core.creature import Creature
from wildtable.core.play import answers
from wildtable.core.state import Offer
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.refusal import Refusal


class Pending(NamedTuple):
    """An open offer, with the creature that has it and the seat that plays that creature."""

    offer: Offer
    creature: Creature
    seat: Seat

    @property
    def key(self) -> tuple[str, int]:
        return self.offer.verb, self.offer.actor

    @property
    def why(self) -> str:
        """The sentence for a command that waits on this offer."""
        return f"Waiting for {self.seat.name_in_sentence} to react or pass."


def pending(shared: SharedTable) -> list[Pending]:
    """Return the offers that their seat hasn't passed and, as far as it knows, could take now."""
    game, found = shared.table.game, dict[tuple[str, int], Pending]()
    for offer in game.offers:
        creature = game.creature(offer.actor)
        if creature is None or offer.verb not in game.setup.creature_verbs:
            continue
        each = Pending(offer, creature, shared.seats.owner(creature))
        passed = each.key in shared.queue_state.passed or (each.seat.always_pass and (game.fighting or offer.fleeting))
        if not passed and answers(shared.game_for(each.seat), offer):
            found[each.key] = each
    return list(found.values())


def last_blow_can_be_answered(shared: SharedTable) -> bool:
    """Return whether one side looks beaten, but one of its creatures has yet to take or pass a parry or the like."""
    winner = shared.table.game.winner()
    return bool(winner) and any(each.offer.fleeting and each.creature.side != winner for each in pending(shared))


def waive(shared: SharedTable, offers: list[Pending]) -> None:
    """Record that these offers are declined."""
    shared.queue_state.passed += [each.key for each in offers]


def pass_offers(shared: SharedTable, seat: Seat, creature_name: str) -> None:
    """Decline the seat's offers, or only the named creature's. The Designer may name any creature."""
    if creature_name:
        named = [each for each in pending(shared) if each.creature.name == creature_name]
        waive(shared, [each for each in named if each.seat is seat or seat.designer])
    else:
        waive(shared, [each for each in pending(shared) if each.seat is seat])


def blocking_offer(shared: SharedTable, seat: Seat, action: Action) -> Pending | None:
    """Return an offer of another seat that this action would close, if there is one.

    A check that was asked for leaves the seat's own offers open. No roll can leave open an offer to amend the last
    one, so the check waits for such an offer too.
    """
    if isinstance(action, Amend):
        return None
    offers = [each for each in _of_other_seats(shared, seat) if each.offer.fleeting or not action.reaction]
    if action.aside:
        offers += [each for each in pending(shared) if each.seat is seat and each.offer.fleeting]
    return next(iter(offers), None)


def refuse_edit_during_rerolls(shared: SharedTable, seat: Seat) -> None:
    """Refuse an edit of the scene that would close another seat's reroll or the like, since an edit can't be held."""
    for each in _of_other_seats(shared, seat):
        if each.offer.fleeting:
            alternative = ", or press Go on at the table first" if seat.designer else ""
            raise Refusal(f"{each.why} Try again after that{alternative}.")


def _of_other_seats(shared: SharedTable, seat: Seat) -> list[Pending]:
    """Return the other seats' offers, less those of unseen creatures: waiting for one would give it away."""
    return [each for each in pending(shared) if each.seat is not seat and each.creature.id in shared.known.seen]
