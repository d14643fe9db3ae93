"""Skill points, and the talents that come with spending them (A51, A52)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import ANYTIME, Deed, Verb
from wildtable.core.creature import Creature
from wildtable.core.designer_commands import DesignerAction
from wildtable.core.grammar import Args
from wildtable.core.log import BOON
from wildtable.games.animalia.sheet import SKILL_TITLES, SKILLS, TOP_SKILL, animal
from wildtable.games.animalia.terrain import plain
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game


def _points_after(creature: Creature, change: float) -> object:
    """An award has at most nine decimal places, so rounding to nine keeps the sum exact."""
    return plain(round(animal(creature).points + change, 9))


class Award(DesignerAction):
    verb = "award"

    def __init__(self, args: Args) -> None:
        super().__init__(args.creature("NAME"))
        numerator, denominator = args.decimal("N")
        self.points = numerator / denominator

    def refusal(self, game: Game) -> str:
        return "Nobody holds more than 1,000 skill points." if animal(self.target).points + self.points > 1000 else ""

    def apply(self, game: Game) -> None:
        game.rewrite(self.target, {"points": _points_after(self.target, self.points)})
        game.say(BOON, "{} earns {} skill point{}", self.target, plain(self.points), "s" * (self.points != 1))


class Raise(Deed):
    """One point raises one skill, and brings a new talent of that skill or a swap of one talent for another."""

    verb = "raise"
    effort = ANYTIME

    def __init__(self, actor: Creature, skill: str, new: str = "", old: str = "") -> None:
        super().__init__(actor)
        self.skill = skill
        self.new = new
        self.old = old

    def obstacle(self, game: Game) -> str:
        name, sheet = self.actor.name, animal(self.actor)
        if game.fighting:
            return "Skills are raised between fights. Finish this one first."
        if sheet.points < 1:
            return f"Raising a skill takes a whole point, and {name} has {plain(sheet.points)}."
        if sheet.skill(self.skill) >= TOP_SKILL:
            return f"{name}'s {SKILL_TITLES[self.skill]} is already {TOP_SKILL}, which is the top."
        return self._unlearnable(game) if self.new else ""

    def _unlearnable(self, game: Game) -> str:
        name, sheet, talent = self.actor.name, animal(self.actor), game.setup.entry("talent", self.new)
        skill = talent["skill"]
        level = sheet.skill(skill) + (skill == self.skill)
        if self.old and self.old not in sheet.talents:
            return f"{name} has no talent {self.old} to swap."
        if self.new in sheet.talents:
            return f"{name} already has {self.new}."
        if not self.old and skill != self.skill:
            return f"{self.new} is a talent of {SKILL_TITLES[skill]}, and this raises {SKILL_TITLES[self.skill]}."
        if talent["level"] > level:
            return f"{self.new} needs {SKILL_TITLES[skill]} {talent['level']}, and {name} would have {level}."
        try:
            game.setup.sheet({**sheet.fields, **self._changes()})
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _changes(self) -> dict[str, object]:
        sheet = animal(self.actor)
        talents = [self.new if talent == self.old else talent for talent in sheet.talents]
        return {
            self.skill: sheet.skill(self.skill) + 1,
            "points": _points_after(self.actor, -1.0),
            "talents": [*talents, self.new] if self.new and not self.old else talents,
        }

    def apply(self, game: Game) -> None:
        game.rewrite(self.actor, self._changes())
        learned = f", and learns {self.new}" * bool(self.new) + f" in place of {self.old}" * bool(self.old)
        level = animal(self.actor).skill(self.skill)
        game.say(BOON, "{} raises {} to {}{}", self.actor, SKILL_TITLES[self.skill], level, learned)


def _read_raise(args: Args) -> Deed:
    if args.has("talent") and args.has("swap"):
        raise Refusal("A raise brings a new talent or a swap, not both.")
    names = [args.game.setup.entry("talent", word)["name"] for word in args.all("talent") + args.all("swap")[::-1]]
    return Raise(args.actor, args.choice("SKILL", SKILLS, "a skill"), *names)


VERBS: Final[list[Verb]] = [
    Verb("award NAME N", "Award skill points, whole or in part.", Award),
    Verb(
        "NAME raise SKILL [talent NEW] [swap OLD for NEW]",
        "Spend a point on a skill, and take a talent of that skill or swap one.",
        _read_raise,
    ),
]
