"""How a sweep ranks weapons and talents: in fights between two bands of three, of which one has the entry.

A plain band has two blades and a bow, and skills one above the level that is being ranked.
"""

from typing import Final

from wildtable.core.plain_data import ContentData, Fields
from wildtable.core.schema import typed
from wildtable.games.animalia import schema
from wildtable.games.animalia.sheet import MAX_SKILL

KINDS: Final = ("weapon", "talent")
NATURAL: Final = 0  # the level at which weapons that need no hand are compared


def level(kind: str, entry: Fields) -> tuple[int, str]:
    """Return the level at which the entry is ranked, and its heading. A weapon's is that of its easiest attack."""
    if kind == "talent":
        number = typed(entry, schema.Talent).level
    else:
        weapon = typed(entry, schema.Weapon)
        if not weapon.hands:
            return NATURAL, "Natural"
        number = max(1, min(attack.level for attack in weapon.attacks))
    return number, f"Level {number}"


def aside(kind: str, entry: Fields) -> str:
    """Return why sparring can't measure the entry, or "" if it can."""
    if kind != "talent":
        return ""
    talent = typed(entry, schema.Talent)
    use = talent.use
    if use and not use.down_time:
        if use.leaves:
            return "It changes the ground, and no bot can weigh that."
        if not use.ruling:
            return ""
    if talent.hit or talent.damage or talent.defense:
        return ""
    if any(bonus.to not in ("check", "speed") for bonus in talent.bonuses):
        return ""
    if talent.any_weapon or talent.any_armor:
        return "It opens up other gear, and is worth what that gear is."
    if talent.resists or any("imposed" in bonus.when or "resisting" in bonus.when for bonus in talent.bonuses):
        return "It guards against what only some foes bring."
    if talent.speed or any(bonus.to == "speed" for bonus in talent.bonuses):
        return ""
    return "It is meant for outside fights."


def bout(level: int, kind: str, entry: Fields | None) -> tuple[list[Fields], ContentData]:
    """Return the fields of a band's creatures and the content that they need, as a scene file would write them.

    All three get a talent. Two get a weapon, with a shield if it leaves a hand free. With no entry, the band is plain.
    """
    weapon = typed(entry, schema.Weapon) if entry and kind == "weapon" else None
    needed = max([attack.level for attack in weapon.attacks]) if weapon and level == NATURAL else level
    skill = min(MAX_SKILL, max(2, needed) + 1)
    body: Fields = {"arm": skill, "leg": skill, "head": skill, "hp": 20 + 2 * level, "armor": "Sparring Coat"}
    if entry and kind == "talent":
        body["talents"] = [typed(entry, schema.Talent).name]
    held = [("Sparring Blade", 1), ("Sparring Blade", 1), ("Sparring Bow", 2)]
    if weapon:
        held[1] = held[2] = (weapon.name, weapon.hands)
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
