"""A turn is one move and one attack (P7).

A creature's `ap` counts how many of the two it has left. When that is 1, the move is the one left if `ATTACK_SPENT` is
in its `done`, and otherwise the attack is.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import MOVE, Deed
from wildtable.core.creature import Creature
from wildtable.core.errors import NOT_ALLOWED
from wildtable.core.moving import Stand

if TYPE_CHECKING:
    from wildtable.core.game import Game

ACTIONS_PER_TURN: Final = 2
ATTACK_SPENT: Final = "attack spent"  # Campaigns store this word.

# What a deed can cost, in the words that its button shows.
COSTS_NOTHING: Final = "free"
COSTS_MOVE: Final = "move"
COSTS_ATTACK: Final = "attack"
COSTS_BOTH: Final = "move and attack"


def has_move(creature: Creature) -> bool:
    return ATTACK_SPENT in creature.done if creature.ap == 1 else creature.ap > 1


def has_attack(creature: Creature) -> bool:
    return ATTACK_SPENT not in creature.done if creature.ap == 1 else creature.ap > 1


def set_actions(creature: Creature, actions: int) -> None:
    """Leave the creature that many actions. A single one is the attack."""
    creature.ap = actions
    creature.done = tuple([name for name in creature.done if name != ATTACK_SPENT])


def cost_of(game: Game, deed: Deed) -> str:
    """Return what a deed costs: the move for moving or standing, the attack for all else, and both if it is doubled."""
    points = deed.points(game)
    if points != 1:
        return COSTS_BOTH if points else COSTS_NOTHING
    return COSTS_MOVE if deed.effort == MOVE or isinstance(deed, Stand) else COSTS_ATTACK


def _already_spent(creature: Creature, cost: str) -> str:
    """Return the part of a cost that a creature with at most one action left lacks, or "" if it can pay."""
    if cost == COSTS_NOTHING:
        return ""
    if creature.ap == 0:
        return cost
    spent = COSTS_ATTACK if has_move(creature) else COSTS_MOVE
    return spent if cost in (spent, COSTS_BOTH) else ""


def unaffordable(game: Game, deed: Deed) -> str:
    """Return the sentence that refuses a deed for its cost, or "" if the actor can pay."""
    if deed.actor.ap > 1:
        return ""
    cost = cost_of(game, deed)
    spent = _already_spent(deed.actor, cost)
    if not spent:
        return ""
    if game.brief_refusals:
        return NOT_ALLOWED
    return f"That takes the turn's {cost}, and {deed.actor.name} has used its {spent}."


def pay(game: Game, deed: Deed) -> None:
    """Take a deed's cost from an actor that can afford it."""
    actor, cost = deed.actor, cost_of(game, deed)
    actor.done += deed.counts_as()
    if cost == COSTS_BOTH:
        actor.ap = 0
    elif cost != COSTS_NOTHING:
        actor.ap -= 1
        if cost == COSTS_ATTACK and actor.ap:
            actor.done += (ATTACK_SPENT,)
