"""A body and its parts, and what its torso carries (N1, N3, N7)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, cast

from wildtable.core.creature import Attack, Creature
from wildtable.core.errors import did_you_mean
from wildtable.core.grammar import choose
from wildtable.core.health import DAMAGE_TYPES
from wildtable.core.schema import defaults
from wildtable.modules.anatomy import schema
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.setup import Setup

KEY: Final = "anatomy"  # the creature's field, and the body among its sheet's extras
LIMB: Final = "limb"
DISTAL: Final = "distal"
STRIKE_DICE: Final = {"tiny": 2, "small": 4, "medium": 6, "large": 8, "huge": 10}
CARRIES: Final = {"normal": 1, "long": 2, "wide": 3}

BASE: Final = defaults([schema.Build])
_HEAD: Final = ("teeth", "eye1", "eye2", "ear1", "ear2")


class Part:
    def __init__(self, name: str, kind: str, on: str, traits: list[str]) -> None:
        self.name = name
        self.kind = kind  # a limb, a distal, or "" for the torso, the head and what is on it
        self.on = on
        self.traits = traits
        self.limb = name  # a limb and its distals hold things as one, under the limb's name

    def damage_type(self) -> str:
        return next((trait for trait in self.traits if trait in DAMAGE_TYPES), "bludgeoning")


class Body:
    def __init__(self, setup: Setup, written: dict[str, Any]) -> None:
        model = setup.entry("body", written["like"])["anatomy"] if "like" in written else {}
        given = {**BASE, **model, **written}
        self.size: str = given["size"]
        self.torso: str = given["torso"]
        self.athletics: int = given["athletics_tier"]
        self.tiers: int = self.athletics + given["tools_tier"]
        self.carry_limit: int = given["might"] * setup.house["pounds_per_might"] * CARRIES[self.torso]

        base = [Part("torso", "", "", []), Part("head", "", "torso", []), *[Part(n, "", "head", []) for n in _HEAD]]
        base += [Part(f"arm{number + 1}", LIMB, "torso", ["grip"]) for number in range(given["arms"])]
        base += [Part(f"leg{number + 1}", LIMB, "torso", ["leg"]) for number in range(given["legs"])]
        self.parts = {part.name: part for part in base}
        for entry in [*model.get("parts", []), *written.get("parts", [])]:
            self._add(entry)
        self._join()
        self.grips, self.grabs, self.legs = self._limbs("grip"), self._limbs("grab"), self._limbs("leg")

        dice = f"1d{STRIKE_DICE[self.size]}" + (f"+{self.athletics}" if self.athletics else "")
        self.strikes: list[Attack] = [
            setup.rules.body_attack(part.name, "leg" in part.traits, dice, part.damage_type())
            for part in self.parts.values()
            if part.kind
        ]

    def _add(self, entry: dict[str, Any]) -> None:
        name, traits = entry["name"], entry.get("traits", [])
        known = self.parts.get(name)
        if known is None:
            self.parts[name] = Part(name, entry.get("kind", LIMB), entry.get("on", "torso"), traits)
            return
        self._check_join(name, entry.get("on", "torso"))
        known.traits = list(dict.fromkeys([*known.traits, *traits]))
        known.kind = known.kind or entry.get("kind", "")

    def _check_join(self, name: str, on: str) -> None:
        if on not in self.parts:
            raise Refusal(f"The part {name} is on “{on}”, which this body doesn't have.{did_you_mean(on, self.parts)}")

    def _join(self) -> None:
        """Follow each part down to the torso, and find the limb that each distal belongs to."""
        for part in self.parts.values():
            step, path, distal = part, {part.name}, True
            while step.on:
                self._check_join(step.name, step.on)
                if step.on in path:
                    raise Refusal(f"The part {part.name} is joined in a circle, and so not to the body.")
                distal = distal and step.kind == DISTAL
                step = self.parts[step.on]
                path.add(step.name)
                if distal and step.kind:
                    part.limb = step.name

    def _limbs(self, trait: str) -> list[str]:
        """Those that have a trait, of their own or from a distal."""
        return list(dict.fromkeys([part.limb for part in self.parts.values() if trait in part.traits]))


def body(creature: Creature) -> Body:
    return cast(Body, creature.sheet.extras[KEY])


def part_named(creature: Creature, word: str) -> Part:
    parts = body(creature).parts
    return parts[choose(word, parts, f"a part of {creature.name}'s body")]
