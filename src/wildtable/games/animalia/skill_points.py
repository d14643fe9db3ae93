"""Skill points, and the talents that come with spending them (A51, A52)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import ANYTIME, Deed, Verb
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import Creature
from wildtable.core.designer_commands import DesignerAction
from wildtable.core.grammar import Args
from wildtable.core.log import BOON
from wildtable.games.animalia import schema
from wildtable.games.animalia.rounding import int_if_whole
from wildtable.games.animalia.sheet import MAX_SKILL, SKILL_TITLES, SKILLS, sheet_of
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game


def _points_after(creature: Creature, change: float) -> object:
    """Return the creature's skill points after the change.

    An award has at most nine decimal places, so rounding to nine keeps the sum exact.
    """
    return int_if_whole(round(sheet_of(creature).points + change, 9))


class AwardSkillPoints(DesignerAction):
    """The Designer's `award` command, which gives a creature whole or partial skill points."""

    verb = "award"

    def __init__(self, args: Args) -> None:
        super().__init__(args.creature("NAME"))
        numerator, denominator = args.decimal("N")
        self.points = numerator / denominator

    def refusal(self, game: Game) -> str:
        return "Nobody holds more than 1,000 skill points." if sheet_of(self.target).points + self.points > 1000 else ""

    def apply(self, game: Game) -> None:
        game.rewrite(self.target, {"points": _points_after(self.target, self.points)})
        game.say(
            BOON, "{} earns {} skill point{}", self.target, int_if_whole(self.points), "" if self.points == 1 else "s"
        )


class Raise(Deed):
    """Spend a point to raise a skill, and perhaps learn a talent of that skill or swap the `old` one for the `new`."""

    verb = "raise"
    effort = ANYTIME

    def __init__(self, actor: Creature, skill: str, new: str = "", old: str = "") -> None:
        super().__init__(actor)
        self.skill = skill
        self.new = new
        self.old = old

    def obstacle(self, game: Game) -> str:
        name, sheet = self.actor.name, sheet_of(self.actor)
        if game.fighting:
            return "Skills are raised between fights. Finish this one first."
        if sheet.points < 1:
            return f"Raising a skill takes a whole point, and {name} has {int_if_whole(sheet.points)}."
        if sheet.skill(self.skill) >= MAX_SKILL:
            return f"{name}'s {SKILL_TITLES[self.skill]} is already {MAX_SKILL}, which is the top."
        return self._talent_refusal(game) if self.new else ""

    def _talent_refusal(self, game: Game) -> str:
        name, sheet, talent = self.actor.name, sheet_of(self.actor), game.setup.definition(schema.Talent, self.new)
        skill = talent.skill
        level = sheet.skill(skill) + 1 if skill == self.skill else sheet.skill(skill)
        if self.old and self.old not in sheet.talents:
            return f"{name} has no talent {self.old} to swap."
        if self.new in sheet.talents:
            return f"{name} already has {self.new}."
        if not self.old and skill != self.skill:
            return f"{self.new} is a talent of {SKILL_TITLES[skill]}, and this raises {SKILL_TITLES[self.skill]}."
        if talent.level > level:
            return f"{self.new} needs {SKILL_TITLES[skill]} {talent.level}, and {name} would have {level}."
        try:
            game.setup.sheet({**sheet.fields, **self._changes()})
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _changes(self) -> dict[str, object]:
        """Return the creature fields that the raise changes."""
        sheet = sheet_of(self.actor)
        talents = [self.new if talent == self.old else talent for talent in sheet.talents]
        return {
            self.skill: sheet.skill(self.skill) + 1,
            "points": _points_after(self.actor, -1.0),
            "talents": [*talents, self.new] if self.new and not self.old else talents,
        }

    def apply(self, game: Game) -> None:
        game.rewrite(self.actor, self._changes())
        learned = f", and learns {self.new}" if self.new else ""
        if self.old:
            learned += f" in place of {self.old}"
        level = sheet_of(self.actor).skill(self.skill)
        game.say(BOON, "{} raises {} to {}{}", self.actor, SKILL_TITLES[self.skill], level, learned)


def _read_raise(args: Args) -> Deed:
    if args.has("talent") and args.has("swap"):
        raise Refusal("A raise brings a new talent or a swap, not both.")
    new_then_old = args.all("talent") + args.all("swap")[::-1]
    names = [args.game.setup.definition(schema.Talent, word).name for word in new_then_old]
    return Raise(args.actor, args.choice("SKILL", SKILLS, "a skill"), *names)


VERBS: Final[list[Verb]] = [
    Verb("award NAME N", "Award skill points, whole or in part.", AwardSkillPoints, labels={"N": "Skill points"}),
    Verb(
        "NAME raise SKILL [talent NEW] [swap OLD for NEW]",
        "Spend a point on a skill, and take a talent of that skill or swap one.",
        _read_raise,
        labels={"talent NEW": "New talent", "swap OLD": "Talent to give up", "swap NEW": "Talent to take instead"},
        permissions={"talent": ANYBODY, "swap": ANYBODY},
    ),
]
