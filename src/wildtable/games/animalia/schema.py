"""What Animalia's scenes and packs may hold."""

# ruff: noqa: RUF012 (msgspec copies an empty list for each instance)

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wildtable.core.schema import Count, Dice, Keyword, Name, Number, Positive, means
from wildtable.core.shapes import DamageType, Entry, Feet

Skill = Literal["arm", "leg", "head"]
Score = Annotated[int, Meta(ge=1, le=8)]
Level = Annotated[int, Meta(ge=0, le=8)]
Hands = Annotated[int, Meta(ge=0, le=2)]
Height = Annotated[float, Meta(ge=0, le=1000), means("In feet. It jumps a sixth of this.")]
Resists = Annotated[list[DamageType], means("These types' dice step down.")]
WeakTo = Annotated[list[DamageType], means("These types' dice step up.")]


class Creature(Struct, kw_only=True):
    subspecies: Annotated[Name, means("Gives its speed, HP, height and a natural weapon.")] | None = None
    arm: Score = 2
    leg: Score = 2
    head: Score = 2
    height: Height | None = None
    weapons: Annotated[list[Name], means("All that it carries.")] = []
    wielding: Annotated[list[Name], means("Those in hand; the first weapon, unless given.")] | None = None
    armor: Name | None = None
    shield: Name | None = None
    talents: list[Name] = []
    resists: Resists = []
    weak_to: WeakTo = []
    terrain_gear: Annotated[bool, means("Equipped for extreme terrain.")] = False
    dies_at_zero: Annotated[bool, means("Dies at 0 HP without Bleeding Out.")] = False
    points: Annotated[float, Meta(ge=0, le=1_000_000), means("Skill points not yet spent.")] = 0


class HouseRules(Struct, kw_only=True):
    wide_margin: Annotated[Positive, means("How far from the DT a wide success or failure begins.")] = 9
    ready_at_start: Annotated[bool, means("Everyone has AP to react with before their first turn.")] = True
    defense_adds_leg: Annotated[bool, means("Leg is added to defense, on top of armor.")] = False
    helpers_to_stabilise: Annotated[Positive, means("How many helpers make a bleeding ally stable.")] = 4


class Attack(Struct, kw_only=True):
    name: Name
    type: DamageType
    skill: Skill
    level: Annotated[Level, means("The skill that it needs, which is also added to the damage.")]
    range: Annotated[Feet, means("In feet; for an area, to its near edge.")] = 5
    cost: Annotated[int, Meta(ge=1, le=8), means("In AP.")] = 2
    thrown: bool = False
    diameter: Annotated[Feet, means("Above 0, the attack covers an area and has no hit roll.")] = 0
    save: Annotated[Skill, means("The skill that those in the area check.")] = "leg"
    dt: Annotated[Number, means("The DT of that check.")] = 13
    gives: Annotated[Keyword, means("A condition for those who fail the check, or whom it hits.")] | None = None


class Weapon(Entry, kw_only=True):
    damage: Dice
    hands: Annotated[Hands, means("0 is a natural weapon, which is always ready.")] = 1
    attacks: Annotated[list[Attack], Meta(min_length=1, max_length=20)]
    hit: Annotated[Number, means("A flat bonus to hit.")] = 0
    damage_bonus: Annotated[Number, means("A flat bonus to damage.")] = 0
    advantage: Annotated[bool, means("Its hit rolls have advantage.")] = False


class Armor(Entry, kw_only=True):
    level: Annotated[Level, means("The Leg that it needs, which is also what it adds to defense.")]
    resists: Resists = []
    weak_to: WeakTo = []


class Shield(Entry, kw_only=True):
    defense: Count
    hands: Hands = 1


class Talent(Entry, kw_only=True):
    skill: Skill
    level: Score
    hit: Number = 0
    damage: Number = 0
    defense: Number = 0
    speed: Number = 0
    any_weapon: Annotated[bool, means("No attack needs its level.")] = False
    any_armor: Annotated[bool, means("No armor needs its level.")] = False


class Subspecies(Entry, kw_only=True):
    species: Name
    hp: Positive = 20
    speed: Feet = 30
    height: Height = 3
    weapon: Annotated[Name, means("Its natural weapon.")] | None = None


class Dangerous(Struct, kw_only=True):
    """What `^` does to those who fail its check."""

    damage: Dice = "1d4"
    type: DamageType = "piercing"
    gives: Keyword | None = None
