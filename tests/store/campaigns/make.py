"""Write campaigns in the installed release's format, with recordings of what it shows of them.

Run it once, when a format is released, and add the format to `RELEASED` in test_campaign_formats.py. It never replaces
a released format's files, and no files are kept of a format that is yet to be released.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import httpx2
import recording
from PIL import Image
from recording import DESIGNER, Seats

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


def play(table, *commands):
    for command in commands:
        reply = table.do(command)
        assert reply.ok, reply.error


def make_small(path):
    """Make a campaign through the Python interface alone."""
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


# The larger campaigns. Each has two players and a spectator, and stops while the table is waiting for somebody.

VAULT = """
modules = ["gravity", "anatomy"]
fog = true
hide = ["foe"]
map = '''
............
............
............
..,,...-....
.#......~~..
............
'''
wall = [
  { points = [[8, 0], [8, 2]] },
  { points = [[8, 2], [8, 3]], kind = "door" },
  { points = [[8, 3], [8, 6]] },
]
creature = [
  { name = "Pip", side = "allies", at = "B2", player = true },
  { name = "Moss", side = "allies", at = "B3", player = true },
  { name = "Rat", side = "foes", at = "C2", hp = 40 },
  { name = "Lurker", side = "foes", at = "K3" },
  { name = "Sneak", side = "foes", at = "G6", hidden = true },
]
"""
CAMP = 'hide = ["foe"]\ncreature = [{ name = "Fen", side = "allies", at = "E5", player = true }]'
WOOD = """
system = "animalia"
hide = ["foe"]
creature = [{ name = "Owl", side = "foes", at = "E5" }, { name = "Vole", side = "allies", at = "A1" }]
"""


def vault(system, **fields):
    """Return the first scene, in which every creature has those fields."""
    scene = tomllib.loads(VAULT) | {"system": system}
    scene["creature"] = [creature | fields for creature in scene["creature"]]
    return scene


def png(width, height):
    out = BytesIO()
    Image.linear_gradient("L").resize((width, height)).save(out, "PNG")
    return out.getvalue()


def prepare(seats, system, weapon):
    """Seat the players, and use all that is alike in every game."""

    def upload(path, data):
        return seats.request(DESIGNER, "POST", f"/api/{path}", content=data).json()

    invitation = seats.post(DESIGNER, "invite", open=True)
    seats.keys["Spectator"] = invitation["watch_link"].rpartition("/")[2]
    for name, creature in (("Ann", "Pip"), ("Bob", "Moss")):
        seats.keys[name] = invitation["link"].rpartition("/")[2]
        joined = seats.request(name, "POST", "/api/join", json={"name": name, "creature": creature})
        (seats.keys[name],) = joined.cookies.values()
        seats.client.cookies.clear()
    seats.post(DESIGNER, "notes", text="The Lurker has the key.")
    seats.post("Ann", "notes", text="Don't trust Moss.")
    upload("maps/background?scene=0", png(48, 24))
    upload("maps/token?scene=0&creature=Pip", png(8, 8))

    upload("prep/packs/load?name=trinkets.toml", b'item = [{ name = "Lantern", weight = 2 }]')
    seats.post(DESIGNER, "prep/content/save", kind="weapon", entry={"name": "Heirloom", **weapon})
    seats.post(DESIGNER, "prep/rules/set", name="round_seconds", value=10)
    upload("prep/scenes/upload?name=Camp.toml", f'system = "{system}"\n{CAMP}'.encode())
    camp = seats.get(DESIGNER, "/api/prep/scenes")["scenes"][-1]["id"]
    seats.post(DESIGNER, "prep/scenes/open", scene=camp, party=False)
    seats.post(DESIGNER, "prep/scenes/open", scene=0, party=False)  # Fen is left behind

    seats.post(DESIGNER, "secrets", creature="Rat", shown="hp")
    seats.post(DESIGNER, "ask", skills=[SKILLS[system]], secret=True)
    seats.post("Bob", "roll", dice="4d6kh3")
    seats.do(DESIGNER, "note A bell rings at K3", "Lurker move L1", "door 1 open", "door 1 close")
    seats.do(DESIGNER, "gravity low", "Moss feel joy dt 5 rolls 6 6 6", "Moss craft Rope durability 3 rolls 15 4 4")
    seats.do(DESIGNER, "gravity normal", "overtime Rat damage 1 for 9 turns")
    seats.do("Bob", "Moss hold Lantern with arm2")


def leave_something_to_redo(seats):
    seats.post(DESIGNER, "roll", dice="1d20", secret=True)
    seats.do(DESIGNER, "undo")


def command(seat, text):
    return seat, "command", {"text": text}


def animalia(seats):
    """Stop with Ann's reroll and a stray shot on offer, and Bob's move held. Return the steps by which play goes on."""
    seats.do(DESIGNER, "set Moss items Smoke Bomb, Caltrops", "give Pip filled", "start allies")
    seats.do(DESIGNER, 'force Moss use "Smoke Bomb" on F6', "force Moss use Caltrops on E1")
    seats.do(DESIGNER, "end", "Sneak drop Cudgel", "Rat drop Sling", "Rat attack Pip rolls 19 3")
    seats.do("Ann", "Pip retaliate")
    seats.do(DESIGNER, "end")
    seats.post(DESIGNER, "ask", skills=["head"], creatures=["Moss"], dt=12)
    seats.do(DESIGNER, "force Pip wield Sling", "place Pip A2", "Pip attack Rat bonus -15 rolls 1")
    leave_something_to_redo(seats)
    assert seats.do("Bob", "Moss move A3")["waiting"]
    reroll = [command("Ann", "Pip reroll"), (DESIGNER, "go-on", {}), ("Bob", "answer", {"id": 1})]
    stray = [command(DESIGNER, "undo")] * 2 + [("Ann", "pass", {}), command(DESIGNER, "stray Moss")]
    return reroll + stray


def composure(seats):
    """Stop while paused, between the real dice of Ann's attack, with a check that Bob was asked for held behind it."""
    seats.do(DESIGNER, "start rolls 20 15 10 5 2", "Pip attack Rat rolls 1")
    seats.do("Ann", "Pip compose")
    seats.post(DESIGNER, "pass")
    seats.post(DESIGNER, "settings", real_dice=True)
    seats.post("Ann", "me", real_dice=True)
    seats.post(DESIGNER, "ask", skills=["perception"], dt=14)
    leave_something_to_redo(seats)
    assert seats.do("Ann", "Pip attack Rat")["waiting"]
    seats.post("Ann", "faces", id=0, faces=[18])
    seats.post("Bob", "answer", id=2)
    seats.post(DESIGNER, "settings", paused=True)
    resume = DESIGNER, "settings", {"paused": False}
    return [resume, ("Ann", "faces", {"id": 1, "faces": [2]}), (DESIGNER, "go-on", {}), (DESIGNER, "go-on", {})]


