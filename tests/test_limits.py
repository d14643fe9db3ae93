"""docs/content/limits.md agrees with the code, and what is past a limit is refused at once and in little memory."""

import json
import re
import struct
import sys
import zlib
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest
from forking import Launcher

from wildtable.core import limits
from wildtable.dice import limits as dice_limits
from wildtable.grid.squares import column_name

PAGE = (Path(__file__).parents[1] / "docs/content/limits.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| .* \| ([\d,]+) ?(\w*) \| `([\w.]+)` \|$", PAGE, re.MULTILINE)
STATED = {constant: figure for figure, _, constant in ROWS}
UNITS = {"kB": 10**3, "MB": 10**6}

CPU_SECONDS = 2  # one to refuse in, and one to spare on a slow machine
MEMORY = 400 * 2**20


@pytest.mark.parametrize(("figure", "unit", "constant"), ROWS, ids=STATED)
def test_the_page_states_the_constant(figure, unit, constant):
    module, _, name = constant.rpartition(".")
    assert int(figure.replace(",", "")) * UNITS.get(unit, 1) == getattr(import_module(f"wildtable.{module}"), name)


def test_the_page_leaves_out_no_limit_of_the_rules_or_dice():
    assert len(ROWS) == PAGE.count("` |\n")
    for module in (limits, dice_limits):
        prefix = module.__name__.removeprefix("wildtable.")
        assert {f"{prefix}.{name}" for name in dir(module) if name.isupper()} <= set(STATED)


@pytest.fixture(scope="module")
def launcher():
    if sys.platform != "linux":
        pytest.skip("caps memory as Linux does")
    with closing(Launcher()) as launcher:
        yield launcher


@pytest.fixture
def capped(launcher, tmp_path):
    """Run `wildtable` in a process that is killed if it takes too much."""

    def run(*arguments, typed=""):
        launcher.start(arguments, tmp_path, typed, {"RLIMIT_CPU": CPU_SECONDS, "RLIMIT_AS": MEMORY})
        return launcher.finish()

    return run


def assert_names(constant, message):
    assert "Traceback" not in message
    assert re.search(rf"(?<![\d,]){STATED[constant]}(?!,?\d)", message), message[:500]


def scene(rest="", creatures=2, rows=("." * 25,) * 25):
    crowd = [f'{{name="R{n}", side="a", at="{column_name(n % 25)}{n // 25 + 1}"}}' for n in range(creatures)]
    ground = "\n".join(rows)
    return f'system = "animalia"\nmap = """\n{ground}"""\ncreature = [{", ".join(crowd)}]\n{rest}'


SCENES = {
    "store.files.FILE_BYTES": lambda: scene("#" * 6_000_000),
    "store.files.FILE_VALUES": lambda: scene(f"[[wall]]\npoints = [{'[0,1],' * 800_000}]"),
    "core.limits.MAP_SIDE": lambda: scene(rows=["." * 2000] * 2000),
    "core.limits.WALL_SEGMENTS": lambda: scene("[[wall]]\npoints = [[0, 0], [0, 1]]\n" * 20_001),
    "store.scene.WALL_LENGTH": lambda: scene("[[wall]]\npoints = [[0, 0], [200, 200]]\n" * 5000),
    "core.limits.CREATURES": lambda: scene(creatures=5000),
    "core.limits.CONTENT_ENTRIES": lambda: scene('[[armor]]\nname = "Felt"\nlevel = 1\n' * 5001),
    "core.limits.LIST_ITEMS": lambda: scene(f"[[foe]]\nname = 'Mule'\nweapons = {['Sling'] * 10_000}"),
    "core.limits.NAME_LENGTH": lambda: scene(f'[[armor]]\nname = "{"x" * 100_000}"\nlevel = 1'),
    "core.limits.TEXT_LENGTH": lambda: scene(f'about = "{"x" * 100_000}"'),
    "core.limits.NUMBER": lambda: scene('[[foe]]\nname = "Titan"\nhp = 1_000_001'),
}


