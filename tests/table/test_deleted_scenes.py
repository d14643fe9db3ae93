import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from wildtable import Refusal, Table
from wildtable.store.database import pack
from wildtable.store.scene import build_scene

OWL = ("Owl", "foes", "E5", "")


def test_a_deleted_scene_comes_back_alone(table, scene_of):
    crypt = table.scenes.add(scene_of(OWL), "Crypt")
    table.scenes.delete(crypt)
    table.do("damage Pip 7")
    table.scenes.add(scene_of(), "Crypt")
    assert table.scenes.deleted == {crypt: "Crypt"}
    table.scenes.restore(crypt)
    assert (list(table.scenes.names.values()), table.scenes.deleted) == (["Cave", "Crypt 2", "Crypt"], {})
    assert (table.game["Pip"].hp, table.scenes.game(crypt)["Owl"].hp) == (13, 20)
    with pytest.raises(Refusal, match="not among the deleted"):
        table.scenes.restore(crypt)
    table.undo()
    assert table.scenes.deleted == {crypt: "Crypt"}


def test_a_scene_that_was_deleted_in_format_1_can_be_restored(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "store" / "campaigns" / "format-1.wildtable", tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        (cursor,) = old.execute("SELECT cursor FROM head").fetchone()
        without_cellar = pack({"names": {1: "Road"}, "open": 1})
        old.execute("INSERT OR REPLACE INTO shelves VALUES (?, ?)", (cursor, without_cellar))
    with Table.open(path) as table:
        assert table.scenes.deleted == {0: "Cellar"}
        table.scenes.restore(0)
        assert table.scenes.game(0)["Rat"].hp == 11


def test_a_party_is_never_deleted_with_a_scene(table, scene_of):
    road, inn = table.scenes.add(scene_of(OWL)), table.scenes.add(scene_of())
    table.scenes.open(road, party=False)
    table.scenes.open(inn)
    with pytest.raises(Refusal, match="you left Pip behind there"):
        table.scenes.delete(0)
    table.scenes.open(0)
    table.scenes.open(road)
    table.scenes.delete(0)
    assert (table.scenes.deleted, table.game["Pip"].hp) == ({0: "Cave"}, 20)


def test_a_party_with_no_place_arrives_in_the_largest_room(table):
    rows = ["...........", ".#########.", ".#..#....#.", ".#..#....#.", ".#########.", "..........."]
    table.scenes.open(table.scenes.add(build_scene({"system": "animalia", "map": "\n".join(rows)})))
    assert table.state["creatures"]["Pip"]["at"] in {"G3", "H3", "G4", "H4"}
