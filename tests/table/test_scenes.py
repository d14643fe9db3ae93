import pytest

from wildtable import Refusal, Table

OWL = ("Owl", "foes", "E5", "")


def test_the_party_keeps_its_hp_conditions_and_gear(table, scene_of):
    road = table.scenes.add(scene_of(OWL), "Road")
    for command in ("damage Pip 7", "give Pip unrested", "temp Pip 3"):
        assert table.do(command).ok
    before = table.state["creatures"]["Pip"]
    table.scenes.open(road)
    assert list(table.state["creatures"]) == ["Owl", "Pip"]
    assert table.state["creatures"]["Pip"] == before | {"at": "J10"}
    assert table.do("force Pip attack Owl rolls 15 6").state["creatures"]["Owl"]["hp"] == 13


def test_the_party_takes_the_places_prepared_for_it(table, scene_of):
    table.edit("Add Zoë", lambda game: game.add("Zoë", "allies", 0, {"player": True}))
    table.do("damage Pip 7")
    table.scenes.open(table.scenes.add(scene_of(("pip", "heroes", "J9", "player = true"), OWL)))
    pip, zoe = table.game["Pip"], table.game["Zoë"]
    assert (pip.id, pip.hp, table.game.board.name(pip.at)) == (1, 13, "J9")
    assert (pip.side, zoe.side, table.game.board.distance(pip.at, zoe.at)) == ("heroes", "heroes", 5)


def test_a_scene_waits_as_it_was_left_and_a_fight_stays_behind(table, scene_of):
    road = table.scenes.add(scene_of(OWL))
    defense = table.state["creatures"]["Pip"]["defense"]
    for command in ("wait 1 hours", "start allies", "damage Rat 4", "Pip defend"):
        left = table.do(command).state
    table.scenes.open(road)
    assert (table.state["clock"], table.state["round"], table.state["creatures"]["Pip"]["defense"]) == (0, 0, defense)
    table.do("wait 2 hours")
    table.do("damage Pip 5")
    table.scenes.open(0)
    now = table.state
    assert (now["clock"], now["turn"], now["creatures"]["Rat"]) == (3600, "allies", left["creatures"]["Rat"])
    assert (now["creatures"]["Pip"]["hp"], now["creatures"]["Pip"]["ap"]) == (15, left["creatures"]["Pip"]["ap"])


def test_a_foe_with_a_heros_name_is_not_replaced(table, scene_of):
    lair = table.scenes.add(scene_of(("Pip", "foes", "A1", "")))
    with pytest.raises(Refusal, match="another Pip"):
        table.scenes.open(lair)
    table.scenes.open(lair, party=False)
    assert table.game["Pip"].side == "foes"


def test_a_scene_can_be_prepared_while_another_is_played(table, scene_of):
    road, before = table.scenes.add(scene_of(OWL)), table.state
    table.edit("Add Bat", lambda game: game.add("Bat", "foes", 0, {}), scene=road)
    table.revise("Shrink", {"map": ["....."] * 5}, scene=road)
    prepared = table.scenes.game(road)
    assert (table.state, prepared["Bat"].at, prepared.board.size) == (before, 0, 25)


def test_every_change_of_scenes_is_undone_after_a_restart(cave, scene_of, tmp_path):
    def seen():
        return table.scenes.names, table.scenes.current, table.state

    with Table.load(cave, save=tmp_path / "game") as table:
        steps = [
            lambda: table.do("damage Rat 4"),
            lambda: table.scenes.add(scene_of(OWL), "cave"),
            lambda: table.scenes.open(2),
            lambda: table.scenes.rename(2, "Road"),
            lambda: table.scenes.delete(0),
        ]
        earlier = []
        for step in steps:
            earlier.append(seen())
            step()
    assert earlier[2][0] == {0: "Cave", 2: "cave 2"}
    with Table.open(tmp_path / "game") as table:
        assert table.scenes.names == {2: "Road"}
        for expected in reversed(earlier):
            table.undo()
            assert seen() == expected


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda scenes: scenes.delete(0), "Open another scene"),
        (lambda scenes: scenes.open(0), "already open"),
        (lambda scenes: scenes.open(9), "not in the campaign"),
        (lambda scenes: scenes.rename(0, " "), "from 1 to 200"),
    ],
)
def test_what_makes_no_sense_is_refused(table, change, cause):
    with pytest.raises(Refusal, match=cause):
        change(table.scenes)
