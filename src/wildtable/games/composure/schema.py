"""The fields of Composure's creatures, house rules and content, as scenes and packs write them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wildtable.core.schema import Count, Keyword, Name, Number, means
from wildtable.core.shapes import Bonus, Definition, PlainWeapon

Attribute = Literal["body", "agility", "perception", "willpower"]
Score = Annotated[int, Meta(ge=1, le=10)]
MAX_PROFICIENCY = 100
Proficiencies = dict[Keyword, Annotated[int, Meta(ge=0, le=MAX_PROFICIENCY)]]


class Armor(Struct, kw_only=True):
    """What one region of the body wears."""

    threshold: Annotated[Count, means("Comes off the damage of an attack that strikes here.")] = 0
    dodge: Annotated[Number, means("Is added to Dodge, so heavy armor's is below 0.")] = 0


class Creature(Struct, kw_only=True):
    body: Annotated[Score, means("Each point is worth 2 HP.")] = 5
    agility: Annotated[Score, means("Adds to Dodge and initiative, and each point is worth 5 ft of speed.")] = 5
    perception: Annotated[Score, means("Adds to Dodge.")] = 5
    willpower: Annotated[Score, means("Its maximum Composure.")] = 5
    proficiencies: Annotated[Proficiencies, means("What each skill adds, like { medicine = 2 }.")] = {}
    focus: Annotated[Count, means("The Focus Points that it starts with.")] = 0
    first_aid_kit: Annotated[bool, means("Stabilises others at DC 10 in place of 20.")] = False
    weapons: Annotated[list[Name], means("All are at hand, and the first that reaches is the default.")] = []
    armor: Annotated[dict[Keyword, Armor], means("By region, like { torso = { threshold = 3, dodge = -1 } }.")] = {}
    perks: list[Name] = []
    xp: Annotated[Count, means("Experience not yet spent.")] = 0


class HouseRules(Struct, kw_only=True):
    actions: Annotated[int, Meta(ge=1, le=20), means("How many actions a turn has.")] = 3
    starting_points: Annotated[Count, means("Attribute points for a new character, whose attributes begin at 5.")] = 4
    starting_attribute: Annotated[Score, means("The highest attribute that a new character may have.")] = 8
    starting_xp: Annotated[Count, means("XP for a new character's proficiencies and perks.")] = 36
    starting_weapons: Annotated[Count, means("How many weapons a new character carries.")] = 2


class Weapon(PlainWeapon, kw_only=True):
    attribute: Annotated[Attribute, means("Its modifier is added to hit.")] | None = None


class Perk(Definition, kw_only=True):
    category: Annotated[Literal["ranged", "melee", "mobility", "magic"], means("A spell is a magic perk.")]
    cost: Annotated[Count, means("In XP.")]
    needs: Annotated[Proficiencies, means("The least proficiencies to learn it, like { stealth = 2 }.")] = {}
    bonuses: list[Bonus] = []
