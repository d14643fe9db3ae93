"""Fog lifts along the whole way that a hero goes, however it goes."""

import pytest
from serving import game_of

from wildtable.multiplayer.room import Room
from wildtable.table import Table

PIP = {"name": "Pip", "side": "allies", "at": "B1", "player": True, "leg": 8}
CORRIDOR = {"system": "animalia", "fog": True, "map": "\n".join([".........", *["####.####"] * 4]), "creature": [PIP]}
SHOVE = {"name": "Shove", "skill": "arm", "level": 1, "use": {"target": "foe", "push": 30}}
BOUND = {"name": "Bound", "skill": "leg", "level": 1, "use": {"target": "leap", "range": 30}}
OX = {"name": "Ox", "side": "allies", "at": "A1", "speed": 40, "anatomy": {"torso": "long"}, "talents": ["Shove"]}


def end_of_the_passage(view):
    return view["map"]["rows"][4][4]


@pytest.mark.parametrize(
    "commands",
    [
        ["Pip move H1"],
        ["Pip move C1 via E1"],
        ["force Pip move I1"],
        ["Pip use Bound on H1"],
        ["Ox reposition Pip to H1"],
        ["force Ox use Shove on Pip"],
        ["Pip mount Ox", "Ox move H1"],
    ],
    ids=" ".join,
)
def test_a_side_passage_is_explored_in_passing(group, commands):
    cast = {"modules": ["anatomy"], "talent": [SHOVE, BOUND], "creature": [PIP | {"talents": ["Bound"]}, OX]}
    ann = group.begin(CORRIDOR | cast).player("Ann", "Pip")
    assert end_of_the_passage(ann.view()) == "?"
    group.designer.do(*commands)
    assert (end_of_the_passage(ann.view()), ann.view()["sight"][4][4]) == (".", "0")
    group.designer.do("undo")
    assert end_of_the_passage(ann.view()) == "?"


def test_being_placed_and_a_strangers_walk_explore_nothing_between(group):
    ann = group.begin(CORRIDOR | {"creature": [PIP, {"name": "Rat", "side": "foes", "at": "C1"}]}).player("Ann", "Pip")
    group.designer.do("Rat move G1", "place Pip H1")
    assert end_of_the_passage(ann.view()) == "?"


def test_what_was_passed_in_the_terminal_is_explored_at_the_table():
    table = Table.begin(game_of(CORRIDOR), "Corridor")
    assert table.do("Pip move H1").ok
    assert Room(table, "Corridor").known.explored_map.rows[4][4] == "."


def test_unexplored_ground_is_refused_alike_whether_it_is_floor_or_wall(group):
    ann = group.begin(CORRIDOR).player("Ann", "Pip")
    for square, command in [("E5", "Pip move E5"), ("A5", "Pip move A5"), ("E4", "Pip move C1 via E4")]:
        assert ann.refused(command) == f"{square} is unexplored. Go where it can be seen first."
    assert "A2 is a wall" in ann.refused("Pip move A2")
