"""A creature's sheet: skills, talents, armor and the attacks in hand (A13 to A16)."""

from __future__ import annotations

from sys import intern
from typing import TYPE_CHECKING, Any, Final, cast

from wildtable.core import bonuses
from wildtable.core.creature import Attack, Creature, Sheet
from wildtable.core.errors import listing
from wildtable.core.modifiers import ADVANTAGE, DAMAGE, DEFENSE, HIT, SPEED, Modifier
from wildtable.core.schema import defaults
from wildtable.dice import parse
from wildtable.games.animalia import schema
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.setup import Setup

SKILLS: Final = ("arm", "leg", "head")
SKILL_TITLES: Final = {"arm": "Arm", "leg": "Leg", "head": "Head"}
MAX_SKILL: Final = 8
BASE_DEFENSE: Final = 7
HANDS: Final = 2
SPENT_PREFIX: Final = "once:"  # begins the mark of anything that can be used once between full rests
# The creature field that lists each kind of thing. Armor and a shield that are in use go by the kind's own name.
CARRIED_FIELDS: Final = {"weapon": "weapons", "item": "items", "armor": "spare_armor", "shield": "spare_shields"}

_DEFAULTS: Final = defaults([schema.Creature])
_NO_SUBSPECIES: Final = defaults([schema.Subspecies])


class WeaponAttack(Attack):
    """One of a weapon's attacks."""

    def __init__(self, weapon: dict[str, Any], entry: dict[str, Any]) -> None:
        name, skill = weapon["name"], intern(entry["skill"])
        super().__init__(entry["name"], name, parse(weapon["damage"]), entry["type"], (skill,), entry["range"])
        self.skill = skill
        self.level: int = entry["level"]
        self.cost = entry["cost"]
        self.thrown: bool = entry["thrown"]
        self.ranged = self.ranged or self.thrown
        self.diameter = entry["diameter"]
        self.save: str = entry["save"]
        self.dt: int = entry["dt"]
        self.gives: str = entry["gives"] or ""
        self.modifiers = effective(
            Modifier(HIT, weapon["hit"], name, ADVANTAGE if weapon["advantage"] else 0),
            Modifier(DAMAGE, weapon["damage_bonus"], name),
            *_bonuses(weapon, HIT | DAMAGE),
        )
        self.push: int = entry["push"]
        self.spent_mark = f"{SPENT_PREFIX}weapon:{name}:{self.name}" if entry["once"] else ""  # its mark, once spent
        self.entry = entry

    def is_spent_by(self, creature: Creature) -> bool:
        return len(self.spent_mark) > 0 and self.spent_mark in creature.marks


def _bonuses(entry: dict[str, Any], stats: int = -1) -> list[Modifier]:
    """An entry's bonuses, as far as they are to those stats."""
    if not entry["bonuses"]:
        return []
    return [
        Modifier(each.stats & stats, each.amount, each.source, each.edge, each.skills, each.when)
        for each in bonuses.modifiers(entry["bonuses"], entry["name"])
        if each.stats & stats
    ]


def effective(*modifiers: Modifier) -> tuple[Modifier, ...]:
    """Those that do anything."""
    return tuple([modifier for modifier in modifiers if modifier.amount or modifier.edge])


