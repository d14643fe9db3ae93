import time
from itertools import pairwise

import pytest

from wildtable.web.lab import autoplay

ORDERS = "/api/lab/autoplay"


@pytest.fixture
def designer(web_table):
    """Its event loop stays up between requests, as a server's does."""
    with web_table.designer as client:
        yield client


@pytest.fixture
def ann(web_table, designer):
    client = web_table.player("Ann", "Pip", "Moss")
    client.portal = designer.portal
    return client


@pytest.fixture
def easy_going(ann):
    ann.tell("/api/me", always_pass=True)
    return ann


def given(designer):
    return [entry["text"] for entry in designer.view()["log"]]


def turn(client):
    return client.view()["scene"]["turn"]


def stands_still(designer):
    before = designer.view()["log"]
    time.sleep(0.6)
    return designer.view()["log"] == before


def test_the_button_plays_one_turn_of_ordinary_commands(designer, easy_going, until):
    designer.do("start foes")
    designer.tell(ORDERS, do="turn")
    until(lambda: turn(designer) == "allies")
    played = given(designer)[2:]
    assert played[-1] == "end"
    assert any(text.startswith("Rat attack") for text in played)
    assert "Rat" in easy_going.log()
    easy_going.do("end")
    assert stands_still(designer)
    designer.do(*["undo"] * (len(played) + 1))
    assert given(designer)[-1] == "start foes"


def test_the_button_is_for_the_foes_turn_only(designer):
    assert "not the foes' turn" in designer.refused(path=ORDERS, do="turn")
    assert "not a tactic" in designer.refused(path=ORDERS, tactic="psychic")


def test_the_switch_plays_every_turn_and_stops_at_victory(designer, easy_going, until):
    designer.do("set Pip hp 3", "set Moss hp 3", "start allies")
    designer.tell(ORDERS, always=True)
    assert stands_still(designer)
    while not designer.view()["scene"]["winner"]:
        designer.do("end")
        until(lambda: turn(designer) == "allies" or designer.view()["scene"]["winner"])
    assert designer.view()["scene"]["winner"] == "foes"
    assert stands_still(designer)


def test_it_waits_for_a_players_reaction(designer, ann, until):
    designer.do("start allies", "end")
    designer.tell(ORDERS, do="turn")
    until(lambda: "to react or pass" in designer.read(ORDERS)["waiting"])
    assert ann.view()["offers"]
    assert stands_still(designer)
    before = given(designer)
    ann.tell("/api/pass")
    until(lambda: given(designer) != before)


def test_the_foes_answer_their_own_offers_on_the_players_turn(designer, easy_going, until):
    designer.do("start foes", "end")
    easy_going.do("Pip move A2")
    assert easy_going.do("Pip move A1")["waiting"]
    designer.tell(ORDERS, always=True)
    until(lambda: not designer.view()["waiting"])
    assert any(text.startswith("Rat ") for text in given(designer))


def test_it_waits_while_the_game_is_paused(designer, easy_going, until):
    designer.do("start foes")
    designer.tell("/api/settings", paused=True)
    designer.tell(ORDERS, do="turn")
    until(lambda: "paused" in designer.read(ORDERS)["waiting"])
    assert stands_still(designer)
    designer.tell("/api/settings", paused=False)
    until(lambda: turn(designer) == "allies")


def test_it_waits_for_real_dice_and_stops_if_the_command_is_called_off(designer, easy_going, until):
    designer.do("start foes")
    designer.tell("/api/me", real_dice=True)
    designer.tell(ORDERS, always=True)
    until(lambda: designer.view()["dice"])
    assert stands_still(designer)
    designer.tell("/api/cancel")
    assert "called off" in designer.read(ORDERS)["halted"]
    time.sleep(0.5)
    assert not designer.view()["dice"]


