"""The fields of Prowess's creatures, house rules and content, as scenes and packs write them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wildtable.core.forms import suggests
from wildtable.core.schema import Count, Dice, Keyword, Name, Number, Positive, means
from wildtable.core.shapes import PlainWeapon

Attribute = Literal["brawn", "dexterity", "stamina", "intelligence", "awareness", "charisma"]
Score = Annotated[int, Meta(ge=-3, le=6)]


class Creature(Struct, kw_only=True):
    brawn: Annotated[Score, means("Feeds Strength and speed.")] = 0
    dexterity: Annotated[Score, means("Feeds Initiative, Evasion and Prowess.")] = 0
    stamina: Annotated[Score, means("Feeds Health, Strength, Immunity and Prowess.")] = 0
    intelligence: Annotated[Score, means("Feeds Resolve.")] = 0
    awareness: Annotated[Score, means("Feeds Initiative and Evasion.")] = 0
    charisma: Annotated[Score, means("Feeds Resolve.")] = 0
    level: Annotated[Positive, means("A player character of level 1 has 6 points to spend on attributes.")] = 1
    proficiencies: Annotated[dict[Keyword, Count], means("Levels, like { swords = 1, stealth = 2 }.")] = {}
    natural_talents: Annotated[list[Keyword], means("Skills and resistances that add a die."), suggests("skill")] = []
    recovery: Annotated[int, Meta(ge=1, le=7), means("A spent prowess die returns on this or more.")] = 5
    prowess_bonus: Annotated[Count, means("How many more return each turn without a roll.")] = 0
    weapons: Annotated[list[Name], means("All are at hand, and the first that reaches is the default.")] = []
    xp: Annotated[Count, means("Experience, which the Designer turns into levels.")] = 0


class HouseRules(Struct, kw_only=True):
    proficiency: Annotated[list[Number], Meta(min_length=1), means("The bonus of each level, from level 0.")] = field(
        default_factory=lambda: [0, 2, 4, 6, 8, 10]
    )
    natural_talent: Annotated[list[Dice], Meta(min_length=1), means("Its dice, for every five levels.")] = field(
        default_factory=lambda: ["1d4", "1d6", "1d8", "1d10"]
    )
    dying_turns: Annotated[Positive, means("How many turns a Dying creature lasts.")] = 3
    starting_proficiencies: Annotated[Count, means("How many skills a new character has one level in.")] = 5
    starting_talents: Annotated[Count, means("How many natural talents a new character has.")] = 1
    starting_weapons: Annotated[Count, means("How many weapons a new character carries.")] = 2


class Weapon(PlainWeapon, kw_only=True):
    attribute: Annotated[Attribute, means("Is added to hit and to damage.")] = "brawn"
