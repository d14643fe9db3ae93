"""The band on which weapons and perks are ranked: two with blades and one with a bow, all with attributes of 6."""

from typing import Any, Final

from wildtable.games.composure.sheet import ATTRIBUTES

KINDS: Final = ("weapon", "perk")
XP_STEP: Final = 3  # perks are compared with those whose cost is in the same step

Fields = dict[str, Any]


def level(kind: str, entry: Fields) -> tuple[int, str]:
    """Weapons have no levels."""
    if kind == "weapon":
        return 0, "All weapons"
    step = max(0, entry["cost"] - 1) // XP_STEP
    return step, f"{step * XP_STEP + 1} to {(step + 1) * XP_STEP} XP"


def aside(kind: str, entry: Fields) -> str:
    if kind == "perk" and all(bonus["to"] == "check" for bonus in entry["bonuses"]):
        return "It helps with checks, not with blows."
    return ""


def bout(level: int, kind: str, entry: Fields | None) -> tuple[list[Fields], dict[str, list[Fields]]]:
    """The whole band has a perk, and weapons of the skill that it favours. A weapon goes to two of them."""
    body: Fields = {**dict.fromkeys(ATTRIBUTES, 6), "hp": 16}
    names, skills = ["Sparring Blade", "Sparring Blade", "Sparring Bow"], list[str]()
    if entry and kind == "perk":
        body["perks"] = [entry["name"]]
        skills = [skill for bonus in entry["bonuses"] if bonus["to"] != "check" for skill in bonus["skills"]]
    elif entry:
        names[1:] = [entry["name"]] * 2
    plain: Fields = {"attribute": "body", "skill": skills[0] if skills else None}
    weapons = [
        plain | {"name": "Sparring Blade", "damage": "1d8"},
        plain | {"name": "Sparring Bow", "damage": "1d6", "range": 60},
    ]
    return [body | {"weapons": [name]} for name in names], {"weapon": weapons}
