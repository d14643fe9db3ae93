"""How fast fights are simulated, beside d20's bare roll; what a second core gives; and whether memory stays flat.

Usage: python benchmarks/simulate.py [FIGHTS]

Each scene is played by greedy tactics from cold, with nothing remembered. Times are the process's CPU time, and d20's
is the best of those taken between the scenes. The cores and the memory are measured through the command itself.
"""

import json
import os
import subprocess
import sys
import time
from statistics import median

import d20
from mirror_matches import GAMES, mirror_match

import wildtable
from wildtable.core import catalog
from wildtable.lab.job import Job, seeds
from wildtable.lab.simulation import simulate
from wildtable.store.scene import read_scene

SCENES = range(100, 105)


def sample(system):
    return next(path for path in catalog.book(system).files("scenes") if path.stem == "sample")


def d20_rate():
    start = time.process_time()
    for _ in range(5000):
        d20.roll("1d20+5")
    return 5000 / (time.process_time() - start)


def attack_rate(game, fights):
    start = time.process_time()
    return simulate(Job.of(game), seeds(1, fights)).attack_rolls / (time.process_time() - start)


def command(fights, jobs):
    """Run `wildtable simulate`, and return its `seconds` and its peak memory in MB."""
    words = ["simulate", sample("animalia"), "--fights", str(fights), "--jobs", str(jobs), "--seed", "1", "--json"]
    program = subprocess.Popen([sys.executable, "-m", "wildtable", *words], stdout=subprocess.PIPE)
    report = json.load(program.stdout)
    usage = os.wait4(program.pid, 0)[2]
    return report["seconds"], usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main(fights):
    print(f"wildtable {wildtable.__version__} ({wildtable.build()}), Python {sys.version.split()[0]}, {fights} fights")
    cores = [command(50 * fights, jobs) for jobs in (1, 2)]
    few = command(fights, 1)
    rates, peer = {}, 0
    for system in GAMES:
        rates[f"{system}, 4 v 4 on 20 x 20"] = [attack_rate(mirror_match(system, seed), fights) for seed in SCENES]
        rates[f"{system}, its sample scene"] = [attack_rate(read_scene(sample(system)), fights)]
        rates[f"{system}, 20 v 20 on 60 x 60"] = [attack_rate(mirror_match(system, SCENES[0], 20, 60), fights // 4)]
        peer = max(peer, d20_rate(), d20_rate(), d20_rate())
    print(f"{'d20.roll(1d20+5)':34}{peer:10,.0f} a second")
    for title, found in rates.items():
        spread = f" ({min(found) / peer:.2f} to {max(found) / peer:.2f})" if len(found) > 1 else ""
        print(f"{title:34}{median(found):10,.0f} attack rolls a second, {median(found) / peer:.2f}x d20{spread}")
    print(f"Two cores: {cores[0][0] / cores[1][0]:.2f}x one ({cores[0][0]:.1f} s for {50 * fights:,} fights)")
    print(f"Peak memory: {few[1]:.0f} MB for {fights:,} fights, and {cores[0][1]:.0f} MB for {50 * fights:,}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000 if wildtable.build() == "compiled" else 200)