def prowess(seats):
    """Stop with Ann's parry on offer against a foe who has moved, and the end of its turn held for that."""
    seats.request(DESIGNER, "POST", "/api/prep/scenes/upload?name=Wood.toml", content=WOOD.encode())
    wood = seats.get(DESIGNER, "/api/prep/scenes")["scenes"][-1]["id"]
    seats.post(DESIGNER, "prep/scenes/open", scene=wood)
    seats.do(DESIGNER, "start foes", "Owl move E6", "Owl move E7", "Owl move E8")  # its AP are not Prowess's
    seats.post(DESIGNER, "prep/scenes/open", scene=0)

    seats.do(DESIGNER, "start rolls 20 15 10 5 2", "Pip attack Rat rolls 19 2 3")
    seats.post(DESIGNER, "pass")
    seats.do("Ann", "Pip move B1", "end")
    seats.do("Bob", "Moss move C3", "end")
    seats.post(DESIGNER, "ask", skills=["sight"], creatures=["Moss"], dt=12)
    seats.do(DESIGNER, "Rat move C1", "Rat attack Pip rolls 14 11 3")
    leave_something_to_redo(seats)
    assert seats.do(DESIGNER, "end")["waiting"]
    return [command("Ann", "Pip parry 1"), ("Bob", "answer", {"id": 1})]


