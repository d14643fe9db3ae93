"""Times the exact odds of actions: an area on 12 creatures beside one attack, and the dearest roll of each game.

    python benchmarks/odds.py

Each figure is the best of 30 calls of `Table.odds`, from the command's text to reduced fractions in strings.
"""

from timeit import repeat

import wildtable
from wildtable import Table
from wildtable.store.scene import build_scene

RING = ["D4", "E4", "F4", "G4", "H4", "D5", "H5", "D6", "E6", "F6", "G6", "H6"]


def crowd(dice):
    jab = {"name": "jab", "type": "hot", "skill": "arm", "level": 2, "range": 30}
    burst = jab | {"name": "burst", "diameter": 20}
    return {
        "system": "animalia",
        "weapon": [{"name": "Wand", "damage": dice, "attacks": [jab, burst]}],
        "creature": [
            {"name": "Pip", "side": "allies", "at": "F1", "weapons": ["Wand"]},
            *({"name": f"Rat{at}", "side": "foes", "at": at, "hp": 60} for at in RING),
        ],
    }


def duel(system, weapon, **fields):
    ann = {"name": "Ann", "side": "allies", "at": "A1", "weapons": ["Blade"], **fields}
    bob = {"name": "Bob", "side": "foes", "at": "B1", **fields}
    blade = {"name": "Blade", "damage": "2d8", "skill": "swords", **weapon}
    return {"system": system, "weapon": [blade], "creature": [ann, bob]}


def milliseconds(scene, command):
    with Table.begin(build_scene(scene), "Odds") as table:
        return 1000 * min(repeat(lambda: table.odds(command), number=1, repeat=30))


def main():
    print(f"{wildtable.build()} build")
    for dice in ("1d4", "1d8", "2d6", "8d6"):
        one = milliseconds(crowd(dice), "Pip attack RatF4 with jab")
        area = milliseconds(crowd(dice), "Pip attack F5 with burst")
        print(f"{dice:>4}: one attack {one:.2f} ms, an area on 12 {area:.2f} ms, {area / one:.1f}x (goal: 30x or less)")
    gifted = {"dexterity": 6, "stamina": 6, "level": 16, "natural_talents": ["swords", "evasion"]}
    for title, scene, command in [
        ("Animalia, a contest", crowd("1d6"), "Pip check arm vs RatF4 leg advantage"),
        ("Composure, an attack", duel("composure", {"attribute": "body"}), "Ann attack Bob"),
        ("Prowess, six dice and two talents", duel("prowess", {}, **gifted), "Ann attack Bob prowess 6"),
    ]:
        print(f"{title}: {milliseconds(scene, command):.2f} ms")


if __name__ == "__main__":
    main()
