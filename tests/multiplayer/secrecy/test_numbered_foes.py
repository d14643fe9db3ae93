"""A foe that the table numbered takes the lowest number that the players haven't met, when they first see it."""

import pytest
from rooms import refusal
from serving import game_of

from wildtable.core.numbering import with_new_names
from wildtable.table import Table

PIP = {"name": "Pip", "side": "allies", "at": "A1", "player": True}
DEN = {"system": "composure", "map": "\n".join(["....#...."] * 3), "foe": [{"name": "Rat"}], "creature": [PIP]}


def names(game):
    """Return the foes' names in the order that they were added."""
    return [each.name for each in game.creatures[1:]]


@pytest.fixture
def ann(group):
    ann = group.begin(DEN).player("Ann", "Pip")
    group.designer.do("add Rat 5 at C2 hidden")
    return ann


def test_the_last_of_five_hidden_rats_appears_as_rat_in_one_entry_that_undo_takes_back(group, ann):
    entries = group.table.campaign.cursor
    group.room.set_secrets("Rat 5", hidden=False)
    assert (ann.log(), group.table.campaign.cursor) == ("Now in view: Rat", entries + 1)
    assert names(group.table.game) == ["Rat 5", "Rat 2", "Rat 3", "Rat 4", "Rat"]
    assert "Rat 5 is now Rat, Rat is now Rat 5" in group.designer.log()
    group.designer.do("undo")
    assert names(group.table.game) == ["Rat", "Rat 2", "Rat 3", "Rat 4", "Rat 5"]


def test_a_foe_that_was_met_keeps_its_name_and_no_other_takes_it(group, ann):
    group.designer.do('set "Rat 5" hidden false', "set Rat hidden true", 'set "Rat 4" hidden false')
    assert names(group.table.game) == ["Rat 5", "Rat 4", "Rat 3", "Rat 2", "Rat"]
    group.designer.do("dismiss Rat", 'set "Rat 3" hidden false')
    assert [each["name"] for each in ann.view()["creatures"]] == ["Pip", "Rat 3", "Rat 2"]


def test_a_foe_that_left_unseen_leaves_no_gap(group, ann):
    group.designer.do("dismiss Rat", 'set "Rat 4" hidden false')
    assert ann.log() == "Now in view: Rat"


def test_a_foe_that_is_added_in_the_open_is_numbered_as_if_there_were_no_hidden_ones(group, ann):
    group.designer.do("set Rat hidden false", "add Rat at A3")
    assert ann.log() == "Now in view: Rat\nRat 2 appears at A3"


def test_names_that_the_designer_wrote_never_change(group):
    written = [
        {"name": name, "side": "foes", "at": at, "hidden": True} for name, at in [("Rat", "C1"), ("Rat 9", "C2")]
    ]
    designer = group.begin(DEN | {"creature": [PIP, *written]}).designer
    designer.do("add Rat 3 at C3", 'set "Rat 3" name "Rat 7"')
    designer.do(*[f'set "{name}" hidden false' for name in ("Rat 9", "Rat 7", "Rat 4")])
    assert names(group.table.game) == ["Rat", "Rat 9", "Rat 4", "Rat 7", "Rat 2"]


def test_each_keeps_its_turn(group, ann):
    group.designer.do("start rolls 1 5 4 3 2 20", 'set "Rat 5" hidden false')
    game = group.table.game
    assert (game.order, game.turn) == (("Rat", "Rat 5", "Rat 2", "Rat 3", "Rat 4", "Pip"), "Rat")
    assert game["Rat"] is game.creatures[-1]


def test_rats_that_were_placed_in_the_open_before_anybody_was_invited_have_not_been_met(group):
    group.begin(DEN).designer.do("add Rat 3 at H2")
    group.room.set_switches(fog_on=True)
    ann = group.player("Ann", "Pip")
    group.designer.do('place "Rat 3" C1')
    assert ann.log() == "Now in view: Rat"


def test_it_is_the_same_with_no_seats_and_on_opening_a_prepared_scene():
    table = Table.begin(game_of(DEN | {"fog": True}), "Den")
    assert table.do("add Rat 3 at H2").ok
    assert table.do('place "Rat 3" C1').log[0] == "Rat is placed at C1"
    assert names(table.game) == ["Rat 3", "Rat 2", "Rat"]

    prepared = Table.begin(game_of(DEN), "Next")
    prepared.do("add Rat 3 at C2 hidden")
    scene = table.scenes.add(prepared.game)
    table.edit("Reveal", lambda game: game.rewrite(game["Rat 3"], {"hidden": None}), scene=scene)
    table.scenes.open(scene)
    assert names(table.game) == ["Rat 3", "Rat 2", "Rat"]


def test_a_player_keeps_their_rat_when_its_appearing_is_undone(group, ann):
    group.room.set_secrets("Rat 5", hidden=False)
    group.room.assign(ann.seat, ["Pip", "Rat"])
    square = ann.creature("Rat")["at"]
    group.designer.do("undo")
    assert [(each["name"], each["at"]) for each in ann.view()["creatures"][1:]] == [("Rat 5", square)]
    group.designer.do("redo")
    assert [(each["name"], each["at"]) for each in ann.view()["creatures"][1:]] == [("Rat", square)]


def test_a_command_from_before_the_trade_does_not_hit_the_wrong_rat(group, ann):
    stamp = group.designer.view()["stamp"]
    group.room.set_secrets("Rat 5", hidden=False)
    assert "Things changed" in refusal(group.designer.submit, "damage Rat 3", stamp)


def test_a_held_command_follows_its_creature(group):
    ann = group.player("Ann", "Pip")
    group.designer.do("add Rat 2 at H1 hidden", "start foes", "Rat attack Pip rolls 19 1", 'damage "Rat 2" 3')
    assert group.designer.view()["waiting"]
    meant = group.table.game["Rat 2"].id
    group.room.set_secrets("Rat 3", hidden=False)
    ann.pass_offers()
    assert [(each.id, each.name) for each in group.table.game.creatures if each.hp == 17] == [(meant, "Rat 3")]


def test_a_reroll_plays_the_same_command_again_after_a_restart(group, scene):
    """Pip's move reveals a rat, and the check for the dangerous ground is rerolled."""
    scene["creature"] = [scene["creature"][0] | {"at": "A1"}, scene["creature"][2] | {"at": "H3", "hidden": True}]
    ann = group.begin(scene | {"map": ".^......\n##.#####\n........", "fog": True}).player("Ann", "Pip")
    group.designer.do("add Rat 2 at G3", 'set "Rat 3" hidden false', 'place "Rat 3" C3', "give Pip filled")
    group.designer.do("Pip move C1 rolls 1 2")
    assert names(group.table.game) == ["Rat", "Rat 3", "Rat 2"]
    group.restart()
    ann.do("Pip reroll")
    assert names(group.table.game) == ["Rat", "Rat 3", "Rat 2"]
    assert "Rat 3" not in ann.view_text()


def test_a_kept_command_follows_its_creatures_and_not_a_weapon_of_the_same_name(group, scene):
    scene["weapon"].append(scene["weapon"][0] | {"name": "Rat 2"})
    scene["creature"][0] |= {"weapons": ["Rat 2"], "arm": 8, "leg": 8}
    game = group.begin(scene).table.game
    group.designer.do("add Rat 2 at H1 hidden")
    renamed = with_new_names(game, 'force Pip attack "Rat 2" with "Rat 2"', {"Rat 2": "Rat 3", "Rat 3": "Rat 2"})
    assert renamed == 'force Pip attack "Rat 3" with "Rat 2"'
