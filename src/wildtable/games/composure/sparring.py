"""The standard team that a sweep ranks weapons and perks with: two blades and a bow, all with attributes of 6."""

from typing import Final

from wildtable.core.plain_data import ContentData, Fields
from wildtable.core.schema import typed
from wildtable.games.composure.schema import Perk
from wildtable.games.composure.sheet import ATTRIBUTES

KINDS: Final = ("weapon", "perk")
XP_STEP: Final = 3  # A perk is compared with those whose cost is in the same range of this many XP.


def level(kind: str, entry: Fields) -> tuple[int, str]:
    """Return the number and heading of the group that an entry is ranked in. All weapons are one group."""
    if kind == "weapon":
        return 0, "All weapons"
    step = max(0, typed(entry, Perk).cost - 1) // XP_STEP
    return step, f"{step * XP_STEP + 1} to {(step + 1) * XP_STEP} XP"


def aside(kind: str, entry: Fields) -> str:
    """Return why a fight can't measure the entry, or "" if it can."""
    if kind == "perk" and all(bonus.to == "check" for bonus in typed(entry, Perk).bonuses):
        return "It helps with checks, not with blows."
    return ""


def bout(level: int, kind: str, entry: Fields | None) -> tuple[list[Fields], ContentData]:
    """Return the team's creatures and the content that they need.

    A weapon goes to two of them. A perk goes to all three, with weapons of the skill that it favours.
    """
    member: Fields = {**dict.fromkeys(ATTRIBUTES, 6), "hp": 16}
    names, skills = ["Sparring Blade", "Sparring Blade", "Sparring Bow"], list[str]()
    if entry and kind == "perk":
        member["perks"] = [entry["name"]]
        skills = [skill for bonus in typed(entry, Perk).bonuses if bonus.to != "check" for skill in bonus.skills]
    elif entry:
        names[1:] = [entry["name"]] * 2
    weapon: Fields = {"attribute": "body", "skill": skills[0] if skills else None}
    weapons = [
        weapon | {"name": "Sparring Blade", "damage": "1d8"},
        weapon | {"name": "Sparring Bow", "damage": "1d6", "range": 60},
    ]
    return [member | {"weapons": [name]} for name in names], {"weapon": weapons}
