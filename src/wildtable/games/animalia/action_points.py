"""Action points: what a turn gives, and what a repeated action costs (A9 to A11, A38)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed
from wildtable.core.creature import DYING, HELPLESS, Creature, occurrences
from wildtable.games.animalia import terrain
from wildtable.games.animalia.conditions import PARALYZED, SLOWED
from wildtable.games.animalia.rounding import half_rounded_up

if TYPE_CHECKING:
    from wildtable.core.game import Game

FULL_AP: Final = 4
DOUBLE_HIT: Final = "double"  # counts as an action of its own, and costs 1 AP on top of the attack


def allowance(game: Game, creature: Creature) -> int:
    """Return the AP that the creature's turn gives it now. Outside a fight, return those of a first turn."""
    ap = max(1, FULL_AP - terrain.ap_loss(game, creature)) if terrain.is_extreme(game) else FULL_AP
    if not creature.is_(HELPLESS | SLOWED | DYING):
        return ap
    if creature.is_(HELPLESS):
        return 0
    if paralysis := creature.effect(PARALYZED):
        ap = max(1, ap - (paralysis.count if game.fighting else 1))
    return half_rounded_up(ap) if creature.is_(DYING) else ap


def cost(game: Game, deed: Deed) -> int:
    """Return the deed's cost in AP. An action that was used twice or more last round costs double in this one."""
    total, last_round = 0, deed.actor.done_before
    for action in deed.counts_as():
        points = 1 if action == DOUBLE_HIT else deed.points(game)
        total += 2 * points if len(last_round) >= 2 and occurrences(last_round, action) >= 2 else points
    return total


def warning(game: Game, deed: Deed) -> str:
    """Return the warning to show on an action that the creature has already taken this round, or ""."""
    if deed.points(game) and any(action in deed.actor.done for action in deed.counts_as()):
        return "A second use doubles its cost next round."
    return ""
