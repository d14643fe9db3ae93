"""What a module costs: one whole attack in each game, with no module, each module, and both.

A module that is off is never imported, so "off" is timed twice: before any module has been loaded, and again after
both have been used in other scenes. Run it as: python benchmarks/modules.py
"""

import sys
from random import Random
from time import perf_counter

from wildtable.core.chance import TableDice
from wildtable.core.commands import read_command
from wildtable.core.play import perform
from wildtable.store.scene import build_scene

GAMES = ["animalia", "composure", "prowess"]
ATTACKS = 2_000
ROUNDS = 15

SWING = {"name": "swing", "type": "bludgeoning", "skill": "arm", "level": 1}


def microseconds(system: str, modules: list[str]) -> float:
    """Return the best time of several rounds for checking and performing an attack, with no log."""
    club = {"name": "Club", "damage": "1d6"} | ({"attacks": [SWING]} if system == "animalia" else {})
    creatures = [
        {"name": "Pip", "side": "allies", "at": "A1", "weapons": ["Club"]},
        {"name": "Rat", "side": "foes", "at": "B1", "hp": 1_000_000},
    ]
    game = build_scene({"system": system, "modules": modules, "weapon": [club], "creature": creatures})
    game.chance = TableDice(Random(1))
    attack, target = read_command(game, "Pip attack Rat").action, game["Rat"]
    times = []
    for _ in range(ROUNDS):
        started = perf_counter()
        for _ in range(ATTACKS):
            attack.refusal(game)
            perform(game, attack)
            target.hurt_by = ()
        times.append(perf_counter() - started)
    return min(times) / ATTACKS * 1e6


def main() -> None:
    columns = {"never loaded": [microseconds(system, []) for system in GAMES]}
    loaded = [name for name in sys.modules if name.startswith("wildtable.modules.")]
    for modules in (["gravity"], ["anatomy"], ["anatomy", "gravity"], []):
        columns[" + ".join(modules) or "off"] = [microseconds(system, modules) for system in GAMES]
    print(f"Files of a module imported by scenes that use none: {len(loaded)}")
    print(f"{'µs an attack':<14}" + "".join(f"{title:>20}" for title in columns))
    for row, system in enumerate(GAMES):
        base = columns["never loaded"][row]
        cells = [f"{times[row]:.1f} ({times[row] / base:.2f}x)" for times in columns.values()]
        print(f"{system:<14}" + "".join(f"{cell:>20}" for cell in cells))


if __name__ == "__main__":
    main()
