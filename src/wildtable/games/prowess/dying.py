"""Dying, at 0 HP (P8)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.conditions import Countdown
from wildtable.core.creature import HELPLESS, Creature
from wildtable.core.modifiers import FAILURE, ROLLS, Modifier

if TYPE_CHECKING:
    from wildtable.core.game import Game


class Dying(Countdown):
    def turns(self, game: Game, creature: Creature) -> int:
        turns: int = game.setup.house["dying_turns"]
        return turns


DYING: Final = Dying(
    "dying",
    "Unconscious. It fails to evade, recovers no prowess dice, and dies as its last turn ends.",
    "On being healed.",
    (Modifier(ROLLS, 0, "Dying", FAILURE, ("evasion",)),),
    HELPLESS,
)
