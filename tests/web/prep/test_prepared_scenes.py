import json
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from wildtable import Table
from wildtable.store.files import FILE_BYTES

LAIR = """
system = "animalia"
creature = [
  { name = "Hero", side = "party", at = "E5", player = true },
  { name = "Sidekick", side = "party", at = "F5", player = true },
  { name = "Tagalong", side = "party", at = "G5", player = true },
  { name = "Lurker", side = "foes", at = "J9" },
]
"""


def test_a_new_encounter_does_not_wipe_the_party(web_table, prep):
    ann = web_table.player("Ann", "Pip")
    web_table.designer.do("damage Pip 7", "give Pip unrested")
    prep.tell("scenes/open", scene=prep.tell("scenes/add", name="Road", width=9, height=4)["scene"])
    pip = ann.creature("Pip")
    assert (pip["mine"], pip["hp"], [each["name"] for each in pip["conditions"]]) == (True, 13, ["unrested"])
    assert web_table.table.state["creatures"]["Pip"]["wielding"] == ["Stick"]
    assert (ann.creature("Rat"), ann.view()["map"]["width"]) == (None, 9)


def test_the_designers_log_says_which_scene_it_tells_of(web_table, prep):
    road = prep.tell("scenes/add", name="Road", width=9, height=4)["scene"]
    web_table.designer.tell(f"/api/maps/change?scene={road}", do="add", foe="Midge Cloud", at="E4")
    prep.tell("scenes/open", scene=road)
    assert "In Road:\nMidge Cloud appears at E4\nA new scene: Road" in web_table.designer.log()


def test_a_scenes_card_counts_only_the_living(web_table, prep):
    web_table.designer.do("give Rat dead")
    assert [each["name"] for each in prep.read("scenes")["scenes"][0]["creatures"]] == ["Pip", "Moss"]


def test_the_party_can_take_over_from_a_scenes_own_heroes(web_table, prep):
    lair = prep.upload("scenes/upload", "lair.toml", LAIR)["scene"]
    arrival = prep.read("scenes/arrival", scene=lair)
    assert (arrival["strangers"], arrival["way"]) == (["Hero", "Sidekick", "Tagalong"], "replace")
    prep.tell("scenes/open", scene=lair, stand_ins=True)
    places = {name: each["at"] for name, each in web_table.table.state["creatures"].items()}
    assert places == {"Pip": "E5", "Moss": "F5", "Lurker": "J9"}
    prep.undo()
    prep.tell("scenes/open", scene=lair)
    assert len(web_table.table.state["creatures"]) == 6


def test_no_time_passes_in_a_prepared_scene_and_players_learn_nothing_of_it(web_table, prep):
    ann = web_table.player("Ann", "Pip")
    lair = prep.upload("scenes/upload", "Ambush.toml", LAIR)["scene"]
    prep.tell("scenes/details", scene=lair, details={"about": "A trap", "dangerous": {"damage": "2d6"}})
    web_table.designer.do("wait 5 days fed")
    assert not any(secret in json.dumps(ann.view()) for secret in ("Ambush", "Lurker", "A trap"))
    prep.tell("scenes/open", scene=lair)
    assert (web_table.table.state["clock"], web_table.table.state["creatures"]["Lurker"]["conditions"]) == (0, [])
    assert prep.read("scenes/details", scene=lair)["details"]["dangerous"] == {"damage": "2d6"}


def test_every_sample_of_every_game_can_be_added(prep):
    samples = [(game["name"], sample) for game in prep.read("scenes")["games"] for sample in game["samples"]]
    for game, sample in samples:
        prep.tell("scenes/add", game=game, sample=sample["id"])
    assert samples
    assert prep.scenes() == ["The Yard", *[sample["title"] for _, sample in samples]]


def test_a_new_scene_has_the_open_ones_modules_and_house_rules(web_table, scene, prep):
    web_table.begin(scene | {"modules": ["gravity"], "house_rules": {"wide_margin": 5}})
    setup = web_table.table.scenes.game(prep.tell("scenes/add", sample="sample")["scene"]).setup
    assert (setup.data["modules"], setup.house["wide_margin"]) == (["gravity"], 5)


def test_each_change_is_undone_from_the_page(prep):
    copy = prep.tell("scenes/copy", scene=0)["scene"]
    prep.tell("scenes/rename", scene=copy, name="Barn")
    prep.tell("scenes/delete", scene=copy)
    for names in (["The Yard", "Barn"], ["The Yard", "The Yard 2"], ["The Yard"]):
        prep.undo()
        assert prep.scenes() == names
    assert prep.read("scenes")["last"] is None


def test_the_pages_undo_never_takes_back_somebodys_move(web_table, prep):
    prep.tell("scenes/copy", scene=0)
    shown = prep.read("scenes")["last"]
    web_table.player("Ann", "Pip").do("Pip move A1")
    assert "Something else has happened" in prep.refused("undo", serial=shown["serial"])