@pytest.mark.parametrize("constant", SCENES)
def test_a_scene_past_a_limit(capped, tmp_path, constant):
    (tmp_path / "big.toml").write_text(SCENES[constant]())
    run = capped("play", "big.toml")
    assert (run.returncode, run.stderr[:10]) == (2, "big.toml: ")
    assert_names(constant, run.stderr)


@pytest.mark.parametrize("opening", ["[", "{a="])
def test_a_scene_nested_without_end(capped, tmp_path, opening):
    (tmp_path / "big.toml").write_text(scene("hide = " + opening * 100_000))
    run = capped("check", "big.toml")
    assert (run.returncode, run.stderr) == (2, "big.toml: its brackets are nested too deeply.\n")


def test_thousands_of_slips_among_thousands_of_names(capped, tmp_path):
    entries = '[[armor]]\nname = "Felt {0}"\nlevel = 1\n[[foe]]\nname = "F{0}"\narmor = "Flet {0}"\n'
    (tmp_path / "big.toml").write_text(scene("".join(map(entries.format, range(2000)))))
    faults = capped("check", "big.toml").stderr.splitlines()
    assert faults[7].endswith("Did you mean Felt 7?")
    assert faults[-1] == "big.toml: has more faults than these."


MAZE = [["." * 200, "#" * 199 + ".", "." * 200, "." + "#" * 199][y % 4] for y in range(200)]
GRAVITY = 'modules = ["gravity"]'
COMMANDS = {
    "core.limits.COMMAND_LENGTH": (scene(), "note " + "x" * 20_000_000),
    "core.limits.NUMBER": (scene(), "R0 check arm dt " + "9" * 1900),
    "core.limits.CREATURES": (scene(), "add R0 1000000 at A1"),
    "core.limits.DICE_THROWN": (scene(creatures=500), "area A1 1000 10000d6 hot save leg dt 13"),
    "grid.pathfinding.SQUARES_SEARCHED": (scene(rows=MAZE), "force R1 move C1 via " + "A199 D1 " * 200),
    "core.limits.WAIT_YEARS": (scene(), "wait 999999999 days"),
    "core.limits.TIMED_EVENTS": (scene(GRAVITY), "overtime R0 heal 1d4 for 1000 turns\n" * 100 + "wait 3650 days fed"),
    "lab.odds.BUDGET": (scene(creatures=500), "odds area A1 1000 4d6 hot save leg dt 13"),
    "games.animalia.terrain.LONGEST_FALL": (scene(), "R0 fall 1000000"),
    "modules.gravity.over_time.MOST_TURNS": (scene(GRAVITY), "overtime R0 heal 1 for 1000000 turns"),
    "modules.gravity.emotions.MOST_DICE": (scene(GRAVITY), "R0 feel joy dt 10 advantage 1000000"),
    "dice.limits.MAX_DICE": (scene(), "damage R0 100000000d6"),
    "dice.limits.MAX_TOTALS": (scene(), "odds damage R0 1d1000000"),
}


@pytest.mark.parametrize("constant", COMMANDS)
def test_a_command_past_a_limit(capped, tmp_path, constant):
    written, typed = COMMANDS[constant]
    (tmp_path / "scene.toml").write_text(written)
    run = capped("play", "scene.toml", "--json", typed=typed)
    assert (run.returncode, run.stderr) == (0, "")
    before, refused = map(json.loads, run.stdout.splitlines()[-2:])
    assert_names(constant, refused["error"])
    assert refused["state"] == before["state"]


def test_equally_cheap_ways_past_many_foes_do_not_multiply(capped, tmp_path):
    places = [f"{column_name(x)}{y}" for x in range(2, 48, 3) for y in (3, 6, 9)]
    foes = "".join(f'{{name="{at}x", side="b", at="{at}", weapons=["Cudgel"]}}, ' for at in places)
    written = scene(creatures=1, rows=["." * 50] * 38 + ["#" * 50, "." * 50])
    (tmp_path / "scene.toml").write_text(written.replace("creature = [", f"creature = [{foes}"))
    run = capped("play", "scene.toml", "--json", typed="start a\nforce R0 move A40")
    assert json.loads(run.stdout.splitlines()[-1]).get("error") == "R0 has no way to A40."


