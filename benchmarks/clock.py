"""What `wait` costs for a crowd: it should follow what happens, and not how much time passes.

Usage: python benchmarks/clock.py [CREATURES]

Each figure is the median of several runs through `Table.do`, with its log and the state that it reports.
"""

import sys
import time
from statistics import median

from wildtable import Table
from wildtable.grid.squares import column_name
from wildtable.store.scene import build_scene

RUNS = 9
COMMANDS = ["wait 1 seconds", "wait 3 days fed", "wait 365 days fed", "wait 3650 days fed", "wait 365 days"]


def main() -> None:
    crowd = int(sys.argv[1]) if len(sys.argv) > 1 else 50
    creatures = [{"name": f"R{n}", "side": "rats", "at": f"{column_name(n % 20)}{n // 20 + 1}"} for n in range(crowd)]
    with Table.begin(build_scene({"system": "animalia", "creature": creatures}), "Clock", seed=1) as table:
        for creature in creatures:
            for condition in ("mending", "well_drilled", "satisfied"):
                assert table.do(f"give {creature['name']} {condition}").ok
        for command in COMMANDS:
            seconds = []
            for _ in range(RUNS):
                start = time.perf_counter()
                reply = table.do(command)
                seconds.append(time.perf_counter() - start)
                assert reply.ok and table.do("undo").ok
            print(f"{command:20} {median(seconds) * 1000:7.1f} ms  {len(reply.log):5} lines of log, {crowd} creatures")


if __name__ == "__main__":
    main()
