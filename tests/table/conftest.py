import pytest

from wildtable import Table
from wildtable.store.files import parse_toml
from wildtable.store.scene import build_scene

CAVE = '''
system = "animalia"
title = "Cave"
map = """
......
......
....#.
"""

[[creature]]
name = "Pip"
side = "allies"
at = "B2"
player = true
weapons = ["Thorn of Ys"]

[[creature]]
name = "Rat"
side = "foes"
at = "C2"
weapons = ["Thorn of Ys"]

[[weapon]]
name = "Thorn of Ys"
damage = "1d8"
attacks = [{ name = "jab", type = "piercing", skill = "arm", level = 1 }]
'''


@pytest.fixture
def cave(tmp_path):
    path = tmp_path / "cave.toml"
    path.write_text(CAVE)
    return path


@pytest.fixture
def table(cave):
    with Table.load(cave, seed=1) as table:
        yield table


@pytest.fixture
def scene_of():
    """A scene from its creatures, each (name, side, square, more fields)."""

    def build(*creatures):
        tables = [f'[[creature]]\nname = "{n}"\nside = "{s}"\nat = "{at}"\n{more}' for n, s, at, more in creatures]
        return build_scene(parse_toml("\n".join(['system = "animalia"', *tables]).encode(), "scene"))

    return build