ARGUMENTS = {
    "dice.limits.MAX_LENGTH": ["roll", "1+" * 50_000 + "1"],
    "dice.limits.MAX_NESTING": ["roll", "(" * 400 + "1" + ")" * 400],
    "dice.limits.MAX_SIDES": ["roll", "d1000000000000"],
    "dice.limits.MAX_MODIFIERS": ["roll", "d6" + "ro1" * 300],
    "dice.limits.MAX_NUMBER": ["roll", "9" * 900],
    "dice.limits.MAX_REROLLS": ["roll", "10000d1000000rr>1"],
    "dice.limits.MAX_TIMES": ["roll", "d6", "--times", "1000000000"],
    "dice.limits.MAX_DICE_IN_ALL": ["roll", "10000d6", "--times", "1000000"],
    "dice.limits.MAX_DIGITS": ["odds", "5000d10cs>7"],
    "dice.limits.MAX_ALL_DIGITS": ["odds", "1000d100"],
    "dice.limits.MAX_WORK": ["odds", "1000d6kh500"],
    "dice.limits.MAX_MEGABYTES": ["odds", "(1d3*300)d6ro5dl5dh5"],
    "cli.dice.MAX_COMPARED": ["odds", *["200d200"] * 100],
    "lab.job.MOST_FIGHTS": ["simulate", "scene.toml", "--fights", "1000000000000"],
    "lab.balance.search.MOST_FIGHTS": ["balance", "scene.toml", "--fights", "1000000000", "--jobs", "1"],
    "lab.sweep.variant_grid.MOST_AXES": ["sweep", "scene.toml", *["--vary", "R0.hp=1,2"] * 30],
    "lab.sweep.plan.MOST_VARIANTS": ["sweep", "scene.toml", "--vary", "R0.hp=1..1000000"],
}


@pytest.mark.parametrize("constant", ARGUMENTS)
def test_an_argument_past_a_limit(capped, tmp_path, constant):
    (tmp_path / "scene.toml").write_text(scene().replace('side="a"', 'side="b"', 1))
    run = capped(*ARGUMENTS[constant])
    assert run.returncode == 2
    assert_names(constant, run.stderr)


def png_that_claims(width, height):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(bytes(100))]
    framed = [struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks]
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def vtt(**fields):
    return json.dumps({"resolution": {"map_size": {"x": 5, "y": 5}}, **fields}).encode()


PICTURE, IMPORT = ["check", "scene.toml"], ["import", "big.png", "--out", "new.toml"]
FILES = {
    "store.pictures.PICTURE_BYTES": (PICTURE, lambda: png_that_claims(1, 1).ljust(51_000_000)),
    "store.pictures.PICTURE_SIDE": (PICTURE, lambda: png_that_claims(1_000_000, 1)),
    "store.vtt.DRAWING_BYTES": (IMPORT, lambda: vtt(lights=[0] * 4_000_000)),
    "store.vtt.POINTS": (IMPORT, lambda: vtt(line_of_sight=[[{"x": 1, "y": 1}] * 300_000])),
}


@pytest.mark.parametrize("constant", FILES)
def test_a_picture_or_map_past_a_limit(capped, tmp_path, constant):
    arguments, content = FILES[constant]
    (tmp_path / "scene.toml").write_text(scene('picture = { file = "big.png" }'))
    (tmp_path / "big.png").write_bytes(content())
    run = capped(*arguments)
    (tmp_path / "big.png").unlink()
    assert run.returncode == 2
    assert_names(constant, run.stderr)


def test_a_map_past_its_limit_is_not_even_read(capped, tmp_path):
    with (tmp_path / "big.png").open("wb") as file:
        file.truncate(401_000_000)
    assert_names("store.vtt.MAP_BYTES", capped(*IMPORT).stderr)


def test_a_small_picture_that_would_unpack_to_gigabytes(capped, tmp_path):
    (tmp_path / "scene.toml").write_text(scene('picture = { file = "big.png" }'))
    (tmp_path / "big.png").write_bytes(png_that_claims(29_000, 29_000))
    run = capped(*PICTURE)
    assert (run.returncode, "80 megapixels" in run.stderr) == (2, True)