SKILLS = {"animalia": "head", "composure": "perception", "prowess": "sight"}
THORN = {"damage": "1d8", "attacks": [{"name": "jab", "type": "piercing", "skill": "arm", "level": 1}]}
STORIES = {
    animalia: (vault("animalia", weapons=["Cudgel", "Sling"], arm=3, leg=3), THORN),
    composure: (vault("composure", weapons=["Knife"]), {"damage": "1d8", "attribute": "body", "skill": "blades"}),
    prowess: (vault("prowess", weapons=["Sword"], prowess_bonus=1), {"damage": "1d8", "skill": "swords"}),
}


class PatientClient(httpx2.Client):
    def request(self, *arguments, **options):
        while (reply := super().request(*arguments, **options)).status_code == 429:
            time.sleep(0.2)
        return reply


@contextmanager
def serving(campaign, keys):
    """Serve a copy of a campaign on loopback. Yield its seats, and the path of the copy."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "campaigns", campaign.name)
        copy.parent.mkdir()
        shutil.copyfile(campaign, copy)
        options = ["--no-browser", "--host", "127.0.0.1", "--port", "0", "--data", folder]
        serve = [sys.executable, "-m", "wildtable", "serve", *options]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                url, key = re.search(r"(http://\S+)/enter/(\S+)", server.stdout.readline()).groups()
                with PatientClient(base_url=url, trust_env=False, timeout=60) as client:
                    seats = Seats(client, keys | {DESIGNER: key})
                    seats.post(DESIGNER, "campaigns/open", id=campaign.stem)
                    yield seats, copy
            finally:
                server.terminate()


def history_of(campaign):
    with tempfile.TemporaryDirectory() as folder:
        return recording.history(shutil.copyfile(campaign, Path(folder, campaign.name)))


def make_story(story, folder):
    scene, weapon = STORIES[story]
    campaign = folder / f"{scene['system']}.wildtable"
    Table.begin(build_scene(scene), "Vault", seed=1, save=campaign).close()
    shutil.rmtree(f"{campaign}.backups")
    with serving(campaign, {}) as (seats, played):
        prepare(seats, scene["system"], weapon)
        steps = story(seats)
        shutil.copyfile(played, campaign)
        if story is prowess:
            export = seats.request(DESIGNER, "GET", "/api/prep/campaign/export").content
            (folder / "prowess-export.wildtable").write_bytes(export)
            seats.post(DESIGNER, "prep/backups/make")
            shutil.copyfile(max(Path(f"{played}.backups").glob("2*")), folder / "prowess-backup.wildtable")

    keys = {seat: key for seat, key in seats.keys.items() if seat != DESIGNER}
    shown = {"keys": keys, "steps": steps, "history": history_of(campaign)}
    with serving(campaign, keys) as (seats, _):
        shown |= {"on opening": recording.on_opening(seats), "on undoing": recording.on_undoing(seats)}
    with serving(campaign, keys) as (seats, _):
        shown["on playing"] = recording.on_playing(seats, steps)
    recording.save(campaign.with_suffix(".json.xz"), shown)


def main():
    stem = Path(__file__).with_name(f"format-{len(campaign_format.STEPS)}")
    with tempfile.TemporaryDirectory() as folder:
        if not stem.with_suffix(".wildtable").exists():
            make_small(Path(folder, "small"))
            shutil.move(Path(folder, "small"), stem.with_suffix(".wildtable"))
        if not stem.exists():
            stories = Path(folder, "stories")
            stories.mkdir()
            for story in STORIES:
                make_story(story, stories)
            shutil.move(stories, stem)


if __name__ == "__main__":
    main()
