"""A creature's sheet: skills, talents, armor and the attacks in hand (A13 to A16)."""

from __future__ import annotations

from sys import intern
from typing import TYPE_CHECKING, Final

from wildtable.core import bonuses
from wildtable.core.creature import Attack, Creature, Sheet
from wildtable.core.errors import listing
from wildtable.core.modifiers import ADVANTAGE, CHECK, DAMAGE, DEFENSE, HIT, SPEED, Modifier
from wildtable.core.plain_data import Fields
from wildtable.core.schema import typed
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
SPENT_PREFIX: Final = "once:"  # how the creature marks begin that a full rest removes
# The creature field that lists each kind of thing. Those in use are in the fields `armor` and `shield`.
CARRIED_FIELDS: Final = {"weapon": "weapons", "item": "items", "armor": "spare_armor", "shield": "spare_shields"}

_ANY_STAT: Final = CHECK | HIT | DAMAGE | DEFENSE | SPEED
_NO_SUBSPECIES: Final = schema.Subspecies(name="", species="")


class WeaponAttack(Attack):
    """One of a weapon's attacks, with what the weapon itself adds to its hit and damage."""

    def __init__(self, weapon: schema.Weapon, attack: schema.Attack) -> None:
        skill = intern(attack.skill)
        super().__init__(attack.name, weapon.name, parse(weapon.damage), attack.type, (skill,), attack.range)
        self.definition = attack
        self.skill = skill
        self.level = attack.level
        self.cost = attack.cost
        self.thrown = attack.thrown
        self.ranged = self.ranged or self.thrown
        self.diameter = attack.diameter
        self.save: str = attack.save
        self.dt = attack.dt
        self.gives = attack.gives or ""
        self.push = attack.push
        self.spent_mark = f"{SPENT_PREFIX}weapon:{weapon.name}:{attack.name}" if attack.once else ""
        self.modifiers = _without_zeros(
            [
                Modifier(HIT, weapon.hit, weapon.name, ADVANTAGE if weapon.advantage else 0),
                Modifier(DAMAGE, weapon.damage_bonus, weapon.name),
                *_bonuses(weapon, HIT | DAMAGE),
            ]
        )

    def is_spent_by(self, creature: Creature) -> bool:
        """Return whether it can be made only once between full rests, and the creature has made it."""
        return self.spent_mark != "" and self.spent_mark in creature.marks


