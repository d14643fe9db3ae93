"""Spending XP on proficiencies, perks and spells (C11)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import limits
from wildtable.core.actions import ANYTIME, Deed, Verb
from wildtable.core.creature import Creature
from wildtable.core.experience import AWARD, xp
from wildtable.core.log import BOON, SHEET, Secret
from wildtable.core.names import quoted, titled
from wildtable.games.composure.schema import MAX_PROFICIENCY, Perk
from wildtable.games.composure.sheet import ATTRIBUTES, sheet_of

if TYPE_CHECKING:
    from wildtable.core.game import Game

XP_PER_LEVEL: Final = 3


def training_cost(level: int) -> int:
    """Return the XP that it costs to raise a proficiency to `level` from the one below."""
    return XP_PER_LEVEL * level


def _missing_proficiency(perk: Perk, proficiencies: dict[str, int]) -> str:
    """Return the sentence that says why those proficiencies aren't enough for a perk, or "" if they are."""
    for skill, least in perk.needs.items():
        if (level := proficiencies.get(skill, 0)) < least:
            return f"{perk.name} needs {titled(skill)} +{least}, and that is only +{level}."
    return ""


def _too_little_xp(creature: Creature, cost: int) -> str:
    return f"That costs {cost} XP, and {creature.name} has {xp(creature)}." if cost > xp(creature) else ""


class Train(Deed):
    """Spend XP to raise a proficiency by one."""

    verb = "train"
    effort = ANYTIME

    def __init__(self, actor: Creature, skill: str) -> None:
        super().__init__(actor)
        self.skill = skill
        self.level = sheet_of(actor).proficiencies.get(skill, 0) + 1

    def obstacle(self, game: Game) -> str:
        if self.skill in ATTRIBUTES:
            return f"{titled(self.skill)} is an attribute, and XP raises only proficiencies."
        if self.level > MAX_PROFICIENCY or len({*sheet_of(self.actor).proficiencies, self.skill}) > limits.LIST_ITEMS:
            return f"A creature has at most {limits.LIST_ITEMS} proficiencies, of at most +{MAX_PROFICIENCY}."
        return _too_little_xp(self.actor, training_cost(self.level))

    def apply(self, game: Game) -> None:
        actor, cost = self.actor, training_cost(self.level)
        proficiencies = {**sheet_of(actor).proficiencies, self.skill: self.level}
        game.rewrite(actor, {"proficiencies": proficiencies, "xp": xp(actor) - cost})
        game.say(
            BOON, "{} trains{}", actor, Secret(actor, SHEET, f" {titled(self.skill)} to +{self.level}, for {cost} XP")
        )

    def label(self) -> str:
        return f"Train {titled(self.skill)} ({training_cost(self.level)} XP)"

    def words(self) -> list[str]:
        return [quoted(self.skill)]


class Learn(Deed):
    """Spend XP on a perk or a spell."""

    verb = "learn"
    effort = ANYTIME

    def __init__(self, actor: Creature, perk: Perk) -> None:
        super().__init__(actor)
        self.perk = perk

    def obstacle(self, game: Game) -> str:
        name, sheet, perk = self.actor.name, sheet_of(self.actor), self.perk
        if perk.name in sheet.perks:
            return f"{name} already has {perk.name}."
        return _missing_proficiency(perk, sheet.proficiencies) or _too_little_xp(self.actor, perk.cost)

    def apply(self, game: Game) -> None:
        actor, name, cost = self.actor, self.perk.name, self.perk.cost
        game.rewrite(actor, {"perks": [*sheet_of(actor).perks, name], "xp": xp(actor) - cost})
        game.say(BOON, "{} learns {}", actor, Secret(actor, SHEET, f"{name}, for {cost} XP", "something new"))

    def label(self) -> str:
        return f"Learn {self.perk.name} ({self.perk.cost} XP)"

    def words(self) -> list[str]:
        return [quoted(self.perk.name)]


def _allowed_between_fights(game: Game, deeds: list[Deed]) -> list[Deed]:
    """Return the deeds that get a button: none in a fight, and otherwise those that are allowed."""
    return [] if game.fighting else [deed for deed in deeds if not deed.obstacle(game)]


def _train_options(game: Game, actor: Creature) -> list[Deed]:
    return _allowed_between_fights(game, [Train(actor, skill) for skill in sheet_of(actor).proficiencies])


def _learn_options(game: Game, actor: Creature) -> list[Deed]:
    return _allowed_between_fights(game, [Learn(actor, perk) for perk in game.setup.definitions(Perk)])


VERBS: Final[list[Verb]] = [
    AWARD,
    Verb(
        "NAME train SKILL",
        "Raise a proficiency by one, for 3 XP times its new level.",
        lambda args: Train(args.actor, args.skill(args.word("SKILL"), args.actor)),
        _train_options,
    ),
    Verb(
        "NAME learn PERK",
        "Buy a perk or a spell with XP.",
        lambda args: Learn(args.actor, args.game.setup.definition(Perk, args.word("PERK"))),
        _learn_options,
    ),
]