class AnimaliaSheet(Sheet):
    def __init__(self, setup: Setup, fields: dict[str, Any]) -> None:
        given = {**_DEFAULTS, **fields}
        subspecies = setup.entry("subspecies", given["subspecies"]) if given["subspecies"] else _NO_SUBSPECIES
        super().__init__(fields, subspecies["hp"], subspecies["speed"])
        self.arm: int = given["arm"]
        self.leg: int = given["leg"]
        self.head: int = given["head"]
        self.height: float = float(subspecies["height"] if given["height"] is None else given["height"])
        self.points: float = float(given["points"])
        self.dies_at_zero: bool = given["dies_at_zero"]

        talents = [setup.entry("talent", name) for name in given["talents"]]
        self.talents: list[str] = [talent["name"] for talent in talents]
        if twice := [name for name in self.talents if self.talents.count(name) > 1]:
            raise Refusal(f"The talent {twice[0]} can't be held twice.")
        self.any_weapon = any(talent["any_weapon"] for talent in talents)

        armor = setup.entry("armor", given["armor"]) if given["armor"] else None
        shield = setup.entry("shield", given["shield"]) if given["shield"] else None
        self.worn: dict[str, str] = {kind: e["name"] for kind, e in (("armor", armor), ("shield", shield)) if e}
        # All that it carries, by kind. A weapon in hand is among them, but not the armor and shield in use.
        self.carried: dict[str, list[str]] = {
            kind: [setup.entry(kind, name)["name"] for name in given[field]] for kind, field in CARRIED_FIELDS.items()
        }
        items = [setup.entry("item", name) for name in dict.fromkeys(self.carried["item"])]
        traits = [entry for entry in [subspecies, armor, shield, *talents, *items] if entry]
        self.terrain_gear: bool = any(entry.get("terrain_gear") for entry in [given, *traits])
        self.resists: list[str] = [type for entry in [given, *traits] for type in entry.get("resists", [])]
        self.weak_to: list[str] = [type for entry in [given, *traits] for type in entry.get("weak_to", [])]
        self.modifiers = effective(
            Modifier(DEFENSE, BASE_DEFENSE, "base"),
            Modifier(DEFENSE, self.leg if setup.house["defense_adds_leg"] else 0, "Leg"),
            *([_worn(armor, self.leg, any(talent["any_armor"] for talent in talents))] if armor else []),
            *([Modifier(DEFENSE, shield["defense"], shield["name"])] if shield else []),
            *[modifier for talent in talents for modifier in _plain_effects(talent)],
            *[modifier for entry in traits for modifier in _bonuses(entry)],
        )

        carried = [setup.entry("weapon", name) for name in given["weapons"]]
        held = carried[:1] if given["wielding"] is None else [setup.entry("weapon", name) for name in given["wielding"]]
        self.weapons = self.carried["weapon"]
        self.wielding: list[str] = [weapon["name"] for weapon in held]
        for name in self.wielding:
            if self.wielding.count(name) > self.weapons.count(name):
                raise Refusal(f"{name} is wielded but is not among the weapons.")
        in_hand = [*held, shield] if shield else held
        self.free_hands: int = HANDS - sum(thing["hands"] for thing in in_hand)
        if self.free_hands < 0:
            raise Refusal(f"{listing([thing['name'] for thing in in_hand])} need more than two hands.")
        natural = [weapon for weapon in carried if not weapon["hands"]]
        natural += [setup.entry("weapon", subspecies["weapon"])] if subspecies["weapon"] else []
        ready = {weapon["name"]: weapon for weapon in [*held, *natural]}.values()
        self.modifiers += tuple([each for weapon in ready for each in _bonuses(weapon, ~(HIT | DAMAGE))])
        attacks = [WeaponAttack(weapon, entry) for weapon in ready for entry in weapon["attacks"]]
        # An attack on a creature covers an area only when nothing else will do, so those come last.
        self.attacks = tuple([t for t in attacks if not t.diameter] + [t for t in attacks if t.diameter])

    def skill(self, name: str) -> int:
        return self.arm if name == "arm" else self.leg if name == "leg" else self.head

    def can_use(self, attack: WeaponAttack) -> bool:
        return self.any_weapon or self.skill(attack.skill) >= attack.level

    def level_bonus(self, attack: WeaponAttack) -> int:
        """What an attack's level adds to its damage: no more than the skill that it uses."""
        return min(attack.level, self.skill(attack.skill))

    def best_skill(self) -> str:
        return max(SKILLS, key=self.skill)


def _worn(armor: dict[str, Any], leg: int, waived: bool) -> Modifier:
    if armor["level"] > leg and not waived:
        raise Refusal(f"The armor {armor['name']} needs Leg {armor['level']}, and its wearer has {leg}.")
    return Modifier(DEFENSE, min(armor["level"], leg), armor["name"])


def _plain_effects(talent: dict[str, Any]) -> list[Modifier]:
    stats = {"hit": HIT, "damage": DAMAGE, "defense": DEFENSE, "speed": SPEED}
    return [Modifier(stat, talent[key], talent["name"]) for key, stat in stats.items()]


def sheet_of(creature: Creature) -> AnimaliaSheet:
    return cast(AnimaliaSheet, creature.sheet)


def as_weapon_attack(attack: Attack | None) -> WeaponAttack:
    return cast(WeaponAttack, attack)
