"""The creature fields and house rules that the Gravity module adds to scenes and packs."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wildtable.core.forms import suggests
from wildtable.core.schema import Count, Keyword, means

Degrees = dict[Keyword, Count | Literal["50%"]]


class Creature(Struct, kw_only=True):
    movement: Annotated[float, Meta(ge=0, le=300), means("Metres in a move. It replaces the base speed.")] | None = None
    vulnerable: Annotated[
        Degrees, suggests("condition"), means('Damage types, conditions and emotions, like { hot = 3, cold = "50%" }.')
    ] = {}
    fortitude: Annotated[Degrees, suggests("condition"), means("The same, for those that it withstands.")] = {}
    immune: Annotated[
        list[Keyword], suggests("condition"), means("Damage types that deal it only 1, and what it can't gain.")
    ] = []


class HouseRules(Struct, kw_only=True):
    knockout_chance: Annotated[int, Meta(ge=0, le=100), means("The chance in 100 that a long fall knocks out.")] = 50
    heavy_is_slow: Annotated[bool, means("Moves cost double in high gravity and go twice as far in low.")] = False
    starting_fortitudes: Annotated[Count, means("A new character's fortitudes, beyond its vulnerabilities.")] = 1
