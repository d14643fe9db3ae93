"""The Dying condition, which a creature gains at 0 HP (P8)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.conditions import Countdown
from wildtable.core.creature import HELPLESS, Creature
from wildtable.core.modifiers import FAILURE, ROLLS, Modifier
from wildtable.games.prowess.schema import HouseRules

if TYPE_CHECKING:
    from wildtable.core.game import Game


class Dying(Countdown):
    def turns(self, game: Game, creature: Creature) -> int:
        return game.setup.house_rules(HouseRules).dying_turns


DYING: Final = Dying(
    "dying",
    "Unconscious. It fails to evade, recovers no prowess dice, and dies as its last turn ends.",
    "On being healed.",
    (Modifier(ROLLS, 0, "Dying", FAILURE, ("evasion",)),),
    HELPLESS,
)
