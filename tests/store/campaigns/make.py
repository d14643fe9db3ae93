"""Write a small campaign in today's format, for the tests of every later release to open.

Run it once when a new format is released. The file of a released format is never made again.
"""

import shutil
import tempfile
from pathlib import Path

from wildtable import Table
from wildtable.store import campaign_format
from wildtable.store.files import parse_toml
from wildtable.store.scene import build_scene

CELLAR = b'''
system = "animalia"
map = """
......
.,^.#.
......
"""
wall = [{ points = [[3, 0], [3, 1]], kind = "door" }]
house_rules = { round_seconds = 10 }
creature = [
  { name = "Pip", side = "allies", at = "A1", player = true, weapons = ["Thorn"] },
  { name = "Rat", side = "foes", at = "B1", hp = 12, weapons = ["Thorn"] },
]

[[weapon]]
name = "Thorn"
damage = "1d8"
attacks = [{ name = "jab", type = "piercing", skill = "arm", level = 1 }]
'''
ROAD = b'system = "animalia"\ncreature = [{ name = "Owl", side = "foes", at = "E5" }]'


def play(table: Table, *commands: str) -> None:
    for command in commands:
        reply = table.do(command)
        assert reply.ok, reply.error


def make(path: Path) -> None:
    with Table.begin(build_scene(parse_toml(CELLAR, "cellar")), "Cellar", seed=1, save=path) as table:
        table.campaign.settings["notes"] = "The owl is a friend."
        table.campaign.secrets["seat"] = "not a real key"
        table.campaign.settings["picture"] = table.campaign.pictures.add(b"not a real picture", "image/png")
        road = table.scenes.add(build_scene(parse_toml(ROAD, "road")), "Road")
        play(table, "door 1 open", "start foes", "Rat attack Pip rolls 12 4", "Pip retaliate rolls 10 2", "finish")
        table.note("Thunder in the hills")
        table.homebrew.load_pack({"hide": ["Rat Cutpurse"], "armor": [{"name": "Felt", "level": 1}]}, "felt.toml")
        table.scenes.open(road)
        table.revise("Narrow the road", {"map": ["......"] * 6})
        play(table, "give Pip filled", "Pip check arm rolls 1", "Pip reroll rolls 18", "undo")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(Path(folder, "campaign"))
        target = Path(__file__).with_name(f"format-{len(campaign_format.STEPS)}.wildtable")
        shutil.copyfile(Path(folder, "campaign"), target)
