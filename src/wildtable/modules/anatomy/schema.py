"""The creature fields, house rules and content that the Anatomy module adds to scenes and packs."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wildtable.core.forms import suggests
from wildtable.core.health import DAMAGE_TYPES
from wildtable.core.schema import Count, Keyword, Name, means
from wildtable.core.shapes import Definition

Size = Annotated[Literal["tiny", "small", "medium", "large", "huge"], means("Sets the die of its strikes.")]
Torso = Literal["normal", "wide", "long"]
Tier = Annotated[int, Meta(ge=0, le=100)]
Limbs = Annotated[int, Meta(ge=0, le=100)]
Trait = Literal[("grip", "grab", "leg", "wing", "tail", "movement", *DAMAGE_TYPES)]  # type: ignore[valid-type]


class Part(Struct, kw_only=True, omit_defaults=True):
    """A new part or, with the name of one that the body has, more traits for that."""

    name: Keyword
    kind: Annotated[Literal["limb", "distal"], means("A distal, such as a claw, is one with its limb.")] = "limb"
    on: Annotated[Keyword, means("The part that it joins.")] = "torso"
    traits: Annotated[list[Trait], means("How it holds or moves, and its type of damage.")] = []


class Build(Struct, kw_only=True, omit_defaults=True):
    """How a body differs from the base one."""

    size: Size = "medium"
    torso: Annotated[Torso, means("A wide one carries triple. A long one carries double, and a rider.")] = "normal"
    might: Annotated[Count, means("Sets its carry limit.")] = 0
    athletics_tier: Annotated[Tier, means("Adds to its strikes, and to what a part can hold.")] = 0
    tools_tier: Annotated[Tier, means("Adds to what a part can hold.")] = 0
    arms: Annotated[Limbs, means("They are called arm1, arm2 and so on, and have grip.")] = 2
    legs: Annotated[Limbs, means("They are called leg1, leg2 and so on.")] = 2
    parts: list[Part] = []


class Anatomy(Build, kw_only=True, omit_defaults=True):
    like: Annotated[Name, means("A body to start from, such as Spider."), suggests("body")] | None = None


class Creature(Struct, kw_only=True):
    anatomy: Anatomy | None = None


class Body(Definition, kw_only=True):
    anatomy: Build


class Item(Definition, kw_only=True):
    weight: Annotated[float, Meta(ge=0, le=1_000_000), means("In pounds.")] = 1
    torso: Annotated[Torso, means("The only type of torso that can use it.")] | None = None


class HouseRules(Struct, kw_only=True):
    pounds_per_might: Annotated[Count, means("What each point of Might carries.")] = 10
    starting_tiers: Annotated[Count, means("Athletics and Tools tiers, together, for a new character.")] = 2
    starting_might: Annotated[Count, means("The most Might that a new character has.")] = 5
