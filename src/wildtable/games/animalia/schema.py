"""What Animalia's scenes and packs may hold."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wildtable.core.forms import suggests
from wildtable.core.schema import Count, Dice, Keyword, Name, Number, Positive, Text, means
from wildtable.core.shapes import Bonus, DamageType, Definition, Feet

Skill = Literal["arm", "leg", "head"]
Score = Annotated[int, Meta(ge=1, le=8)]
Level = Annotated[int, Meta(ge=0, le=8)]
Hands = Annotated[int, Meta(ge=0, le=2)]
Height = Annotated[float, Meta(ge=0, le=1000), means("In feet. It jumps a sixth of this.")]
Resists = Annotated[list[DamageType], means("These types' dice step down.")]
WeakTo = Annotated[list[DamageType], means("These types' dice step up.")]
Bonuses = Annotated[list[Bonus], Meta(max_length=20), means("Bonuses, penalties and edges, each with its conditions.")]
Icon = Annotated[str, Meta(max_length=16), means("An emoji for it.")]
Once = Annotated[bool, means("A creature can use it once between full rests.")]
Push = Annotated[Feet, means("How many feet it drives its target straight back.")]
TerrainGear = Annotated[bool, means("Counts as gear for extreme terrain.")]


class Creature(Struct, kw_only=True):
    subspecies: Annotated[Name, means("Gives its speed, HP, height and a natural weapon.")] | None = None
    arm: Score = 2
    leg: Score = 2
    head: Score = 2
    height: Height | None = None
    weapons: Annotated[list[Name], means("All that it carries.")] = []
    wielding: (
        Annotated[list[Name], suggests("weapon"), means("Those in hand; the first weapon, unless given.")] | None
    ) = None
    armor: Name | None = None
    shield: Name | None = None
    items: Annotated[list[Name], means("Name one twice to carry two.")] = []
    spare_armor: Annotated[list[Name], means("Carried, not worn.")] = []
    spare_shields: Annotated[list[Name], means("Carried, not in hand.")] = []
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
    starting_points: Annotated[Count, means("Skill points for a new character, whose skills begin at 2.")] = 5
    starting_skill: Annotated[Score, means("The highest skill that a new character may have.")] = 5
    starting_talents: Annotated[Count, means("How many talents a new character has.")] = 2
    starting_weapons: Annotated[Count, means("How many weapons a new character carries.")] = 2
    starting_items: Annotated[Count, means("How many items a new character carries.")] = 3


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
    gives: (
        Annotated[Keyword, suggests("condition"), means("A condition for those who fail the check, or whom it hits.")]
        | None
    ) = None
    push: Push = 0
    once: Once = False


class Weapon(Definition, kw_only=True):
    damage: Dice
    hands: Annotated[Hands, means("0 is a natural weapon, which is always ready.")] = 1
    attacks: Annotated[list[Attack], Meta(min_length=1, max_length=20)]
    hit: Annotated[Number, means("A flat bonus to hit.")] = 0
    damage_bonus: Annotated[Number, means("A flat bonus to damage.")] = 0
    advantage: Annotated[bool, means("Its hit rolls have advantage.")] = False
    bonuses: Annotated[Bonuses, means("To hit and damage, for its own attacks; to the rest, while it is in hand.")] = []


class Armor(Definition, kw_only=True):
    level: Annotated[Level, means("The Leg that it needs, which is also what it adds to defense.")]
    resists: Resists = []
    weak_to: WeakTo = []
    bonuses: Bonuses = []
    terrain_gear: TerrainGear = False


class Shield(Definition, kw_only=True):
    defense: Count
    hands: Hands = 1
    bonuses: Bonuses = []


class Leaves(Struct, kw_only=True):
    """The smoke or hazard that a use leaves in its area for some rounds."""

    kind: Annotated[Literal["smoke", "hazard"], means("Smoke is full cover from shots; a hazard, dangerous ground.")]
    rounds: Annotated[Positive, means("How long it lasts, counting the present round.")] = 3
    damage: Annotated[Dice, means("For those who fail a hazard's check.")] | None = None
    type: DamageType = "piercing"
    gives: (
        Annotated[Keyword, suggests("condition"), means("A condition for those who fail a hazard's check.")] | None
    ) = None


class Use(Struct, kw_only=True):
    """What using a talent or an item does."""

    cost: Annotated[int, Meta(ge=0, le=8), means("In AP.")] = 1
    once: Once = False
    down_time: Annotated[bool, means("Only just before a full rest, once. What it gives comes on waking.")] = False
    target: Annotated[
        Literal["self", "friend", "ally", "foe", "friends", "foes", "area", "leap"],
        means("A friend is oneself or an ally; friends and foes are all in range; a leap takes its user to a square."),
    ] = "self"
    range: Annotated[Feet, means("In feet; for an area, to its near edge.")] = 5
    diameter: Annotated[Feet, means("Of the area.")] = 0
    save: Annotated[Skill, means("The skill of a check that halves the damage and avoids the rest.")] | None = None
    dt: Annotated[Number, means("The DT of that check.")] = 13
    damage: Dice | None = None
    type: DamageType = "bludgeoning"
    push: Push = 0
    heal: Dice | None = None
    temp: Annotated[Dice, means("Temporary HP.")] | None = None
    ap: Annotated[int, Meta(ge=0, le=4), means("AP that it grants.")] = 0
    feeds: Annotated[bool, means("Counts as a meal.")] = False
    removes: Annotated[list[Keyword], suggests("condition"), means("Conditions that it ends.")] = []
    gives: Annotated[Keyword, suggests("condition"), means("A condition.")] | None = None
    makes: Annotated[Name, suggests("item"), means("An item that its target gains.")] | None = None
    leaves: Leaves | None = None
    ruling: Annotated[Text, means("An effect that is put before the Designer to decide.")] = ""


class Talent(Definition, kw_only=True):
    skill: Skill
    level: Score
    hit: Number = 0
    damage: Number = 0
    defense: Number = 0
    speed: Number = 0
    any_weapon: Annotated[bool, means("No attack needs its level.")] = False
    any_armor: Annotated[bool, means("No armor needs its level.")] = False
    resists: Resists = []
    bonuses: Bonuses = []
    terrain_gear: TerrainGear = False
    use: Use | None = None


class Item(Definition, kw_only=True):
    icon: Icon = ""
    bonuses: Annotated[Bonuses, means("While it is carried.")] = []
    terrain_gear: TerrainGear = False
    use: Use | None = None
    consumed: Annotated[bool, means("Using it uses it up.")] = True


class Condition(Definition, kw_only=True):
    """A condition that content defines. If it has several ways of ending, the first to happen ends it."""

    bonuses: Bonuses = []
    damage: Annotated[Dice, means("Taken as each of its bearer's turns ends.")] | None = None
    type: DamageType = "poison"
    heal: Annotated[Dice, means("Regained as each of its bearer's turns ends.")] | None = None
    turns: Annotated[int, Meta(ge=0, le=100), means("It lasts until its bearer has ended this many turns.")] = 0
    minutes: Count = 0
    hours: Count = 0
    ends: Annotated[
        list[Literal["next_turn", "damage", "healing", "attack", "move", "fight_end", "rest"]],
        means("What its bearer may do or undergo that ends it."),
    ] = []
    dt: Annotated[Count, means("Above 0, the DT of a check to shake it off, for 1 AP.")] = 0
    escape: Annotated[Skill, means("The skill of that check.")] = "head"


class Subspecies(Definition, kw_only=True):
    species: Name
    icon: Icon = ""
    hp: Positive = 20
    speed: Feet = 30
    height: Height = 3
    weapon: Annotated[Name, means("Its natural weapon.")] | None = None
    resists: Resists = []
    weak_to: WeakTo = []
    bonuses: Bonuses = []


Content = Weapon | Armor | Shield | Talent | Item | Subspecies | Condition
SHAPES: dict[str, type[Content]] = {
    "weapon": Weapon,
    "armor": Armor,
    "shield": Shield,
    "talent": Talent,
    "item": Item,
    "subspecies": Subspecies,
    "condition": Condition,
}


class Dangerous(Struct, kw_only=True):
    """What dangerous ground (`^` on the map) does to those who fail its check."""

    damage: Dice = "1d4"
    type: DamageType = "piercing"
    gives: Annotated[Keyword, suggests("condition")] | None = None