def test_an_exported_scene_plays_as_the_same_scene(web_table, prep, tmp_path):
    prep.tell("content/save", kind="armor", entry={"name": "Felt", "level": 2})
    prep.tell("rules/set", name="defense_adds_leg", value=True)
    web_table.designer.do("set Pip armor Felt", "Pip move E4", 'add "Rat Cutpurse" 2 at H1')
    (tmp_path / "yard.toml").write_bytes(prep.download("scenes/export", scene=0).content)
    play = [sys.executable, "-m", "wildtable", "play", tmp_path / "yard.toml", "--json"]
    opened = subprocess.run(play, input="", capture_output=True, text=True, check=True)
    assert json.loads(opened.stdout)["state"] == web_table.table.state


@pytest.mark.parametrize(
    ("name", "file"), [("../x\r\nSet-Cookie: a=b", "x-Set-Cookie-a-b"), ("<script>", "script"), ("NUL", "NUL-1")]
)
def test_a_name_stays_text_in_the_list_and_the_files_name(prep, name, file):
    prep.tell("scenes/rename", scene=0, name=name)
    assert prep.scenes() == [" ".join(name.split())]
    assert prep.download("scenes/export", scene=0).headers["content-disposition"].endswith(f"''{file}.toml")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LAIR.replace("J9", "E5").replace('"F5"', '"F5", arn = 3'), "Did you mean arm?\nx.toml: creature “Lurker”"),
        (LAIR.encode("utf-16"), "Save the file as UTF-8"),
        ('[[armor]]\nname = "Felt"\nlevel = 1', "is a pack, not a scene"),
        (f'packs = ["../../table.json"]\n{LAIR}', "Load that pack first"),
        (b"", "nothing in it"),
        (b"#" * (FILE_BYTES + 1), "the limit is 5 MB"),
    ],
    ids=["faults", "utf-16", "a pack", "a missing pack", "empty", "too large"],
)
def test_a_bad_scene_file_is_refused_with_its_cause(prep, content, cause):
    assert cause in prep.upload("scenes/upload", "x.toml", content)["error"]
    assert prep.scenes() == ["The Yard"]


def test_a_scenes_pictures_travel_with_it(web_table, prep, tmp_path):
    Image.new("RGB", (40, 40), "green").save(tmp_path / "map.png")
    (tmp_path / "lair.toml").write_text(f'picture = {{ file = "map.png" }}\n{LAIR}')
    with Table.load(tmp_path / "lair.toml", save=web_table.server.new_path("Lair")) as table:
        picture = table.game.setup.data["picture"]["file"]
    web_table.designer.tell("/api/campaigns/open", id="Lair")
    zipped = prep.download("scenes/export", scene=0).content
    web_table.begin()
    lair = prep.upload("scenes/upload", "lair.zip", zipped)["scene"]
    again = ZipFile(BytesIO(prep.download("scenes/export", scene=lair).content))
    assert (ZipFile(BytesIO(zipped)).namelist(), len(again.namelist())) == (["lair.toml", picture], 2)
    assert Image.open(again.open(again.namelist()[1])).size == (40, 40)


def test_going_back_to_a_party_that_was_left_behind_keeps_it_as_it_was(web_table, prep):
    road = prep.tell("scenes/add", name="Road")["scene"]
    web_table.designer.tell(f"/api/maps/change?scene={road}", do="party", at="C3")
    web_table.designer.do("damage Pip 7")
    prep.tell("scenes/open", scene=road, party=False)
    web_table.restart()
    arrival = web_table.designer.read("/api/prep/scenes/arrival", scene=0)
    assert (arrival["way"], arrival["waiting"]) == ("leave", ["Pip", "Moss"])
    web_table.table.scenes.open(0, party=False)
    assert web_table.table.game["Pip"].hp == 13
    assert web_table.designer.read("/api/prep/scenes/arrival", scene=road)["way"] == "bring"


def test_a_players_hero_is_not_taken_for_a_stand_in(web_table, prep):
    web_table.player("Bo", "Moss")
    prep.tell("scenes/open", scene=prep.tell("scenes/add", name="Road")["scene"])
    web_table.designer.do("dismiss Moss")
    arrival = prep.read("scenes/arrival", scene=0)
    assert (arrival["strangers"], arrival["way"]) == (["Moss"], "bring")


def test_an_exported_scene_keeps_its_fog(web_table, prep):
    web_table.designer.tell("/api/settings", fog=True)
    exported = web_table.designer.get("/api/prep/scenes/export?scene=0").text
    prep.tell("scenes/open", scene=prep.upload("scenes/upload", "again.toml", exported)["scene"])
    assert web_table.designer.view()["scene"]["fog"]
