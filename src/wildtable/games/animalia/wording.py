"""What content does, in words that are made from its data and so can't drift from it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from wildtable.core.bonuses import in_words
from wildtable.core.clock import HOUR, MINUTE, duration
from wildtable.core.errors import listing
from wildtable.core.names import counted, fold, keyword, titled

if TYPE_CHECKING:
    from wildtable.core.setup import Setup

SMOKE: Final = "A shot into, out of or through it is as against full cover."
_ENDINGS: Final = {
    "next_turn": "at its next turn",
    "damage": "on taking damage",
    "healing": "on being healed",
    "attack": "after it attacks",
    "move": "after it moves",
    "fight_end": "when the fight is over",
    "rest": "after a full rest",
}
_TARGETS: Final = {
    "self": "yourself",
    "friend": "yourself or an ally within {range} ft",
    "ally": "an ally within {range} ft",
    "foe": "a foe within {range} ft",
    "friends": "you and every ally within {range} ft",
    "foes": "every foe within {range} ft",
    "area": "an area {diameter} ft across, its edge within {range} ft",
    "leap": "leap to a free square within {range} ft, offering no opportunity attack",
}
_HANDS: Final = ("Natural: always ready.", "One hand.", "Two hands.")


def effects(setup: Setup, kind: str, entry: dict[str, Any]) -> list[str]:
    """All that a weapon, armor, shield, talent, item, subspecies or condition does, a sentence at a time."""
    if kind == "condition":
        return [*condition_effects(entry), f"Ends: {condition_ending(entry)}"]
    if kind == "weapon":
        attacks = [f"{titled(each['name'])}: {attack_in_words(setup, entry, each)}" for each in entry["attacks"]]
        return [*passive_effects(kind, entry), *attacks]
    use = entry.get("use")
    return passive_effects(kind, entry) + (use_in_words(setup, use, entry.get("consumed", False)) if use else [])


def passive_effects(kind: str, entry: dict[str, Any]) -> list[str]:
    """What it does without being used."""
    said = []
    if kind == "armor":
        said.append(f"+{entry['level']} defense" + (f"; needs Leg {entry['level']}." if entry["level"] > 1 else "."))
    if kind == "subspecies":
        said.append(f"{entry['hp']} HP, speed {entry['speed']} ft, {entry['height']:g} ft tall.")
        said += [f"Natural weapon: {entry['weapon']}."] if entry["weapon"] else []
    if "hands" in entry and (entry["hands"] or kind == "weapon"):
        said.append(_HANDS[entry["hands"]])
    plain = {"hit": "to hit", "damage_bonus": "damage", "defense": "defense"}
    if kind == "talent":
        plain |= {"damage": "damage", "speed": "speed"}
    said += [f"{entry[key]:+} {words}." for key, words in plain.items() if entry.get(key)]
    switches = {
        "advantage": "Advantage to hit.",
        "any_weapon": "No attack needs its level.",
        "any_armor": "No armor needs its level.",
        "terrain_gear": "Counts as gear for extreme terrain.",
    }
    said += [words for key, words in switches.items() if entry.get(key)]
    said += [_sentence(in_words(bonus)) for bonus in entry["bonuses"]]
    types = {"resists": "Resists", "weak_to": "Weak to"}
    return said + [f"{words} {listing(entry[key])}." for key, words in types.items() if entry.get(key)]


def attack_in_words(setup: Setup, weapon: dict[str, Any], attack: dict[str, Any]) -> str:
    return f"{weapon['damage']}+{attack['level']} {attack['type']}. {attack_details(setup, attack)}"


def attack_details(setup: Setup, attack: dict[str, Any]) -> str:
    """All of an attack but its damage."""
    parts = [f"{titled(attack['skill'])} {attack['level']}", f"{attack['cost']} AP", f"{attack['range']} ft"]
    parts += ["thrown"] * attack["thrown"] + ["once between full rests"] * attack["once"]
    said = [_sentence(", ".join(parts))]
    if attack["diameter"]:
        said.append(f"An area {attack['diameter']} ft across. {_save(attack)}")
    if attack["push"]:
        said.append(f"Pushes {attack['push']} ft.")
    if attack["gives"]:
        said.append(_gives(setup, attack["gives"], "Gives"))
    return " ".join(said)


def use_in_words(setup: Setup, use: dict[str, Any], consumed: bool) -> list[str]:
    price = (
        "In the down time before a full rest" if use["down_time"] else f"{use['cost']} AP" if use["cost"] else "Free"
    )
    limit = ", used up" if consumed else ", once between full rests" if use["once"] and not use["down_time"] else ""
    aim = _TARGETS[use["target"]].replace("{range}", str(use["range"])).replace("{diameter}", str(use["diameter"]))
    said = [f"{price}{limit}: {aim}."]
    if use["damage"]:
        said.append(f"Deals {use['damage']} {use['type']}.")
    templates = {
        "push": "Pushes {} ft.",
        "heal": "Heals {}.",
        "temp": "Grants {} temporary HP.",
        "ap": "Grants {} AP.",
        "feeds": "Counts as a meal.",
        "makes": "Makes one {}.",
        "ruling": "The Designer decides: {}",
    }
    said += [template.replace("{}", str(use[key])) for key, template in templates.items() if use[key]]
    if use["removes"]:
        said.append(f"Ends {listing([titled(name) for name in use['removes']])}.")
    if use["gives"]:
        said.append(_gives(setup, use["gives"], "On waking, gives" if use["down_time"] else "Gives"))
    if use["save"]:
        said.append(_save(use))
    if leaves := use["leaves"]:
        what = "smoke" if leaves["kind"] == "smoke" else "a hazard"
        said.append(f"Leaves {what} for {counted(leaves['rounds'], 'round')}. {lasting_area(leaves)}")
    return said


def lasting_area(leaves: dict[str, Any]) -> str:
    if leaves["kind"] == "smoke":
        return SMOKE
    harms = [f"deals {leaves['damage']} {leaves['type']}"] if leaves["damage"] else []
    harms += [f"gives {titled(leaves['gives'])}"] if leaves["gives"] else []
    return f"It is dangerous ground, where a failed Leg check {listing(harms)}."


def condition_effects(entry: dict[str, Any]) -> list[str]:
    said = [_sentence(in_words(bonus)) for bonus in entry["bonuses"]]
    if entry["damage"]:
        said.append(f"{entry['damage']} {entry['type']} damage as each of its turns ends, until 0 HP.")
    if entry["heal"]:
        said.append(f"Heals {entry['heal']} as each of its turns ends.")
    return said


def condition_ending(entry: dict[str, Any]) -> str:
    ways = []
    if turns := entry["turns"]:
        ways.append("as its turn ends" if turns == 1 else f"after {turns} of its turns")
    if seconds := entry["minutes"] * MINUTE + entry["hours"] * HOUR:
        ways.append(f"after {duration(seconds)}")
    ways += [_ENDINGS[ending] for ending in entry["ends"]]
    if entry["dt"]:
        ways.append(f"on passing a DT {entry['dt']} {titled(entry['escape'])} check for 1 AP")
    return _sentence(listing(ways, "or") or "when the Designer removes it")


def _save(part: dict[str, Any]) -> str:
    passing = "avoids it" if "target" in part and not part["damage"] else "halves the damage and avoids the rest"
    return f"A DT {part['dt']} {titled(part['save'])} check {passing}."


def _gives(setup: Setup, name: str, opening: str) -> str:
    """The rulebook's conditions go by their names, and those of content are spelt out."""
    for entry in setup.entries("condition"):
        if keyword(entry["name"]) == name:
            ending = condition_ending(entry)
            does = " ".join([*condition_effects(entry), f"Ends {fold(ending[0])}{ending[1:]}"])
            return f"{opening} {entry['name']} ({does[:-1]})."
    return f"{opening} {titled(name)}."


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
