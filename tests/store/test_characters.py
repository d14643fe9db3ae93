import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wildtable.core.catalog import books
from wildtable.refusal import Refusal
from wildtable.store.characters import read_character, scene_for_character, write_character
from wildtable.store.scene import build_scene, read_scene

HOMEBREW = """
system = "animalia"
house_rules = { defense_adds_leg = true }
condition = [{ name = "Itchy", turns = 2, bonuses = [{ to = "hit", amount = -1 }] }]
foe = [{ name = "Pip", hp = 77 }]
creature = [{ name = "Pip", side = "allies", at = "A1", player = true, points = 0.3, weapons = ["Nettle"] }]

[[weapon]]
name = "Nettle"
damage = "1d4"
attacks = [{ name = "Nettle", type = "poison", skill = "arm", level = 1, gives = "itchy" }]
"""


def scene(text='system = "animalia"'):
    return build_scene(tomllib.loads(text))


def exported(game, name="Pip"):
    return tomllib.loads(write_character(game.setup, game[name]))


@pytest.mark.parametrize(
    "path", [path for book in books() for path in book.files("scenes")], ids=lambda path: path.stem
)
def test_every_shipped_creature_comes_back_unchanged(path):
    game = read_scene(path)
    for creature in game.creatures:
        text = write_character(game.setup, creature)
        alone = scene_for_character(tomllib.loads(text), "file")
        assert alone.creatures[0].sheet.fields == creature.sheet.fields
        assert write_character(alone.setup, alone.creatures[0]) == text


def test_homebrew_and_what_it_names_come_along_and_foes_do_not():
    home = scene(HOMEBREW)
    written = exported(home)
    fields, content = read_character(written, "pip.toml", scene().setup)
    assert fields == {"name": "Pip", **home["Pip"].sheet.fields}
    assert content == {
        kind: [home.setup.entry(kind, name)] for kind, name in [("weapon", "Nettle"), ("condition", "Itchy")]
    }
    assert "foe" not in written
    assert read_character(written, "pip.toml", home.setup) == (fields, {})


def test_an_entry_that_clashes_is_renamed_and_so_is_whatever_names_it():
    table = scene(HOMEBREW.replace("turns = 2", "turns = 9"))
    fields, content = read_character(exported(scene(HOMEBREW)), "pip.toml", table.setup)
    [weapon], [condition] = content["weapon"], content["condition"]
    assert (fields["weapons"], weapon["name"]) == (["Pip's Nettle"], "Pip's Nettle")
    assert (condition["name"], condition["turns"]) == ("Pip's Itchy", 2)
    assert (weapon["attacks"][0]["name"], weapon["attacks"][0]["gives"]) == ("Nettle", "pip's_itchy")


def test_a_renamed_entry_keeps_clear_of_an_earlier_one():
    table = scene('system = "animalia"\narmor = [{ name = "Hide", level = 1 }, { name = "Pip\'s Hide", level = 0 }]')
    written = {
        "system": "animalia",
        "character": {"name": "Pip", "armor": "Hide"},
        "armor": [{"name": "Hide", "level": 2}],
    }
    assert read_character(written, "f", table.setup)[0]["armor"] == "Pip's Hide 2"


def test_alone_it_keeps_its_house_rules():
    assert scene_for_character(exported(scene(HOMEBREW)), "f").setup.house["defense_adds_leg"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('system = "animalia"', "is not a character file"),
        ('system = "animalia"\n[[character]]\nname = "A"', "single brackets"),
        ('format = 2\nsystem = "animalia"\n[character]\nname = "A"', "format: should be the number 1, not 2"),
        ('system = "prowess"\n[character]\nname = "A"', "is a character for Prowess, and this scene plays Animalia"),
        (
            'system = "animalia"\n[character]\nname = "A"\narm = 9',
            "character, arm: should be a whole number from 1 to 8",
        ),
        ('system = "animalia"\n[character]\nname = "A"\nweapons = ["Raper"]', "Did you mean Rapier"),
        ('system = "animalia"\n[character]\nname = "A"\nmovement = 9', "belongs to the Gravity module"),
        ('system = "animalia"\n[character]\nname = "A"\n[[wepon]]', "Did you mean weapon"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place_and_cause(text, fault):
    with pytest.raises(Refusal, match=f"^a.toml: .*{fault}"):
        read_character(tomllib.loads(text), "a.toml", scene().setup)


@settings(max_examples=40)
@given(st.text(max_size=40))
def test_any_story_survives(about):
    game = build_scene({"system": "animalia", "creature": [{"name": "Pip", "side": "a", "at": "A1", "about": about}]})
    assert exported(game)["character"]["about"] == about
