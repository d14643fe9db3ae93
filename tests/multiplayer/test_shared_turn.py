"""A turn that several seats share."""

import pytest
from rooms import refusal


def test_a_shared_turn_waits_for_one_who_is_down_but_can_act(group, fight, ann, bo):
    group.designer.do("damage Moss 20")
    assert not bo.creature("Moss")["up"]

    ann.say_done()
    assert [seat["name"] for seat in ann.view()["seats"] if seat["awaited"]] == ["Bo"]
    bo.say_done()
    assert ann.view()["scene"]["turn"] == "foes"


def test_a_shared_turn_ends_when_all_are_done(fight, ann, bo):
    ann.say_done()
    ann.say_done(done=False)
    bo.do("end")
    assert fight.game.turn == "allies"
    stamp = ann.view()["stamp"]
    for _ in range(2):
        ann.say_done(stamp=stamp)
    assert (fight.game.turn, fight.game.round) == ("foes", 1)
    assert not ann.view()["you"]["done"]
    assert refusal(ann.say_done) == "It is not your turn."


@pytest.mark.parametrize("mishap", ["give Moss passed_out", "give Moss dead", "dismiss Moss"])
def test_a_shared_turn_ends_when_the_last_who_was_awaited_drops_out(group, fight, ann, mishap):
    ann.say_done()
    group.designer.do(mishap)
    assert fight.game.turn == "foes"
    group.designer.do("undo")
    assert (fight.game.turn, ann.view()["you"]["done"]) == ("allies", False)


def test_the_designer_is_awaited_once_the_players_are_done(group, ann):
    def awaited():
        return [seat["name"] for seat in ann.view()["seats"] if seat["awaited"]]

    group.designer.do("start allies")
    assert awaited() == ["Ann"]
    ann.say_done()
    assert awaited() == ["Designer"]  # who plays Moss


def test_nobody_waits_for_a_player_who_is_down(group, fight, ann):
    group.designer.do("give Moss stable")
    ann.say_done()
    assert fight.game.turn == "foes"


def test_a_hero_without_a_player_is_the_designers_to_finish(group, ann):
    group.designer.do("start allies")
    ann.say_done()
    assert group.table.game.turn == "allies"
    group.designer.say_done()
    assert group.table.game.turn == "foes"


def test_removing_the_acting_creature_does_not_rewind_the_turn(group, fight, ann):
    group.designer.do("add Rat at H1", "end", "dismiss Rat")
    assert [ann.view()["scene"][key] for key in ("round", "turn")] == [1, "foes"]
    group.designer.do("end")
    assert [ann.view()["scene"][key] for key in ("round", "turn")] == [2, "allies"]


def test_three_of_a_foe_join_a_fight_without_upsetting_the_turn(group, fight, ann):
    ann.do("Pip defend")
    ann.say_done()
    group.designer.do("add Rat 3 at G2")
    view = ann.view()
    assert (len(view["creatures"]), view["scene"]["turn"], view["you"]["done"]) == (6, "allies", True)
    assert fight.game["Pip"].ap == 3


def test_an_undo_takes_back_only_its_own_seats_done(group, fight, ann, bo):
    ann.do("Pip lie")
    ann.say_done()
    bo.do("Moss move A4", "undo")
    assert ann.view()["you"]["done"]
    group.designer.do("undo")
    assert not ann.view()["you"]["done"]
