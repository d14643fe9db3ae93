"""The band on which weapons and talents are ranked: two blades and a bow, with skills one above the level."""

from typing import Any, Final

from wildtable.games.animalia.sheet import MAX_SKILL

KINDS: Final = ("weapon", "talent")
NATURAL: Final = 0  # the level at which weapons that need no hand are compared

Fields = dict[str, Any]


def level(kind: str, entry: Fields) -> tuple[int, str]:
    """A weapon's is that of its easiest attack."""
    if kind == "weapon" and not entry["hands"]:
        return NATURAL, "Natural"
    number = entry["level"] if kind == "talent" else max(1, min(attack["level"] for attack in entry["attacks"]))
    return number, f"Level {number}"


def aside(kind: str, entry: Fields) -> str:
    if kind != "talent":
        return ""
    use = entry["use"] or {}
    if use and use["leaves"] and not use["down_time"]:
        return "It changes the ground, and no bot can weigh that."
    if use and not use["down_time"] and not use["ruling"]:
        return ""
    if any(entry[stat] for stat in ("hit", "damage", "defense")):
        return ""
    if any(bonus["to"] not in ("check", "speed") for bonus in entry["bonuses"]):
        return ""
    if entry["any_weapon"] or entry["any_armor"]:
        return "It opens up other gear, and is worth what that gear is."
    if entry["resists"] or any({"imposed", "resisting"} & set(bonus["when"]) for bonus in entry["bonuses"]):
        return "It guards against what only some foes bring."
    if entry["speed"] or any(bonus["to"] == "speed" for bonus in entry["bonuses"]):
        return ""
    return "It is meant for outside fights."


def bout(level: int, kind: str, entry: Fields | None) -> tuple[list[Fields], dict[str, list[Fields]]]:
    """The whole band has a talent. A weapon goes to two of them, with a shield if it leaves a hand free."""
    reached = max([level, *[attack["level"] for attack in entry["attacks"]]]) if entry and level == NATURAL else level
    skill = min(MAX_SKILL, max(2, reached) + 1)
    body: Fields = {"arm": skill, "leg": skill, "head": skill, "hp": 20 + 2 * level, "armor": "Sparring Coat"}
    if entry and kind == "talent":
        body["talents"] = [entry["name"]]
    held = [("Sparring Blade", 1), ("Sparring Blade", 1), ("Sparring Bow", 2)]
    if entry and kind == "weapon":
        held[1:] = [(entry["name"], entry["hands"])] * 2
    band = [
        body | {"weapons": [name, "Sparring Paws"], "shield": "Sparring Shield" if hands < 2 else None}
        for name, hands in held
    ]
    weapons = [
        _weapon("Blade", "1d8" if level > 2 else "1d6", 1, max(1, level), 5),
        _weapon("Bow", "1d6" if level > 2 else "1d4", 2, max(1, level), 60),
        _weapon("Paws", "1d4", 0, 1, 5),
    ]
    armor: list[Fields] = [{"name": "Sparring Coat", "level": min(MAX_SKILL, max(2, level))}]
    return band, {"weapon": weapons, "armor": armor, "shield": [{"name": "Sparring Shield", "defense": 1}]}


def _weapon(name: str, damage: str, hands: int, level: int, feet: int) -> Fields:
    attack = {"name": name.lower(), "type": "piercing", "skill": "arm", "level": level, "range": feet}
    return {"name": f"Sparring {name}", "damage": damage, "hands": hands, "attacks": [attack]}
