"""How often each tactic beats the one below it in mirror matches, and how long an expert takes over a turn.

Usage: python benchmarks/tactics.py [SCENES [FIGHTS_ON_EACH]]

The scenes are generated from seeds of 1000 and up, which nothing was tuned on, with 3 to 5 creatures a side. In a
quarter of them all are alike and none shoots. The better tactic takes each side in turn, and a draw counts
against it.
"""

import sys
import time

from mirror_matches import GAMES, SIDES, mirror_match

import wildtable
from wildtable import Table
from wildtable.lab.advice import suggest_turn
from wildtable.lab.job import Job, seeds
from wildtable.lab.results import rate
from wildtable.lab.simulation import replay, simulate

FIRST = 1000


def match(system, better, worse, scenes, fights):
    wins = 0
    for seed in range(FIRST, FIRST + scenes):
        side, other = SIDES[:: 1 if seed % 2 else -1]
        job = Job.of(mirror_match(system, seed, 3 + seed % 3, alike=seed % 8 < 2), {side: better, other: worse})
        wins += simulate(job, seeds(seed, fights)).wins[side]
    return rate(wins, scenes * fights)


def slowest_turn(game):
    """Return the CPU seconds of the slowest turn that an expert suggests, with cold caches, during one fight."""
    job, slowest = Job.of(game), 0
    with Table.begin(job.game(), "Timing") as table:
        for command in replay(job, 1):
            assert table.do(command).ok
            if command.split()[0] in ("start", "end"):
                start = time.process_time()
                suggest_turn(table.game, [creature.id for creature in table.game.creatures], "expert")
                slowest = max(slowest, time.process_time() - start)
    return slowest


def main(scenes=100, fights=4):
    print(f"wildtable {wildtable.__version__} ({wildtable.build()}), {fights} fights on each of {scenes} scenes")
    for system in GAMES:
        for better, worse in (("greedy", "random"), ("expert", "greedy")):
            won = match(system, better, worse, scenes, fights)
            print(
                f"{system:10} {better} beats {worse} in {won.value:.1%} ({won.low:.1%} to {won.high:.1%})", flush=True
            )
        small, large = slowest_turn(mirror_match(system, FIRST)), slowest_turn(mirror_match(system, FIRST, 20, 60))
        print(f"{system:10} expert's slowest turn: {small * 1000:.0f} ms at 4 v 4, {large * 1000:.0f} ms at 20 v 20")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
