"""Action points: what a turn gives, and what a repeated action costs (A9 to A11, A38)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed
from wildtable.core.creature import DYING, HELPLESS, Creature
from wildtable.games.animalia import terrain
from wildtable.games.animalia.conditions import PARALYZED
from wildtable.games.animalia.sheet import half_up

if TYPE_CHECKING:
    from wildtable.core.game import Game

FULL_AP: Final = 4
DOUBLE_HIT: Final = "double"  # an action of its own, for 1 AP on top of the attack


def allowance(game: Game, creature: Creature) -> int:
    """The AP of its turn now or, outside a fight, of a first turn."""
    if creature.is_(HELPLESS):
        return 0
    ap = max(1, FULL_AP - terrain.weariness(game, creature))
    if paralysis := creature.effect(PARALYZED):
        ap = max(1, ap - (paralysis.count if game.fighting else 1))
    return half_up(ap) if creature.is_(DYING) else ap


def cost(game: Game, deed: Deed) -> int:
    """An action used twice or more last round costs double in this one."""
    total = 0
    for action in deed.counts_as():
        points = 1 if action == DOUBLE_HIT else deed.points(game)
        total += 2 * points if sum(done == action for done in deed.actor.done_before) >= 2 else points
    return total


def warning(game: Game, deed: Deed) -> str:
    """Shown beforehand, on an action that the creature has already taken this round."""
    if deed.points(game) and any(action in deed.actor.done for action in deed.counts_as()):
        return "A second use doubles its cost next round."
    return ""
