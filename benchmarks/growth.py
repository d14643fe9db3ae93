"""Whether time and memory grow faster than the job: each job at a tenth of its largest size, and at that size.

Usage: python benchmarks/growth.py [WORD]

Each size runs once, in a process of its own. Time is CPU time, and memory is that process's peak (on Linux). Ten times
the job should cost about ten times as much, or less. WORD picks the jobs whose names have it.
"""

import json
import resource
import subprocess
import sys
import time
import tomllib

from wildtable import Refusal, Table
from wildtable.core import limits
from wildtable.grid.squares import column_name
from wildtable.store.scene import build_scene

SIDE = limits.MAP_SIDE
STING = {"name": "sting", "type": "piercing", "skill": "arm", "level": 1}
JOBS = {}


def job(largest):
    """Register a job, which takes a size and returns the work to time. The job's docstring is its name."""
    return lambda prepare: JOBS.setdefault(prepare.__doc__, (prepare, largest))


def square(x, y):
    return f"{column_name(x)}{y + 1}"


def scene(creatures=2, side=SIDE, system="animalia", each=None, **rest):
    """Two sides, mingled in a block at the top left."""
    crowd = [
        {"name": f"R{n}", "side": "ab"[n % 2], "at": square(n % 25, n // 25), **(each or {})} for n in range(creatures)
    ]
    return {"system": system, "map": "\n".join(["." * side] * side), "creature": crowd, **rest}


def armed(attack):
    return {"each": {"weapons": ["W"]}, "weapon": [{"name": "W", "damage": "2d6", "attacks": [STING | attack]}]}


def fences(count):
    """Short walls in every other row, which leave the rows between them open."""
    return [{"points": [[n % SIDE, n // SIDE * 2 + 1.5], [n % SIDE + 0.4, n // SIDE * 2 + 1.5]]} for n in range(count)]


def maze(rows):
    """One corridor that winds through that many rows."""
    walls = ["#" * (SIDE - 1) + ".", "." + "#" * (SIDE - 1)]
    return "\n".join(walls[y // 2 % 2] if y % 2 else "." * SIDE for y in range(rows))


def loading(written):
    text = "\n".join(map(inline, written.items()))
    return lambda: Table.begin(build_scene(tomllib.loads(text)), "Growth").state


def inline(pair):
    """Return one key and value as a line of TOML. JSON is nearly TOML, and far quicker to write."""
    return f"{pair[0]} = " + json.dumps(pair[1], separators=(",", "="))


def playing(written, *commands, first=()):
    table = Table.begin(build_scene(written), "Growth", seed=1)
    for command in first:
        assert (reply := table.do(command)).ok, reply.error
    return lambda: [table.do(command).error for command in commands][-1]


@job(limits.CREATURES)
def _(n):
    """load creatures"""
    return loading(scene(n))


@job(limits.WALL_SEGMENTS)
def _(n):
    """load short walls"""
    return loading(scene(wall=fences(n)))


@job(limits.WALL_SEGMENTS)
def _(n):
    """load walls as long as the map"""
    return loading(scene(wall=[{"points": [[0, 2 + k % 190], [SIDE, 2 + k // 190]]} for k in range(n)]))


@job(limits.CONTENT_ENTRIES)
def _(n):
    """load weapons, and foes who have them, with long names"""
    names = [str(k).rjust(limits.NAME_LENGTH, "w") for k in range(n)]
    weapons = [{"name": name, "damage": "1d6", "attacks": [STING]} for name in names]
    return loading(scene(weapon=weapons, foe=[{"name": name, "weapons": [name]} for name in names]))


@job(limits.LIST_ITEMS)
def _(n):
    """attack among 20 creatures with long lists of weapons and talents"""
    weapons = [{"name": f"W{k}", "damage": "1d6", "attacks": [STING]} for k in range(n)]
    talents = [{"name": f"T{k}", "skill": "arm", "level": 1, "defense": -1} for k in range(n)]
    each = {"weapons": [f"W{k}" for k in range(n)], "talents": [f"T{k}" for k in range(n)]}
    return playing(scene(20, each=each, weapon=weapons, talent=talents), "start a", "R0 attack R1", "undo", "end")


@job(limits.CREATURES - 2)
def _(n):
    """add creatures"""
    return playing(scene(), f"add R1 {n} at Z50")


for system in ("animalia", "composure", "prowess"):

    def a_turn(n, system=system):
        return playing(scene(n, system=system, modules=["gravity", "anatomy"]), "start", "end", "undo")

    a_turn.__doc__ = f"start, end and undo among creatures, in {system} with both modules"
    job(limits.CREATURES)(a_turn)


@job(limits.CREATURES)
def _(n):
    """force a move out of a crowd, across the map"""
    return playing(scene(n), f"force R{n - 2} move GR200", first=["start a"])


@job(limits.CREATURES)
def _(n):
    """force a move past scattered foes, to a sealed square"""
    written = scene(n, map="\n".join(["." * 80] * 78 + ["#" * 80, "." * 80]), **armed({}))
    for k, creature in enumerate(written["creature"][1:]):
        creature |= {"side": "b", "at": square(k % 22 * 3 + 2, k // 22 * 3 + 2)}
    return playing(written, "force R0 move A80", first=["start a"])


@job(SIDE)
def _(n):
    """force a move through a maze of rows"""
    return playing(scene(map=maze(n)), f"force R1 move CV{n - 1}")


@job(SIDE)
def _(n):
    """move with a huge speed to a sealed square, on a map of rows"""
    rows = ["." * SIDE] * (n - 2) + ["#" * SIDE, "." * SIDE]
    return playing(scene(map="\n".join(rows), each={"speed": 1000}), f"R0 move A{n}")


@job(400)
def _(n):
    """force a move via stops, to and fro in the open"""
    return playing(scene(), "force R0 move C3 via " + "GR99 A2 " * (n // 2))


@job(400)
def _(n):
    """force a move via stops, to and fro in a maze"""
    return playing(scene(map=maze(SIDE)), "force R1 move C1 via " + "A199 D1 " * (n // 2))


@job(limits.WALL_SEGMENTS)
def _(n):
    """open a door among doors"""
    return playing(scene(wall=[wall | {"kind": "door"} for wall in fences(n)]), "R0 open")


@job(limits.CREATURES)
def _(n):
    """attack creatures with a huge range and diameter"""
    return playing(scene(n, **armed({"range": 1000, "diameter": 1000})), "force R0 attack GR200")


@job(limits.CREATURES)
def _(n):
    """odds of an area on creatures"""
    return playing(scene(n), "odds area M10 1000000 4d6 hot save leg dt 13")


@job(limits.CREATURES)
def _(n):
    """odds of ending a turn among bleeding creatures"""
    return playing(scene(n), "odds end", first=["start a", "area A1 1000 30 hot save leg dt 99"])


@job(limits.CREATURES)
def _(n):
    """creatures starve for 3650 days"""
    return playing(scene(n), "wait 3650 days")


@job(100)
def _(n):
    """wait 3650 days with effects over time"""
    effects = ["overtime R0 heal 1d4 for 1000 turns"] * n
    return playing(scene(modules=["gravity"]), "wait 3650 days fed", first=effects)


@job(limits.CREATURES)
def _(n):
    """an area of 10000d6 on creatures"""
    return playing(scene(n), "area A1 1000 10000d6 hot save leg dt 13")


@job(limits.WALL_SEGMENTS)
def _(n):
    """load open doors"""
    return loading(scene(wall=[wall | {"kind": "door", "open": True} for wall in fences(n)]))


@job(limits.CONTENT_ENTRIES)
def _(n):
    """refuse foes who each misspell one of as many weapons"""
    weapons = [{"name": f"Weapon {k}", "damage": "1d6", "attacks": [STING]} for k in range(n)]
    return loading(scene(weapon=weapons, foe=[{"name": f"F{k}", "weapons": [f"Waepon {k}"]} for k in range(n)]))


@job(5000)
def _(n):
    """commands, all undone again"""
    return playing(scene(8, 20), *["R0 check arm"] * n, *["undo"] * n)


def measure(name, size):
    work = JOBS[name][0](size)
    start = time.process_time()
    try:
        outcome = work()
    except Refusal as refusal:
        outcome = str(refusal)
    seconds, megabytes = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(json.dumps([seconds, megabytes, outcome.partition("\n")[0] if isinstance(outcome, str) else ""]))


def main(word=""):
    for name, (_, largest) in JOBS.items():
        if word in name:
            print(name)
            for size in (largest // 10, largest):
                run = subprocess.run([sys.executable, __file__, name, str(size)], stdout=subprocess.PIPE, check=True)
                seconds, megabytes, refusal = json.loads(run.stdout)
                print(f"{size:10,} {seconds * 1000:9,.0f} ms {megabytes:5} MB  {refusal[:80]}".rstrip(), flush=True)


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2])) if len(sys.argv) == 3 else main(*sys.argv[1:])
