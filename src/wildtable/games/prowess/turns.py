"""A turn is one move and one attack (P7). A creature's `ap` holds a bit for each that it has left."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import MOVE, Deed
from wildtable.core.errors import NOT_ALLOWED
from wildtable.core.moving import Stand

if TYPE_CHECKING:
    from wildtable.core.game import Game

THE_MOVE: Final = 1
THE_ATTACK: Final = 2
WHOLE_TURN: Final = THE_MOVE | THE_ATTACK
NAMES: Final = {0: "free", THE_MOVE: "move", THE_ATTACK: "attack", WHOLE_TURN: "move and attack"}


def takes(game: Game, deed: Deed) -> int:
    """Moving and standing take the move, and anything else the attack. What costs double takes both."""
    points = deed.points(game)
    if points != 1:
        return WHOLE_TURN if points else 0
    return THE_MOVE if deed.effort == MOVE or isinstance(deed, Stand) else THE_ATTACK


def unaffordable(game: Game, deed: Deed) -> str:
    needed = takes(game, deed)
    missing = needed & ~deed.actor.ap
    if not missing or game.brief_refusals:
        return NOT_ALLOWED if missing else ""
    return f"That takes the turn's {NAMES[needed]}, and {deed.actor.name} has used its {NAMES[missing]}."
