"""A creature's sheet: six attributes and the scores that follow from them (P1, P2)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.attacks import plain_attack
from wildtable.core.creature import Attack, Creature, Sheet
from wildtable.core.errors import refuse_typo
from wildtable.core.modifiers import DAMAGE, DEFENSE, Modifier
from wildtable.core.names import titled
from wildtable.core.plain_data import Fields
from wildtable.core.schema import typed
from wildtable.games.prowess import schema
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.setup import Setup

_SKILLS_BY_ATTRIBUTE: Final = {
    "brawn": "athletics",
    "dexterity": "acrobatics sleight_of_hand stealth",
    "stamina": "endurance",
    "intelligence": "investigation history culture technology magic nature medicine",
    "awareness": "animal_handling insight sight smell hearing tracking",
    "charisma": "persuasion intimidation deception leadership performance",
}
ATTRIBUTES: Final = tuple(_SKILLS_BY_ATTRIBUTE)
# Each skill, and the attribute that it uses.
SKILLS: Final = {skill: attribute for attribute, skills in _SKILLS_BY_ATTRIBUTE.items() for skill in skills.split()}
RESISTANCES: Final = ("evasion", "strength", "resolve", "immunity")

# A player character of level 1 spreads these points over its attributes, with at most the maximum on any one.
STARTING_POINTS: Final = 6
STARTING_ATTRIBUTE_MAX: Final = 3
BASE_HEALTH: Final = 20
BASE_SPEED: Final = 30
LEVELS_PER_TALENT_DIE: Final = 5  # The Natural Talent die grows after this many levels.


class ProwessSheet(Sheet):
    def __init__(self, setup: Setup, fields: Fields) -> None:
        given, house_rules = typed(fields, schema.Creature), setup.house_rules(schema.HouseRules)
        scores: dict[str, int] = {name: getattr(given, name) for name in ATTRIBUTES}
        super().__init__(fields, BASE_HEALTH + scores["stamina"], BASE_SPEED + 5 * (scores["brawn"] // 2))
        self.level: int = given.level
        if self.player and self.level == 1:
            _validate_starting_points(scores)
        self.initiative = (scores["dexterity"] + scores["awareness"]) // 2
        scores["evasion"] = self.initiative
        scores["strength"] = (scores["brawn"] + scores["stamina"]) // 2
        scores["resolve"] = (scores["intelligence"] + scores["charisma"]) // 2
        scores["immunity"] = scores["stamina"]
        self.scores = scores  # It holds the attributes and the resistances.
        self.prowess = max(1, (scores["dexterity"] + scores["stamina"]) // 2)
        self.recovery: int = given.recovery
        self.prowess_bonus: int = given.prowess_bonus

        self.proficiencies: dict[str, int] = given.proficiencies  # These are levels, not bonuses.
        self.talents: list[str] = given.natural_talents
        for skill in [*self.proficiencies, *self.talents]:
            _validate_skill(setup, skill)
        table: list[int] = house_rules.proficiency
        for skill, level in self.proficiencies.items():
            if level >= len(table):
                raise Refusal(
                    f"{titled(skill)} is at level {level}, and the proficiency table ends at {len(table) - 1}."
                )
        self.untrained_bonus: int = table[0]
        self.proficiency_bonuses: dict[str, int] = {skill: table[level] for skill, level in self.proficiencies.items()}
        dice: list[str] = house_rules.natural_talent
        self.talent_dice = dice[min((self.level - 1) // LEVELS_PER_TALENT_DIE, len(dice) - 1)]

        self.modifiers = (Modifier(DEFENSE, scores["evasion"], "Evasion"),)
        weapons = [setup.definition(schema.Weapon, name) for name in given.weapons]
        self.attacks = tuple({weapon.name: _weapon_attack(weapon, scores) for weapon in weapons}.values())


def _validate_starting_points(scores: dict[str, int]) -> None:
    for name, score in scores.items():
        if score > STARTING_ATTRIBUTE_MAX:
            raise Refusal(
                f"{titled(name)} is {score}, and a player character of level 1 has at most {STARTING_ATTRIBUTE_MAX}."
            )
    if (spent := sum(scores.values())) > STARTING_POINTS:
        raise Refusal(
            f"The attributes add up to {spent}, and a player character of level 1 has {STARTING_POINTS} points."
        )


def _validate_skill(setup: Setup, skill: str) -> None:
    """Refuse an attribute, or a likely typo of a listed skill. Any other word counts as a weapon skill."""
    if skill in ATTRIBUTES:
        raise Refusal(f"{titled(skill)} is an attribute. Proficiencies and talents are for skills and resistances.")
    if skill not in setup.rules.skills:
        refuse_typo(skill, [*SKILLS, *RESISTANCES])


def _weapon_attack(weapon: schema.Weapon, scores: dict[str, int]) -> Attack:
    attack = plain_attack(weapon)
    attack.modifiers = (Modifier(DAMAGE, scores[weapon.attribute], titled(weapon.attribute)),)
    return attack


def sheet_of(creature: Creature) -> ProwessSheet:
    sheet = creature.sheet
    assert isinstance(sheet, ProwessSheet)
    return sheet
