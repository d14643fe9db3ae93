"""Whatever is exported after random homebrew and random play can be imported."""

import random
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from test_random_play import SETUPS, CommandGenerator, random_scene

from wildtable import Table
from wildtable.refusal import Refusal
from wildtable.store.characters import read_character, scene_for_character, write_character
from wildtable.store.file_validation import kind_of
from wildtable.store.files import parse_toml
from wildtable.store.homebrew import Pack
from wildtable.store.pictures import is_stored
from wildtable.store.scene import build_scene
from wildtable.store.scene_pictures import with_pictures
from wildtable.store.writing import write_pack, write_scene

NAMES = st.text(st.sampled_from("aZé'#.\\[]= -_1😀"), min_size=1, max_size=6)


def change_homebrew(table, rng, name):
    """Copy, rename, hide or delete a random entry, which is one that a creature has if there is such."""
    content = [(kind, entry) for kind, entries in table.game.setup.data["content"].items() for entry in entries]
    held = str([creature.sheet.fields for creature in table.game.creatures])
    kind, entry = rng.choice([each for each in content if each[1]["name"] in held and rng.random() < 0.5] or content)
    homebrew = table.homebrew
    with suppress(Refusal):
        if rng.random() < 0.3:
            homebrew.hide(entry["name"])
            return
        homebrew.save(kind, entry | {"about": name}, was=entry["name"])
        homebrew.save(kind, entry | {"name": name}, was=entry["name"])
        if rng.random() < 0.3:
            homebrew.delete(kind, name)


@settings(max_examples=8, deadline=None, phases=[Phase.generate])
@given(st.sampled_from(SETUPS), st.integers(), st.lists(NAMES, min_size=3, max_size=3))
def test_each_export_imports(tmp_path_factory, books, seed, names):
    rng = random.Random(seed)
    with Table.begin(build_scene(random_scene(*books, rng)), "Scene", seed=1) as table:
        for name in names:
            change_homebrew(table, rng, name)
            for _ in range(25):
                table.do(CommandGenerator(table.game, rng).command())
        table.homebrew.save("foe", {"name": "Pictured", "picture": "typed.png"})
        game, homebrew = table.game, table.homebrew.current
        fresh = build_scene({"system": books[0], "modules": books[1]})

        scene = parse_toml(write_scene(game, "", partial(is_stored, table.campaign)).encode(), "scene")
        imported = with_pictures(build_scene(scene), tmp_path_factory.getbasetemp() / "scene.toml").game
        assert [each.name for each in imported.creatures] == [each.name for each in game.creatures if not each.dead]

        for creature in game.creatures:
            character = parse_toml(write_character(game.setup, creature).encode(), "character")
            assert scene_for_character(character, "character").creatures[0].name == creature.name
            read_character(character, "character", game.setup)

        pack = parse_toml(write_pack(game.setup.books, homebrew.own, homebrew.added).encode(), "pack")
        assert (kind_of(scene), kind_of(pack)) == ("scene", "pack")
        with Table.begin(fresh, "Other") as other:
            other.homebrew.load_pack(pack, "pack.toml")


def test_a_pack_leaves_out_the_fields_of_a_module_that_was_switched_off():
    with Table.begin(build_scene({"system": "animalia", "modules": ["gravity"]}), "Scene") as table:
        table.homebrew.save("foe", {"name": "Moth", "immune": ["hot"]})
        table.homebrew.set_module("gravity", False)
        text = write_pack(table.game.setup.books, table.homebrew.current.own, {})
        assert table.homebrew.load_pack(parse_toml(text.encode(), "pack"), "pack").content["foe"] == [{"name": "Moth"}]


def test_a_file_that_could_not_be_imported_is_not_written():
    books = build_scene({"system": "animalia"}).setup.books
    with pytest.raises(Refusal, match="nothing to export"):
        write_pack(books, Pack(hide=["Something of another pack"]), {})
    with pytest.raises(Refusal, match="too large to be imported again"):
        write_pack(books, Pack(content={"foe": [{"name": f"Rat {n}", "about": "," * 2000} for n in range(101)]}), {})
