import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wildtable.core import catalog, report
from wildtable.store.scene import build_scene, read_scene
from wildtable.store.writing import write_scene

SAMPLES = {f"{book.name}/{path.stem}": path for book in catalog.books() for path in book.files("scenes")}


def written_and_read_back(game):
    return build_scene(tomllib.loads(write_scene(game)))


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_reads_back_as_it_was(name):
    game = read_scene(SAMPLES[name])
    assert (written_and_read_back(game).setup.data, written_and_read_back(game).dump()) == (
        game.setup.data,
        game.dump(),
    )


@pytest.mark.parametrize("system", [book.name for book in catalog.books() if not book.module])
def test_every_kind_of_entry_reads_back_as_it_was(system):
    modules = [book.name for book in catalog.books() if book.module]
    shipped = build_scene({"system": system, "modules": modules}).setup.data["content"]
    changed = {kind: [entry | {"about": "Ours"} for entry in entries] for kind, entries in shipped.items()}
    game = build_scene({"system": system, "modules": modules, **changed})
    assert written_and_read_back(game).setup.content == game.setup.content


def test_what_is_hidden_stays_hidden_and_doors_stay_as_they_were_left(play):
    story = play('hide = ["Rapier"]\nwall = [{ kind = "door", points = [[1, 0], [1, 1.5]] }]', Pip="A1")
    story.table.game.set_doors((0,))
    game = written_and_read_back(story.table.game)
    assert ("rapier" in game.setup.content["weapon"], game.open_doors) == (False, (0,))


def test_the_dead_are_left_out_so_that_their_square_is_free(play):
    game = written_and_read_back(play(Pip="A1", Rat="B1").do("give Rat dead", "place Pip B1").table.game)
    assert {name: each["at"] for name, each in report.state(game)["creatures"].items()} == {"Pip": "B1"}


@settings(max_examples=40)
@given(st.text(st.one_of(st.sampled_from("\"'\\\n\r\t\x1b\x7f"), st.characters(codec="utf-8")), max_size=20))
def test_any_text_reads_back_as_it_was(text):
    assert written_and_read_back(build_scene({"system": "animalia", "about": text})).setup.data["about"] == text
