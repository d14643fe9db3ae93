"""A creature's body: its parts, its strikes and its carry limit (N1, N3, N7)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, NotRequired, TypedDict, cast

from wildtable.core.creature import Attack, Creature
from wildtable.core.errors import did_you_mean
from wildtable.core.grammar import choose
from wildtable.core.health import DAMAGE_TYPES
from wildtable.core.plain_data import Fields
from wildtable.core.schema import defaults, typed
from wildtable.modules.anatomy import schema
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.setup import Setup

ANATOMY_FIELD: Final = "anatomy"  # It names the creature's field, and the `Body` in its sheet's `extras`.
LIMB: Final = "limb"
DISTAL: Final = "distal"
STRIKE_DIE_BY_SIZE: Final = {"tiny": 2, "small": 4, "medium": 6, "large": 8, "huge": 10}
CARRY_FACTOR_BY_TORSO: Final = {"normal": 1, "long": 2, "wide": 3}

DEFAULT_BUILD: Final = defaults([schema.Build])
_HEAD_PARTS: Final = ("teeth", "eye1", "eye2", "ear1", "ear2")


class WrittenPart(TypedDict):
    """A `schema.Part` as its file gives it, since a part such as the head becomes a limb only if `kind` is written."""

    name: str
    kind: NotRequired[str]
    on: NotRequired[str]
    traits: NotRequired[list[str]]


class Part:
    def __init__(self, name: str, kind: str, on: str, traits: list[str]) -> None:
        self.name = name
        self.kind = kind  # It is LIMB or DISTAL, or "" for the torso, the head and the head's own parts.
        self.on = on  # The name of the part that it is attached to.
        self.traits = traits
        self.limb = name  # A limb and its distals hold things as one, under the limb's name.

    def damage_type(self) -> str:
        return next((trait for trait in self.traits if trait in DAMAGE_TYPES), "bludgeoning")


class Body:
    """What follows from a creature's `anatomy` table, and from any body that the table says it is `like`."""

    def __init__(self, setup: Setup, written: Fields) -> None:
        model = setup.entry("body", written["like"])["anatomy"] if "like" in written else {}
        build = typed({**model, **written}, schema.Build)
        self.size: str = build.size
        self.torso: str = build.torso
        self.athletics_tier: int = build.athletics_tier
        self.holding_tiers: int = self.athletics_tier + build.tools_tier
        pounds_per_might = setup.house_rules(schema.HouseRules).pounds_per_might
        self.carry_limit: int = build.might * pounds_per_might * CARRY_FACTOR_BY_TORSO[self.torso]

        base = [
            Part("torso", "", "", []),
            Part("head", "", "torso", []),
            *[Part(n, "", "head", []) for n in _HEAD_PARTS],
        ]
        base += [Part(f"arm{number + 1}", LIMB, "torso", ["grip"]) for number in range(build.arms)]
        base += [Part(f"leg{number + 1}", LIMB, "torso", ["leg"]) for number in range(build.legs)]
        self.parts = {part.name: part for part in base}
        for entry in [*model.get("parts", []), *written.get("parts", [])]:
            self._add_part(entry)
        self._attach_parts()
        self.grip_limbs = self._limbs_with("grip")
        self.grab_limbs = self._limbs_with("grab")
        self.legs = self._limbs_with("leg")

        dice = f"1d{STRIKE_DIE_BY_SIZE[self.size]}" + (f"+{self.athletics_tier}" if self.athletics_tier else "")
        self.strikes: list[Attack] = [
            setup.rules.body_attack(part.name, "leg" in part.traits, dice, part.damage_type())
            for part in self.parts.values()
            if part.kind
        ]

    def _add_part(self, entry: WrittenPart) -> None:
        """Add a new part or, if the body has one of that name, add to its traits."""
        name, traits = entry["name"], entry.get("traits", [])
        known = self.parts.get(name)
        if known is None:
            self.parts[name] = Part(name, entry.get("kind", LIMB), entry.get("on", "torso"), traits)
            return
        self._require_parent(name, entry.get("on", "torso"))
        known.traits = list(dict.fromkeys([*known.traits, *traits]))
        known.kind = known.kind or entry.get("kind", "")

    def _require_parent(self, name: str, on: str) -> None:
        if on not in self.parts:
            raise Refusal(f"The part {name} is on “{on}”, which this body doesn't have.{did_you_mean(on, self.parts)}")

    def _attach_parts(self) -> None:
        """Check that every part leads to the torso, and record the limb that each distal belongs to."""
        for part in self.parts.values():
            step, path, distal = part, {part.name}, True
            while step.on:
                self._require_parent(step.name, step.on)
                if step.on in path:
                    raise Refusal(f"The part {part.name} is joined in a circle, and so not to the body.")
                distal = distal and step.kind == DISTAL
                step = self.parts[step.on]
                path.add(step.name)
                if distal and step.kind:
                    part.limb = step.name

    def _limbs_with(self, trait: str) -> list[str]:
        """Return the names of the limbs that have a trait, of their own or from a distal."""
        return list(dict.fromkeys([part.limb for part in self.parts.values() if trait in part.traits]))


def body_of(creature: Creature) -> Body:
    return cast(Body, creature.sheet.extras[ANATOMY_FIELD])


def part_named(creature: Creature, word: str) -> Part:
    """Return the part that a typed word names, or refuse the word."""
    parts = body_of(creature).parts
    return parts[choose(word, parts, f"a part of {creature.name}'s body")]
