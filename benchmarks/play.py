"""How soon `wildtable play` starts and answers, with and without saving, and whether a long campaign slows it.

Usage: python benchmarks/play.py [COMMANDS_IN_THE_LONG_CAMPAIGN]

Every figure is a median, through the real program and its pipes. Starts take turns with `python -c pass`, and both
have their bytecode cached, as after an installation.
"""

import itertools
import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from statistics import median

import wildtable
from wildtable.grid.squares import column_name

PLAY = [Path(sysconfig.get_path("scripts"), "wildtable"), "play", "--json"]
STARTS = 15
WEAPON = """
[[weapon]]
name = "Staff"
damage = "1d6"
attacks = [{ name = "swing", type = "bludgeoning", skill = "arm", level = 1 }]
"""
ROUND = [
    *["A0 attack B0", "A1 move A4", "A1 move A3", "A2 defend", "heal B0 6", "end"],
    *["B0 attack A0", "B1 check leg", "heal A0 6", "end"],
]


def write_scene(path: Path, side: int, pairs: int) -> Path:
    rows = "\n".join("".join(".#"[x % 5 == 4 and y % 3 == 1] for x in range(side)) for y in range(side))
    creatures = [
        f'[[creature]]\nname = "{letter}{number}"\nside = "{team}"\nweapons = ["Staff"]\n'
        f'at = "{column_name(column)}{2 * number + 1}"'
        for column, (letter, team) in enumerate([("A", "allies"), ("B", "foes")])
        for number in range(pairs)
    ]
    path.write_text("\n".join([f'system = "animalia"\nmap = """\n{rows}\n"""', *creatures, WEAPON]))
    return path


def lengthen(scene: Path, path: Path, commands: int) -> Path:
    with wildtable.Table.load(scene, seed=1, save=path) as table:
        script = itertools.chain(["start allies"], itertools.cycle(ROUND))
        while table.campaign.cursor < commands:
            table.do(next(script))
        table.do("finish")
    return path


def first_line(command: list[str | Path]) -> float:
    """Seconds until a program prints a line or, failing that, ends."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as program:
        program.stdout.readline()
        seconds = time.perf_counter() - start
    assert program.returncode == 0
    return seconds


def per_command(command: list[str | Path], commands: int = 300) -> float:
    """Seconds from sending a command to having its answer. Refusals, which save nothing, aren't counted."""
    times = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        program.stdout.readline()
        for line in ["start allies", *itertools.islice(itertools.cycle(ROUND), commands)]:
            start = time.perf_counter()
            program.stdin.write(f"{line}\n".encode())
            program.stdin.flush()
            answer = program.stdout.readline()
            seconds = time.perf_counter() - start
            if json.loads(answer)["ok"]:
                times.append(seconds)
    return median(times)


def main(long: int) -> None:
    print(f"wildtable {wildtable.__version__} ({wildtable.build()}), Python {sys.version.split()[0]}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        small, large = write_scene(folder / "small.toml", 20, 4), write_scene(folder / "large.toml", 60, 20)
        young, old = lengthen(large, folder / "young", 200), lengthen(large, folder / "old", long)
        saves = (folder / f"save{number}" for number in itertools.count())
        cases = {
            "8 creatures, 20 x 20": lambda: [*PLAY, small],
            "  saving those 8": lambda: [*PLAY, small, "--save", next(saves)],
            "40 creatures, 60 x 60": lambda: [*PLAY, large],
            "  saving those 40": lambda: [*PLAY, large, "--save", next(saves)],
            "  resumed after 200 commands": lambda: [*PLAY, young],
            f"  resumed after {long:,} commands": lambda: [*PLAY, old],
        }
        print(f"{'':34}{'first line':>12}{'x python -c pass':>18}{'per command':>14}")
        for title, command in cases.items():
            pairs = [(first_line([sys.executable, "-c", "pass"]), first_line(command())) for _ in range(STARTS)]
            bare, start = map(median, zip(*pairs, strict=True))
            print(f"{title:34}{start * 1000:9.0f} ms{start / bare:17.1f}x{per_command(command()) * 1000:11.2f} ms")
        print(f"The long campaign's file is {old.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
