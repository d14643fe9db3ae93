"""Commands that wait for another seat's reaction or reroll."""

import pytest
from rooms import refusal


@pytest.fixture
def struck(group, ann):
    """The Rat has hit Pip, who may retaliate."""
    group.designer.do("start allies", "end", "Rat attack Pip rolls 15 2")
    return group.designer


def test_an_offer_holds_play_until_it_is_passed(group, ann, struck):
    assert struck.do("end").waiting == "Waiting for Ann to react or pass."
    group.restart()
    assert (group.table.game.turn, ann.view()["waiting"]) == ("foes", [])
    ann.pass_offers()
    assert group.table.game.turn == "allies"


def test_an_offer_holds_play_until_it_is_taken(group, ann, struck):
    struck.do("end")
    (offer,) = ann.view()["offers"]
    assert 0 < offer["choices"][0]["chance"] < 1
    ann.do(offer["choices"][0]["command"])
    assert "retaliate" in ann.log()
    assert group.table.game.turn == "allies"


def test_passing_one_offer_does_not_pass_the_next(ann, struck):
    ann.pass_offers()
    struck.do("Rat attack Pip rolls 15 2")
    assert [offer["verb"] for offer in ann.view()["offers"]] == ["retaliate"]


def test_the_designers_offers_hold_a_player_too(group, ann):
    group.designer.do("start foes", "end", "Pip attack Rat rolls 15 2")
    assert ann.do("Pip defend").waiting == "Waiting for the Designer to react or pass."
    assert ann.view()["offers"] == []
    assert "yet to run" in ann.refused("Pip lie")
    group.designer.pass_offers()
    assert group.table.game["Pip"].ap == 1


def test_a_reaction_is_offered_once_for_each_attack_and_names_its_target(group, ann):
    group.designer.do('set Pip weapons ["Rapier"]', 'set Pip wielding ["Rapier"]', "set Pip arm 8", "set Pip leg 8")
    group.designer.do("start allies", "end", "Rat attack Pip rolls 19 2")
    choices, attacks = ann.view()["offers"][0]["choices"], group.table.game["Pip"].sheet.attacks
    assert len(attacks) > 1
    assert [(each["label"], each["target"]) for each in choices] == [(f"Retaliate ({a.name})", "Rat") for a in attacks]


def test_the_designer_can_go_on_without_the_player(group, struck):
    struck.do("end")
    group.room.go_on()
    assert group.table.game.turn == "allies"


def test_a_seat_can_pass_always(group, ann, struck):
    ann.set_preferences(always_pass=True)
    assert not struck.do("end").waiting


def test_a_reroll_holds_play_and_asks_only_for_its_one_die(group, thrower):
    group.designer.do("give Pip filled")
    thrower.do("Pip check arm")
    thrower.throw(1)
    assert group.designer.do("Rat move H1").waiting
    thrower.do("Pip reroll")
    assert thrower.throw(19) == "d20, DT 13"
    assert "19 + 2 Arm" in thrower.log()
    assert thrower.creature("Rat")["at"] == "H1"


@pytest.mark.parametrize(
    "edit",
    [
        lambda room: room.set_secrets("Rat", hidden=True),
        lambda room: room.set_switches(fog_on=True),
        lambda room: room.request_check(["arm"], [], secret=True),
    ],
    ids=["hiding", "fog", "a secret check"],
)
def test_an_edit_does_not_take_a_reroll_away(group, ann, edit):
    group.designer.do("give Pip filled", "Pip check arm rolls 1")
    before = ann.view()
    assert refusal(edit, group.room).startswith("Waiting for Ann to react or pass.")
    assert ann.view() == before
    group.room.go_on()
    edit(group.room)
