"""A creature's sheet: attributes, and the HP, speed and Dodge that follow from them (C1, C3)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import bonuses
from wildtable.core.attacks import plain_attack
from wildtable.core.creature import Creature, Sheet
from wildtable.core.modifiers import DEFENSE, Modifier
from wildtable.core.plain_data import Fields
from wildtable.core.schema import typed
from wildtable.games.composure import schema
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.setup import Setup

ATTRIBUTES: Final = ("body", "agility", "perception", "willpower")
# The rulebook lists no skills, so any word is one. These are the ones that forms suggest.
SKILLS: Final = ("acrobatics", "arcana", "athletics", "medicine", "persuasion", "stealth", "survival", "unarmed")
REGIONS: Final = ("torso", "head", "arms", "legs")
AVERAGE_SCORE: Final = 5  # The attribute score that adds nothing to a roll.
BASE_HP: Final = 20
BASE_DODGE: Final = 12


class ComposureSheet(Sheet):
    def __init__(self, setup: Setup, fields: Fields) -> None:
        given = typed(fields, schema.Creature)
        super().__init__(fields, BASE_HP + 2 * (given.body - AVERAGE_SCORE), 5 + 5 * given.agility)
        self.scores: dict[str, int] = {name: getattr(given, name) for name in ATTRIBUTES}
        self.willpower: int = given.willpower
        self.focus: int = given.focus
        self.first_aid_kit: bool = given.first_aid_kit
        self.proficiencies: dict[str, int] = given.proficiencies
        if attributes := [name for name in self.proficiencies if name in ATTRIBUTES]:
            raise Refusal(f"{attributes[0]} is an attribute, and can't also be a proficiency.")
        # What each attribute and skill adds to a roll.
        self.roll_bonuses: dict[str, int] = {name: score - AVERAGE_SCORE for name, score in self.scores.items()}
        self.roll_bonuses.update(self.proficiencies)

        self.armor: dict[str, schema.Armor] = given.armor
        self.thresholds: dict[str, int] = dict.fromkeys(REGIONS, 0)  # The damage that each region's armor stops.
        self.thresholds.update({region: worn.threshold for region, worn in self.armor.items()})

        perks = [setup.definition(schema.Perk, name) for name in given.perks]
        self.perks: list[str] = [perk.name for perk in perks]
        if repeated := [name for name in self.perks if self.perks.count(name) > 1]:
            raise Refusal(f"The perk {repeated[0]} can't be held twice.")
        self.modifiers = self._dodge_modifiers()
        for perk in perks:
            self.modifiers += bonuses.modifiers(perk.bonuses, perk.name)

        weapons = [setup.definition(schema.Weapon, name) for name in given.weapons]
        self.attacks = tuple({weapon.name: plain_attack(weapon) for weapon in weapons}.values())

    def _dodge_modifiers(self) -> tuple[Modifier, ...]:
        terms = [
            (BASE_DODGE, "base"),
            (self.roll_bonuses["agility"], "Agility"),
            (self.roll_bonuses["perception"], "Perception"),
        ]
        terms += [(worn.dodge, f"{region} armor") for region, worn in self.armor.items()]
        return tuple([Modifier(DEFENSE, amount, source) for amount, source in terms if amount])


def sheet_of(creature: Creature) -> ComposureSheet:
    sheet = creature.sheet
    assert isinstance(sheet, ComposureSheet)
    return sheet
