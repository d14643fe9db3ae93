"""Plug-ins that were written from the first release's manual still run. The files in `released/` are never updated."""

import shutil
import sys
from pathlib import Path

import pytest

from wildtable import Table
from wildtable.core import catalog
from wildtable.lab.job import Job, seeds
from wildtable.lab.simulation import simulate
from wildtable.multiplayer.room import Room
from wildtable.refusal import Refusal
from wildtable.store.scene import build_scene

RELEASED = Path(__file__).with_name("released")
ENTRY_POINTS = "[wildtable.rules]\nscuffle = released_scuffle:BOOK\nduel = duel:BOOK\npadding = duel:PADDING\n"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    shutil.copy(RELEASED / "scuffle.py", tmp_path / "released_scuffle.py")
    (tmp_path / "duel").mkdir()
    shutil.copy(RELEASED / "duel.py", tmp_path / "duel" / "__init__.py")
    (tmp_path / "duel" / "tactics.py").write_text("from duel import DuelHints as HINTS")
    (tmp_path / "duel" / "builder.py").write_text("from duel import DuelBuilder as BUILDER")
    (tmp_path / "released-1.dist-info").mkdir()
    (tmp_path / "released-1.dist-info" / "METADATA").write_text("Name: released\nVersion: 1")
    (tmp_path / "released-1.dist-info" / "entry_points.txt").write_text(ENTRY_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    known = dict(catalog._books)
    catalog._books.pop("scuffle", None)
    yield
    catalog._books.clear()
    catalog._books.update(known)
    for name in ("released_scuffle", "duel", "duel.tactics", "duel.builder"):
        sys.modules.pop(name, None)


def test_the_first_example_plays_as_it_did(play):
    game = play(system="scuffle", Pip=dict(at="A1", brawn=3, wits=2), Rat=dict(at="B1", wits=1))
    game.do("start rolls 20 1")
    assert game.odds("Pip attack Rat")["success"] == "13/20"
    assert game.do("Pip attack Rat rolls 8 4")["Rat"].hp == 6
    assert game.do("Pip taunt Rat rolls 1 20")["Rat"].conditions == ["rattled"]


def test_a_game_overrides_the_rules_and_amends_a_roll(play):
    game = play(system="duel", Pip="A1", Rat="D1").do("start rolls 20 1")
    assert game["Pip"].actions == 3
    assert game.do("Pip attack Rat rolls 8 6")["Rat"].conditions == ["prone", "fading"]  # only the sling reaches
    assert game.do("Rat duck")["Rat"].hp == 6
    assert "Rat ducks as it was taught" in game.log


def test_a_game_keeps_marks_and_hears_events(play):
    game = play(system="duel", Pip="A1", Rat="D1").do("Pip ring rolls 10 4", "award Pip 2", "start rolls 20 1")
    assert game["Pip"].turns == 1
    assert game.refuses("Pip ring") == "The bell has been rung."
    assert game.refuses("set Pip grit 6") == "Nobody has that much grit."


def test_a_module_changes_any_game(play):
    game = play('modules = ["padding"]', system="duel", Pip="A1", Rat="B1")
    assert game.do("Pip attack Rat rolls 8 4")["Rat"].hp == 6
    assert game.do("Pip attack Rat rolls 9 4")["Rat"].hp == 3
    assert game.do("Pip attack Rat with elbow rolls 20 2", "give Rat prone")["Rat"].conditions == []


DUELLISTS = [{"name": "Pip", "side": "a", "at": "A1", "player": True}, {"name": "Rat", "side": "b", "at": "E1"}]


def test_bots_play_by_its_hints():
    results = simulate(Job.of(build_scene({"system": "duel", "creature": DUELLISTS}), {}), seeds(1, 20))
    assert 0 < results.win("a").value < 1


def test_its_undeclared_clauses_and_marks_mean_what_they_did():
    with Table.begin(build_scene({"system": "duel", "creature": DUELLISTS}), "Duel", seed=1) as table:
        room = Room(table, "Duel")
        seat = room.seats.add("Ann")
        room.seats.give(seat, table.game["Pip"])
        with pytest.raises(Refusal, match="Only the Designer can set a DT"):
            room.submit(seat, "Pip ring dt 1")
        room.submit(seat, "Pip ring loudly")
        assert room.game_for(seat).marks["rung"] == table.game.marks["rung"]
