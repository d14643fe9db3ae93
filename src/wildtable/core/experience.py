"""Experience points, for games whose creatures have an `xp` field."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import limits
from wildtable.core.actions import Verb
from wildtable.core.creature import Creature
from wildtable.core.designer_commands import DesignerAction
from wildtable.core.grammar import Args
from wildtable.core.log import BOON

if TYPE_CHECKING:
    from wildtable.core.game import Game


def xp(creature: Creature) -> int:
    points: int = creature.sheet.fields.get("xp", 0)
    return points


class Award(DesignerAction):
    verb = "award"

    def __init__(self, args: Args) -> None:
        super().__init__(args.creature("NAME"))
        self.points = args.number("N", least=1)

    def refusal(self, game: Game) -> str:
        return f"Nobody holds more than {limits.NUMBER:,} XP." if xp(self.target) + self.points > limits.NUMBER else ""

    def apply(self, game: Game) -> None:
        game.rewrite(self.target, {"xp": xp(self.target) + self.points})
        game.say(BOON, "{} earns {} XP", self.target, self.points)


AWARD: Final = Verb("award NAME N", "Award experience points.", Award, labels={"N": "XP"})
