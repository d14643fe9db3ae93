"""Area effects: who is inside one, and the check that halves its damage (A21)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import health, reach
from wildtable.core.actions import Action, Verb
from wildtable.core.area import Area
from wildtable.core.checks import Check, attempt, new_check, prepare
from wildtable.core.creature import HELPLESS, Creature
from wildtable.core.damage import HALVED, deal_damage
from wildtable.core.effects import afflict
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE, square_part
from wildtable.core.modifiers import FAILURE
from wildtable.core.names import keyword

if TYPE_CHECKING:
    from wildtable.core.game import Game


def saving_check(game: Game, creature: Creature, skill: str, label: str, gives: str, source: Creature | None) -> Check:
    """Return a check to avoid harm from an area, a talent, an item or the ground. The Passed Out fail it."""
    check = new_check(game, creature, (skill,), label)
    check.other, check.against = source, keyword(gives) if gives else ""
    check.imposed = source is not None and source is not creature
    if creature.is_(HELPLESS):
        check.add(0, "Passed Out", FAILURE)
    return prepare(game, check)


def placing_refusal(game: Game, actor: Creature, area: Area, feet: int) -> str:
    """Return why range or a wall keeps the actor from putting an area there. The range is to the area's near edge."""
    return reach.square_out_of_reach(game, actor, area.centre, feet, "it", area.diameter)


def creatures_caught(game: Game, area: Area) -> list[Creature]:
    """Return the living creatures inside, in scene order. Their rolls don't affect each other, and odds are told so."""
    return game.chance.apart(area.creatures(game))


def saves(game: Game, creature: Creature, skill: str, dt: int, gives: str, source: Creature | None) -> bool:
    """Roll the creature's check against an area, and return whether it passed."""
    return attempt(game, saving_check(game, creature, skill, "check against the area", gives, source), dt)


class DesignerArea(Action):
    """The Designer's `area` command, for a fire, a rockfall or a peal of thunder."""

    verb = "area"

    def __init__(self, args: Args) -> None:
        self.centre = args.square("SQUARE")
        self.diameter = args.number("DIAMETER", least=0)
        self.dice = args.dice("DICE")
        self.type = args.choice("TYPE", health.DAMAGE_TYPES, "a damage type")
        self.save = args.choice("save", args.game.rules.skills, "a skill")
        self.dt = args.number("dt")
        self.gives = args.game.setup.giveable(args.word("gives")) if args.has("gives") else None

    def area(self, game: Game) -> Area:
        return Area(self.centre, self.diameter)

    def refusal(self, game: Game) -> str:
        return self.area(game).refusal(game)

    def succeeded(self, game: Game) -> bool | None:
        return None

    def apply(self, game: Game) -> None:
        game.say(
            NOTE, "Something {} fills {} ft around {}", self.type, self.diameter, square_part(game.board, self.centre)
        )
        for target in creatures_caught(game, self.area(game)):
            passed = saves(game, target, self.save, self.dt, self.gives.name if self.gives else "", None)
            deal_damage(game, target, self.dice, self.type, halvings=HALVED if passed else ())
            if self.gives and not passed:
                afflict(game, target, self.gives)


VERBS: Final[list[Verb]] = [
    Verb(
        "area SQUARE DIAMETER DICE TYPE (save SKILL) (dt N) [gives CONDITION]",
        "Everyone inside makes the check. Those who pass take half the damage and no condition.",
        DesignerArea,
    )
]
