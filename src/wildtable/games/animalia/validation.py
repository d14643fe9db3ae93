"""Refusing content that is well-formed but could never do what it says."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.errors import listing
from wildtable.core.names import keyword
from wildtable.core.shapes import Bonus
from wildtable.dice import parse
from wildtable.games.animalia import schema
from wildtable.games.animalia.content_conditions import ContentCondition
from wildtable.games.animalia.sheet import SKILLS
from wildtable.games.animalia.usables import EFFECT_KEYS, effects_on_creatures
from wildtable.games.animalia.wording import passive_effects, sentences_that_apply
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.setup import Setup

_ABOUT_A_FOE: Final = ("foe_unhurt", "foe_wounded", "foe_lying", "foe_flanked")
# The circumstances that never hold while each number is worked out.
_NEVER_HOLDS: Final[dict[str, tuple[str, ...]]] = {
    "check": ("melee", "ranged", "reacting"),
    "hit": ("imposed", "resisting"),
    "roll": (),
    "damage": ("imposed", "resisting"),
    "defense": ("imposed", "resisting", "reacting"),
    "speed": ("melee", "ranged", "reacting", "imposed", "resisting", *_ABOUT_A_FOE),
}
_OPPOSITES: Final = (
    ("melee", "ranged"),
    ("moved", "still"),
    ("unhurt", "wounded"),
    ("ally_near", "alone"),
    ("in_water", "on_rough_ground"),
    ("foe_unhurt", "foe_wounded"),
)


def verify(setup: Setup, entry: schema.Content | schema.Dangerous) -> None:
    """Refuse an entry or table that has faults, with one line for each."""
    if isinstance(entry, schema.Dangerous):
        faults = _unknown_condition(setup, entry.gives)
    else:
        faults = [f"bonuses: {fault}" for bonus in entry.bonuses for fault in _bonus_faults(bonus)]
        faults += _entry_faults(setup, entry)
    if faults:
        raise Refusal("\n".join(faults))


def _entry_faults(setup: Setup, entry: schema.Content) -> list[str]:
    if isinstance(entry, schema.Weapon):
        return [f"{attack.name}: {fault}" for attack in entry.attacks for fault in _attack_faults(setup, attack)]
    if isinstance(entry, schema.Subspecies):
        return _unknown_entry(setup, "weapon", entry.weapon)
    if isinstance(entry, schema.Condition):
        return _condition_faults(setup, entry)
    if isinstance(entry, (schema.Talent, schema.Item)) and entry.use:
        return [f"use: {fault}" for fault in _use_faults(setup, entry.use)]
    if isinstance(entry, schema.Talent) and not passive_effects(entry):
        return ["It does nothing. Give it a plain effect such as hit, or bonuses, or a use."]
    return []


def _unknown_condition(setup: Setup, name: str | None) -> list[str]:
    """Return a fault if a name is given and is not that of a condition that content may give."""
    try:
        if name:
            setup.giveable(name)
    except Refusal as refusal:
        return [str(refusal)]
    return []


def _unknown_entry(setup: Setup, kind: str, name: str | None) -> list[str]:
    """Return a fault if a name is given and the scene has no such content."""
    try:
        if name:
            setup.entry(kind, name)
    except Refusal as refusal:
        return [str(refusal)]
    return []


def _bonus_faults(bonus: Bonus) -> list[str]:
    to, when, edge = bonus.to, bonus.when, bonus.advantage or bonus.disadvantage
    faults = sentences_that_apply(
        (not bonus.amount and not edge, f"One to {to} needs an amount, advantage or disadvantage."),
        (bonus.advantage and bonus.disadvantage, "Advantage and disadvantage together cancel."),
        (edge and to not in ("check", "hit", "roll"), f"Only a d20 has advantage or disadvantage, not {to}."),
        (bonus.skills and to in ("defense", "speed"), f"No skill is used for {to}, so leave out skills."),
    )
    faults += [f"“{name}” never holds for a bonus to {to}." for name in when if name in _NEVER_HOLDS[to]]
    faults += [
        f"“{one}” and “{other}” never hold together." for one, other in _OPPOSITES if one in when and other in when
    ]
    if unknown := [f"“{skill}”" for skill in bonus.skills if skill not in SKILLS]:
        faults.append(f"The skills are arm, leg and head, not {listing(unknown, 'or')}.")
    return faults


def _attack_faults(setup: Setup, attack: schema.Attack) -> list[str]:
    return _unknown_condition(setup, attack.gives) + sentences_that_apply(
        (attack.push and attack.diameter, "An area can't push."),
        (0 < attack.push < 5, "A push is at least 5 ft."),
    )


def _use_faults(setup: Setup, use: schema.Use) -> list[str]:
    target, leaves, effects = use.target, use.leaves, effects_on_creatures(use)
    faults = sentences_that_apply(
        (
            not (effects or leaves or use.ruling or target == "leap"),
            f"It does nothing. Give it {listing([*EFFECT_KEYS, 'leaves', 'ruling'], 'or')}.",
        ),
        (target == "area" and not use.diameter, "An area needs a diameter."),
        (target != "area" and (use.diameter or leaves), 'Only target = "area" has a diameter or leaves anything.'),
        (target not in ("self", "area") and use.range < 5, "Its range is less than one square."),
        (use.push and (target not in ("foe", "ally") or use.push < 5), "A push is 5 ft or more, on one other."),
        (use.save and not effects, "There is nothing for the save to avoid."),
        (use.ap and use.down_time, "AP are for fights, and down time comes between them."),
        (use.ap and not use.cost and not use.once, "Free AP without end: give it a cost, or once = true."),
    )
    faults += _never_above_zero({"damage": use.damage, "heal": use.heal, "temp": use.temp})
    faults += _unknown_entry(setup, "item", use.makes)
    for name in [use.gives, *use.removes, leaves.gives if leaves else None]:
        faults += _unknown_condition(setup, name)
    if leaves and (leaves.kind == "hazard") != bool(leaves.damage or leaves.gives):
        faults.append("A hazard needs damage or gives, and smoke has neither.")
    return faults


def _never_above_zero(dice_by_key: dict[str, str | None]) -> list[str]:
    return [f"Its {key} is never above 0." for key, dice in dice_by_key.items() if dice and parse(dice).highest() <= 0]


def _condition_faults(setup: Setup, condition: schema.Condition) -> list[str]:
    is_the_rulebooks = not isinstance(setup.conditions[keyword(condition.name)], ContentCondition)
    return _never_above_zero({"damage": condition.damage, "heal": condition.heal}) + sentences_that_apply(
        (is_the_rulebooks, "The rules have a condition of that name. Choose another."),
        ((condition.damage or condition.heal) and not condition.turns, "With damage or heal, it needs turns."),
    )
