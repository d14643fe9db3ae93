"""Falls, in place of the game's own rule (G2, G3)."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from wildtable.core import health
from wildtable.core.actions import ANYTIME, Deed, Verb
from wildtable.core.creature import HELPLESS, LYING, Creature
from wildtable.core.effects import HEALED, RESTED, Condition, afflict
from wildtable.core.grammar import Args, whole
from wildtable.core.log import FAILED, MOVED, PASSED
from wildtable.dice import parse
from wildtable.modules.gravity.pull import FEET_IN_A_METRE, HIGH, LOW, NORMAL, gravity

if TYPE_CHECKING:
    from wildtable.core.game import Game


class Drop:
    """How falls go in one strength of gravity. Heights are in metres."""

    def __init__(self, per_die: int, most_dice: int, prone_over: int, knockout_over: int) -> None:
        self.per_die = per_die
        self.most_dice = most_dice
        self.prone_over = prone_over
        self.knockout_over = knockout_over


DROPS: Final = {NORMAL: Drop(5, 50, 50, 100), HIGH: Drop(3, 100, 25, 50), LOW: Drop(10, 50, 100, 200)}

# For a game that has no such condition of its own.
UNCONSCIOUS: Final = Condition(
    "unconscious",
    "No actions and no reactions.",
    "On gaining HP, or after a rest.",
    flags=HELPLESS,
    ends=HEALED | RESTED,
)

_D100: Final = parse("1d100")
_UNITS: Final = "m|metres|ft"


class Fall(Deed):
    verb = "fall"
    effort = ANYTIME
    passive = True

    def __init__(self, actor: Creature, metres: int) -> None:
        super().__init__(actor)
        self.metres = metres

    def apply(self, game: Game) -> None:
        actor, drop = self.actor, DROPS[gravity(game)]
        game.say(MOVED, "{} falls {} m in {} gravity", actor, self.metres, gravity(game))
        dice = min(drop.most_dice, self.metres // drop.per_die)
        hurt = dice > 0 and health.suffer(game, actor, parse(f"{dice}d10"), "bludgeoning") > 0
        if self.metres > drop.prone_over and not actor.is_(LYING):
            afflict(game, actor, game.setup.condition(game.rules.lying))
        if self.metres > drop.knockout_over and hurt and actor.hp > 0 and self._knocked_out(game):
            afflict(game, actor, game.setup.condition(game.rules.unconscious))

    def _knocked_out(self, game: Game) -> bool:
        chance: int = game.setup.house["knockout_chance"]
        face = game.chance.ask(self.actor.id, "knockout roll", _D100, (chance + 1,))
        kind = FAILED if face <= chance else PASSED
        game.say(kind, "{}'s knockout roll is {}, where {} or less knocks out", self.actor, face, chance)
        return face <= chance

    def words(self) -> list[str]:
        return [str(self.metres), "m"]


def _read(args: Args) -> Deed:
    typed = (args.word("N") + args.word(_UNITS)[:1]).lower()  # so that "9m" is as good as "9 m"
    height = whole(re.sub(r"(m|ft?)$", "", typed), 0)
    return Fall(args.actor, height if typed.endswith("m") else height // FEET_IN_A_METRE)


VERBS: Final[list[Verb]] = [
    Verb(f"NAME fall N [{_UNITS}]", "Fall that far: in feet, unless you write m. Free, at any time.", _read)
]