class AnimaliaSheet(Sheet):
    """All that follows from a creature's fields. Making one refuses gear or talents that the creature can't have."""

    def __init__(self, setup: Setup, fields: Fields) -> None:
        given = typed(fields, schema.Creature)
        subspecies = setup.definition(schema.Subspecies, given.subspecies) if given.subspecies else _NO_SUBSPECIES
        super().__init__(fields, subspecies.hp, subspecies.speed)
        self.subspecies = subspecies.name  # "" if it has none
        self.arm = given.arm
        self.leg = given.leg
        self.head = given.head
        self.height = float(subspecies.height if given.height is None else given.height)
        self.points = float(given.points)
        self.dies_at_zero = given.dies_at_zero

        talents = [setup.definition(schema.Talent, name) for name in given.talents]
        self.talents = [talent.name for talent in talents]
        if twice := [name for name in self.talents if self.talents.count(name) > 1]:
            raise Refusal(f"The talent {twice[0]} can't be held twice.")
        self.any_weapon = any(talent.any_weapon for talent in talents)

        armor = [setup.definition(schema.Armor, given.armor)] if given.armor else []
        shields = [setup.definition(schema.Shield, given.shield)] if given.shield else []
        # The names of the armor and the shield that are in use, by kind.
        self.worn = dict([("armor", each.name) for each in armor] + [("shield", each.name) for each in shields])
        weapons = [setup.definition(schema.Weapon, name) for name in given.weapons]
        self.weapons = [weapon.name for weapon in weapons]
        # The names of all else that it owns, by kind. Weapons are here whether or not they are in hand.
        self.carried = {
            "weapon": self.weapons,
            "item": [setup.definition(schema.Item, name).name for name in given.items],
            "armor": [setup.definition(schema.Armor, name).name for name in given.spare_armor],
            "shield": [setup.definition(schema.Shield, name).name for name in given.spare_shields],
        }
        items = [setup.definition(schema.Item, name) for name in dict.fromkeys(self.carried["item"])]
        self.terrain_gear = any([given.terrain_gear, *[each.terrain_gear for each in armor + talents + items]])
        self.resists: list[str] = [*given.resists, *subspecies.resists]
        self.resists += [type for each in armor + talents for type in each.resists]
        self.weak_to: list[str] = [*given.weak_to, *subspecies.weak_to]
        self.weak_to += [type for each in armor for type in each.weak_to]

        adds_leg = setup.house_rules(schema.HouseRules).defense_adds_leg
        modifiers = [Modifier(DEFENSE, BASE_DEFENSE, "base"), Modifier(DEFENSE, self.leg if adds_leg else 0, "Leg")]
        modifiers += [_armor_defense(each, self.leg, talents) for each in armor]
        modifiers += [Modifier(DEFENSE, each.defense, each.name) for each in shields]
        modifiers += [modifier for talent in talents for modifier in _talent_numbers(talent)]
        sources: list[schema.Content] = [subspecies, *armor, *shields, *talents, *items]
        modifiers += [modifier for source in sources for modifier in _bonuses(source, _ANY_STAT)]

        held = weapons[:1]
        if given.wielding is not None:
            held = [setup.definition(schema.Weapon, name) for name in given.wielding]
        self.wielding = [weapon.name for weapon in held]
        for name in self.wielding:
            if self.wielding.count(name) > self.weapons.count(name):
                raise Refusal(f"{name} is wielded but is not among the weapons.")
        self.free_hands = HANDS - sum([thing.hands for thing in held + shields])
        if self.free_hands < 0:
            raise Refusal(f"{listing([thing.name for thing in held + shields])} need more than two hands.")

        natural = [weapon for weapon in weapons if not weapon.hands]
        if subspecies.weapon:
            natural.append(setup.definition(schema.Weapon, subspecies.weapon))
        ready = list({weapon.name: weapon for weapon in held + natural}.values())
        # A weapon's bonuses to hit and damage are only for its own attacks, which hold them.
        weapon_bonuses = [modifier for weapon in ready for modifier in _bonuses(weapon, CHECK | DEFENSE | SPEED)]
        self.modifiers = _without_zeros(modifiers) + tuple(weapon_bonuses)
        attacks = [WeaponAttack(weapon, attack) for weapon in ready for attack in weapon.attacks]
        # A command takes the first attack that will do, and should cover an area only if no other will.
        self.attacks = tuple([a for a in attacks if not a.diameter] + [a for a in attacks if a.diameter])

    def skill(self, name: str) -> int:
        return self.arm if name == "arm" else self.leg if name == "leg" else self.head

    def can_use(self, attack: WeaponAttack) -> bool:
        """Return whether the creature has the level that the attack needs, or a talent that waives it."""
        return self.any_weapon or self.skill(attack.skill) >= attack.level

    def can_use_weapon(self, weapon: schema.Weapon) -> bool:
        """Return whether the creature could use at least one of the weapon's attacks."""
        return self.any_weapon or any(self.skill(attack.skill) >= attack.level for attack in weapon.attacks)

    def level_bonus(self, attack: WeaponAttack) -> int:
        """Return what the attack's level adds to its damage, which is no more than the skill that it uses (A14)."""
        return min(attack.level, self.skill(attack.skill))

    def best_skill(self) -> str:
        return max(SKILLS, key=self.skill)


def _bonuses(source: schema.Content, stats: int) -> list[Modifier]:
    """Return the modifiers of an entry's `bonuses`, narrowed to those stats."""
    if not source.bonuses:
        return []
    return [
        Modifier(each.stats & stats, each.amount, each.source, each.edge, each.skills, each.when)
        for each in bonuses.modifiers(source.bonuses, source.name)
        if each.stats & stats
    ]


def _without_zeros(modifiers: list[Modifier]) -> tuple[Modifier, ...]:
    """Return the modifiers that have an amount or an edge."""
    return tuple([modifier for modifier in modifiers if modifier.amount or modifier.edge])


def _armor_defense(armor: schema.Armor, leg: int, talents: list[schema.Talent]) -> Modifier:
    """Return what the armor adds to defense. Refuse it if its level is above Leg and no talent waives that."""
    if armor.level > leg and not any(talent.any_armor for talent in talents):
        raise Refusal(f"The armor {armor.name} needs Leg {armor.level}, and its wearer has {leg}.")
    return Modifier(DEFENSE, min(armor.level, leg), armor.name)


def _talent_numbers(talent: schema.Talent) -> list[Modifier]:
    amounts = [(HIT, talent.hit), (DAMAGE, talent.damage), (DEFENSE, talent.defense), (SPEED, talent.speed)]
    return [Modifier(stat, amount, talent.name) for stat, amount in amounts]


def sheet_of(creature: Creature) -> AnimaliaSheet:
    """Return the creature's sheet, typed as Animalia's. `cast` would cost the plain build a call each time."""
    return creature.sheet  # type: ignore[return-value]


def as_weapon_attack(attack: Attack | None) -> WeaponAttack:
    """Return the attack, typed as Animalia's."""
    return attack  # type: ignore[return-value]
