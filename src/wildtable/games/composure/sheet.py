"""A creature's sheet: attributes, and the HP, speed and Dodge that follow from them (C1, C3)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, cast

from wildtable.core import bonuses
from wildtable.core.attacks import distinct_weapons, plain_attack
from wildtable.core.creature import Creature, Sheet
from wildtable.core.modifiers import DEFENSE, Modifier
from wildtable.core.schema import defaults
from wildtable.games.composure import schema
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.setup import Setup

ATTRIBUTES: Final = ("body", "agility", "perception", "willpower")
# The text lists no skills, so any word is one. These are the ones that forms suggest.
SKILLS: Final = ("acrobatics", "arcana", "athletics", "medicine", "persuasion", "stealth", "survival", "unarmed")
REGIONS: Final = ("torso", "head", "arms", "legs")
AVERAGE: Final = 5
BASE_HP: Final = 20
BASE_DODGE: Final = 12

_DEFAULTS: Final = defaults([schema.Creature])


class Character(Sheet):
    def __init__(self, setup: Setup, fields: dict[str, Any]) -> None:
        given = {**_DEFAULTS, **fields}
        super().__init__(fields, BASE_HP + 2 * (given["body"] - AVERAGE), 5 + 5 * given["agility"])
        self.scores: dict[str, int] = {name: given[name] for name in ATTRIBUTES}
        self.willpower: int = given["willpower"]
        self.focus: int = given["focus"]
        self.first_aid_kit: bool = given["first_aid_kit"]
        self.proficiencies: dict[str, int] = given["proficiencies"]
        if attributes := [name for name in self.proficiencies if name in ATTRIBUTES]:
            raise Refusal(f"{attributes[0]} is an attribute, and can't also be a proficiency.")
        # What each attribute and skill adds to a roll.
        self.worth: dict[str, int] = {name: score - AVERAGE for name, score in self.scores.items()}
        self.worth.update(self.proficiencies)

        self.armor: dict[str, dict[str, int]] = given["armor"]
        self.thresholds: dict[str, int] = dict.fromkeys(REGIONS, 0)
        self.thresholds.update({region: worn["threshold"] for region, worn in self.armor.items()})

        perks = [setup.entry("perk", name) for name in given["perks"]]
        self.perks: list[str] = [perk["name"] for perk in perks]
        if twice := [name for name in self.perks if self.perks.count(name) > 1]:
            raise Refusal(f"The perk {twice[0]} can't be held twice.")
        dodge = [(BASE_DODGE, "base"), (self.worth["agility"], "Agility"), (self.worth["perception"], "Perception")]
        dodge += [(worn["dodge"], f"{region} armor") for region, worn in self.armor.items()]
        self.modifiers = tuple([Modifier(DEFENSE, amount, source) for amount, source in dodge if amount])
        for perk in perks:
            self.modifiers += bonuses.modifiers(perk["bonuses"], perk["name"])
        self.attacks = tuple([plain_attack(weapon) for weapon in distinct_weapons(setup, given["weapons"])])


def character(creature: Creature) -> Character:
    return cast(Character, creature.sheet)