def test_an_undo_is_not_played_again_until_the_designer_says(designer, easy_going, until):
    designer.do("start foes")
    designer.tell(ORDERS, always=True)
    until(lambda: turn(designer) == "allies")
    designer.do("undo", "undo")
    assert stands_still(designer)
    assert designer.view()["you"]["redo"]
    designer.do("set Rat hp 5")
    assert stands_still(designer)
    assert "undo" in designer.read(ORDERS)["halted"]
    designer.tell(ORDERS, do="carry on")
    until(lambda: turn(designer) == "allies")


def test_a_players_undo_on_their_own_turn_does_not_stop_the_next(designer, easy_going, until):
    designer.do("start allies")
    designer.tell(ORDERS, always=True)
    easy_going.do("Pip defend", "undo", "end")
    until(lambda: designer.view()["scene"]["round"] == 2)


def test_commands_keep_to_the_pace(web_table, designer, easy_going, until, monkeypatch):
    monkeypatch.setitem(autoplay.PACES, "slow", 0.3)
    designer.do("start foes")
    designer.tell(ORDERS, do="turn", pace="slow")
    until(lambda: turn(designer) == "allies")
    times = [entry.time for entry in web_table.server.room.recent_log.entries[2:]]
    assert min(later - earlier for earlier, later in pairwise(times)) >= 0.3


def test_a_hidden_foe_stays_a_secret(designer, easy_going, until):
    designer.do("add Rat at H4")
    designer.tell("/api/secrets", creature="Rat 2", hidden=True)
    told = easy_going.log()
    designer.do("start foes")
    designer.tell(ORDERS, do="turn")
    until(lambda: any(text.startswith('"Rat 2" move') for text in given(designer)))
    moves = [entry for entry in designer.view()["log"] if entry["text"].startswith('"Rat 2" move')]
    assert moves[0]["secret"]
    assert "Rat 2 moves" not in easy_going.log().removeprefix(told)


def test_a_suggestion_changes_nothing_until_it_is_accepted(designer, easy_going, until):
    assert "no fight" in designer.get("/api/lab/suggestion").json()["error"]
    designer.do("set Pip max_hp 90", "set Pip hp 90", "set Moss max_hp 90", "set Moss hp 90", "start foes")
    before, advice = given(designer), designer.read("/api/lab/suggestion")
    assert len(advice["steps"]) > 1
    assert given(designer) == before
    designer.tell("/api/lab/suggestion", **advice)
    until(lambda: not designer.read(ORDERS)["playing"])
    assert given(designer) == before + advice["steps"]
    assert designer.refused(path="/api/lab/suggestion", **advice)


def test_accepted_steps_stop_at_one_that_no_longer_fits(designer, easy_going, until):
    designer.do("set Pip hp 0", "start foes")
    steps = ["Rat defend", "Rat attack Pip", "Rat attack Moss"]
    designer.tell("/api/lab/suggestion", steps=steps, stamp=designer.view()["stamp"])
    assert "Pip is already down" in until(lambda: designer.read(ORDERS)["halted"])
    assert given(designer)[-1] == "Rat defend"


def test_the_last_foe_answers_the_blow_that_fells_it_before_there_is_a_winner(web_table, designer, until):
    hero = {"name": "Pip", "side": "allies", "at": "A1", "player": True, "weapons": ["Maul"]}
    foe = {"name": "Rat", "side": "foes", "at": "B1", "prowess_bonus": 3}
    web_table.begin({"system": "prowess", "weapon": [{"name": "Maul", "damage": "1d4+90"}], "creature": [hero, foe]})
    designer.do("start rolls 20 1", "Pip attack Rat rolls 11 10 4")
    assert web_table.table.game.winner() == "allies"
    assert designer.view()["offers"]
    for seat in (designer, web_table.spectator()):
        assert (seat.view()["scene"]["winner"], "is won" in seat.log()) == (None, False)
    designer.tell("/api/pass")
    assert (designer.view()["scene"]["winner"], "is won" in designer.log()) == ("allies", True)

    designer.do("undo", "Pip attack Rat rolls 11 10 4")
    designer.tell(ORDERS, always=True)
    until(lambda: not designer.view()["offers"])
    assert any(text.startswith("Rat parry") for text in given(designer))
