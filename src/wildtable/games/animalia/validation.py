"""Refusing content that is well-formed but could never do what it says."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from wildtable.core.errors import listing
from wildtable.core.names import keyword
from wildtable.dice import parse
from wildtable.games.animalia import wording
from wildtable.games.animalia.content_conditions import ContentCondition
from wildtable.games.animalia.sheet import SKILLS
from wildtable.games.animalia.usables import EFFECTS
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.setup import Setup

_OF_A_FOE: Final = ("foe_unhurt", "foe_wounded", "foe_lying", "foe_flanked")
# The circumstances that never hold while each number is worked out.
_NEVER: Final[dict[str, tuple[str, ...]]] = {
    "check": ("melee", "ranged", "reacting"),
    "hit": ("imposed", "resisting"),
    "roll": (),
    "damage": ("imposed", "resisting"),
    "defense": ("imposed", "resisting", "reacting"),
    "speed": ("melee", "ranged", "reacting", "imposed", "resisting", *_OF_A_FOE),
}
_OPPOSITES: Final = (
    ("melee", "ranged"),
    ("moved", "still"),
    ("unhurt", "wounded"),
    ("ally_near", "alone"),
    ("in_water", "on_rough_ground"),
    ("foe_unhurt", "foe_wounded"),
)


def verify(setup: Setup, kind: str, entry: dict[str, Any]) -> None:
    """The refusal has a line for each fault."""
    faults = [f"bonuses: {fault}" for bonus in entry.get("bonuses", []) for fault in _bonus(bonus)]
    if kind == "weapon":
        faults += [f"{each['name']}: {fault}" for each in entry["attacks"] for fault in _attack(setup, entry, each)]
    elif kind == "dangerous":
        faults += _unknown(setup, "condition", entry["gives"])
    elif kind == "subspecies":
        faults += _unknown(setup, "weapon", entry["weapon"])
    elif kind == "condition":
        faults += _condition(setup, entry)
    elif kind == "talent" and not entry["use"] and not wording.passive_effects(kind, entry):
        faults.append("It does nothing. Give it a plain effect such as hit, or bonuses, or a use.")
    if kind in ("talent", "item") and entry["use"]:
        faults += [f"use: {fault}" for fault in _use(setup, entry["use"])]
    if faults:
        raise Refusal("\n".join(faults))


def _broken(rules: list[tuple[object, str]]) -> list[str]:
    return [fault for broken, fault in rules if broken]


def _unknown(setup: Setup, kind: str, name: str | None) -> list[str]:
    try:
        if name and kind == "condition":
            setup.giveable(name)
        elif name:
            setup.entry(kind, name)
    except Refusal as refusal:
        return [str(refusal)]
    return []


def _bonus(bonus: dict[str, Any]) -> list[str]:
    to, when, edge = bonus["to"], bonus["when"], bonus["advantage"] or bonus["disadvantage"]
    faults = _broken(
        [
            (not bonus["amount"] and not edge, f"One to {to} needs an amount, advantage or disadvantage."),
            (bonus["advantage"] and bonus["disadvantage"], "Advantage and disadvantage together cancel."),
            (edge and to not in ("check", "hit", "roll"), f"Only a d20 has advantage or disadvantage, not {to}."),
            (bonus["skills"] and to in ("defense", "speed"), f"No skill is used for {to}, so leave out skills."),
        ]
    )
    faults += [f"“{name}” never holds for a bonus to {to}." for name in when if name in _NEVER[to]]
    faults += [
        f"“{one}” and “{other}” never hold together." for one, other in _OPPOSITES if one in when and other in when
    ]
    strange = [f"“{skill}”" for skill in bonus["skills"] if skill not in SKILLS]
    return faults + [f"The skills are arm, leg and head, not {listing(strange, 'or')}."] * bool(strange)


def _attack(setup: Setup, weapon: dict[str, Any], attack: dict[str, Any]) -> list[str]:
    return _unknown(setup, "condition", attack["gives"]) + _broken(
        [
            (attack["push"] and attack["diameter"], "An area can't push."),
            (0 < attack["push"] < 5, "A push is at least 5 ft."),
        ]
    )


def _use(setup: Setup, use: dict[str, Any]) -> list[str]:
    target, leaves, touches = use["target"], use["leaves"], any(use[key] for key in EFFECTS)
    faults = _broken(
        [
            (
                not (touches or leaves or use["ruling"] or target == "leap"),
                f"It does nothing. Give it {listing([*EFFECTS, 'leaves', 'ruling'], 'or')}.",
            ),
            (target == "area" and not use["diameter"], "An area needs a diameter."),
            (
                target != "area" and (use["diameter"] or leaves),
                'Only target = "area" has a diameter or leaves anything.',
            ),
            (target not in ("self", "area") and use["range"] < 5, "Its range is less than one square."),
            (
                use["push"] and (target not in ("foe", "ally") or use["push"] < 5),
                "A push is 5 ft or more, on one other.",
            ),
            (use["save"] and not touches, "There is nothing for the save to avoid."),
            (use["ap"] and use["down_time"], "AP are for fights, and down time comes between them."),
            (use["ap"] and not use["cost"] and not use["once"], "Free AP without end: give it a cost, or once = true."),
        ]
    )
    faults += _no_amount(use, ("damage", "heal", "temp")) + _unknown(setup, "item", use["makes"])
    conditions = [use["gives"], *use["removes"], leaves["gives"] if leaves else None]
    for name in conditions:
        faults += _unknown(setup, "condition", name)
    if leaves and (leaves["kind"] == "hazard") != bool(leaves["damage"] or leaves["gives"]):
        faults.append("A hazard needs damage or gives, and smoke has neither.")
    return faults


def _no_amount(table: dict[str, Any], keys: tuple[str, ...]) -> list[str]:
    return [f"Its {key} is never above 0." for key in keys if table[key] and parse(table[key]).highest() <= 0]


def _condition(setup: Setup, entry: dict[str, Any]) -> list[str]:
    kind = setup.conditions[keyword(entry["name"])]
    return _no_amount(entry, ("damage", "heal")) + _broken(
        [
            (not isinstance(kind, ContentCondition), "The rules have a condition of that name. Choose another."),
            ((entry["damage"] or entry["heal"]) and not entry["turns"], "With damage or heal, it needs turns."),
        ]
    )
