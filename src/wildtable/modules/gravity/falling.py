"""Falls, which replace any rule that the game has for them (G2, G3)."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from wildtable.core.actions import ANYTIME, Deed, Verb
from wildtable.core.creature import HELPLESS, LYING, Creature
from wildtable.core.damage import deal_damage
from wildtable.core.effects import HEALED, RESTED, Condition, afflict
from wildtable.core.grammar import Args, whole
from wildtable.core.log import FAILED, MOVED, PASSED
from wildtable.dice import parse
from wildtable.modules.gravity.levels import HIGH, LOW, NORMAL, gravity_level
from wildtable.modules.gravity.metres import FEET_IN_A_METRE
from wildtable.modules.gravity.schema import HouseRules

if TYPE_CHECKING:
    from wildtable.core.game import Game


class FallRule:
    """What a fall does at one level of gravity. Heights are in metres."""

    def __init__(self, metres_per_die: int, most_dice: int, prone_over: int, knockout_over: int) -> None:
        self.metres_per_die = metres_per_die
        self.most_dice = most_dice
        self.prone_over = prone_over
        self.knockout_over = knockout_over


FALL_RULES: Final = {NORMAL: FallRule(5, 50, 50, 100), HIGH: FallRule(3, 100, 25, 50), LOW: FallRule(10, 50, 100, 200)}

# The module adds this to a game that has no such condition of its own.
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
        actor, rule = self.actor, FALL_RULES[gravity_level(game)]
        game.say(MOVED, "{} falls {} m in {} gravity", actor, self.metres, gravity_level(game))
        dice = min(rule.most_dice, self.metres // rule.metres_per_die)
        hurt = dice > 0 and deal_damage(game, actor, parse(f"{dice}d10"), "bludgeoning") > 0
        if self.metres > rule.prone_over and not actor.is_(LYING):
            afflict(game, actor, game.setup.condition(game.rules.lying))
        if self.metres > rule.knockout_over and hurt and actor.hp > 0 and self._roll_knockout(game):
            afflict(game, actor, game.setup.condition(game.rules.unconscious))

    def _roll_knockout(self, game: Game) -> bool:
        chance = game.setup.house_rules(HouseRules).knockout_chance
        face = game.chance.ask(self.actor.id, "knockout roll", _D100, (chance + 1,))
        kind = FAILED if face <= chance else PASSED
        game.say(kind, "{}'s knockout roll is {}, where {} or less knocks out", self.actor, face, chance)
        return face <= chance

    def words(self) -> list[str]:
        return [str(self.metres), "m"]


def _read_fall(args: Args) -> Deed:
    typed = (args.word("N") + args.word(_UNITS)[:1]).lower()  # Both "9m" and "9 m" are accepted.
    height = whole(re.sub(r"(m|ft?)$", "", typed), 0)
    return Fall(args.actor, height if typed.endswith("m") else height // FEET_IN_A_METRE)


VERBS: Final[list[Verb]] = [
    Verb(
        f"NAME fall N [{_UNITS}]",
        "Fall that far: in feet, unless you write m. Free, at any time.",
        _read_fall,
        labels={"N": "Height", _UNITS: "Unit"},
        replaces=True,
    )
]
