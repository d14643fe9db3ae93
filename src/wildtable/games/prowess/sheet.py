"""A creature's sheet: six attributes and the scores that follow from them (P1, P2)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, cast

from wildtable.core.attacks import distinct_weapons, plain_attack
from wildtable.core.creature import Attack, Creature, Sheet
from wildtable.core.errors import refuse_typo
from wildtable.core.modifiers import DAMAGE, DEFENSE, Modifier
from wildtable.core.names import titled
from wildtable.core.schema import defaults
from wildtable.games.prowess import schema
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.setup import Setup

_SKILLS_OF: Final = {
    "brawn": "athletics",
    "dexterity": "acrobatics sleight_of_hand stealth",
    "stamina": "endurance",
    "intelligence": "investigation history culture technology magic nature medicine",
    "awareness": "animal_handling insight sight smell hearing tracking",
    "charisma": "persuasion intimidation deception leadership performance",
}
ATTRIBUTES: Final = tuple(_SKILLS_OF)
SKILLS: Final = {skill: attribute for attribute, skills in _SKILLS_OF.items() for skill in skills.split()}
RESISTANCES: Final = ("evasion", "strength", "resolve", "immunity")

POINTS: Final = 6  # that a player character of level 1 spreads over its attributes,
FIRST_TOP: Final = 3  # with at most this many on one
BASE_HEALTH: Final = 20
BASE_SPEED: Final = 30
LEVELS_A_DIE: Final = 5  # between one Natural Talent die and the next

_DEFAULTS: Final = defaults([schema.Creature])


class Character(Sheet):
    def __init__(self, setup: Setup, fields: dict[str, Any]) -> None:
        given = {**_DEFAULTS, **fields}
        scores: dict[str, int] = {name: given[name] for name in ATTRIBUTES}
        super().__init__(fields, BASE_HEALTH + scores["stamina"], BASE_SPEED + 5 * (scores["brawn"] // 2))
        self.level: int = given["level"]
        if self.player and self.level == 1:
            _check_points(scores)
        self.initiative = (scores["dexterity"] + scores["awareness"]) // 2
        scores["evasion"] = self.initiative
        scores["strength"] = (scores["brawn"] + scores["stamina"]) // 2
        scores["resolve"] = (scores["intelligence"] + scores["charisma"]) // 2
        scores["immunity"] = scores["stamina"]
        self.scores = scores  # the attributes and the resistances
        self.prowess = max(1, (scores["dexterity"] + scores["stamina"]) // 2)
        self.recovery: int = given["recovery"]
        self.prowess_bonus: int = given["prowess_bonus"]

        self.proficiencies: dict[str, int] = given["proficiencies"]  # in levels
        self.talents: list[str] = given["natural_talents"]
        for skill in [*self.proficiencies, *self.talents]:
            _check_skill(setup, skill)
        table: list[int] = setup.house["proficiency"]
        for skill, level in self.proficiencies.items():
            if level >= len(table):
                raise Refusal(
                    f"{titled(skill)} is at level {level}, and the proficiency table ends at {len(table) - 1}."
                )
        self.untrained = table[0]
        self.bonuses: dict[str, int] = {skill: table[level] for skill, level in self.proficiencies.items()}
        dice: list[str] = setup.house["natural_talent"]
        self.talent_dice = dice[min((self.level - 1) // LEVELS_A_DIE, len(dice) - 1)]

        self.modifiers = (Modifier(DEFENSE, scores["evasion"], "Evasion"),)
        self.attacks = tuple([_attack(weapon, scores) for weapon in distinct_weapons(setup, given["weapons"])])


def _check_points(scores: dict[str, int]) -> None:
    for name, score in scores.items():
        if score > FIRST_TOP:
            raise Refusal(f"{titled(name)} is {score}, and a player character of level 1 has at most {FIRST_TOP}.")
    if (spent := sum(scores.values())) > POINTS:
        raise Refusal(f"The attributes add up to {spent}, and a player character of level 1 has {POINTS} points.")


def _check_skill(setup: Setup, skill: str) -> None:
    """Any word that is not in the book is a weapon skill, unless it is nearly one that is."""
    if skill in ATTRIBUTES:
        raise Refusal(f"{titled(skill)} is an attribute. Proficiencies and talents are for skills and resistances.")
    if skill not in setup.rules.skills:
        refuse_typo(skill, [*SKILLS, *RESISTANCES])


def _attack(weapon: dict[str, Any], scores: dict[str, int]) -> Attack:
    attack = plain_attack(weapon)
    attack.modifiers = (Modifier(DAMAGE, scores[weapon["attribute"]], titled(weapon["attribute"])),)
    return attack


def character(creature: Creature) -> Character:
    return cast(Character, creature.sheet)
