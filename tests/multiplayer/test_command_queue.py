"""What becomes of held commands when they are called off, or the table changes under them."""

import pytest
from rooms import refusal


def test_a_held_command_that_no_longer_makes_sense_is_dropped_with_a_word(group, ann):
    group.designer.do("set Rat hp 1", "set Rat dies_at_zero true", "set Pip arm 8", "start allies", "end")
    group.designer.do("Rat attack Pip rolls 15 2", "Rat defend")
    group.designer.do("Pip retaliate rolls 20 4")
    assert group.designer.view()["you"]["notice"]["text"].startswith("“Rat defend” didn't happen.")


def test_a_kill_just_after_a_held_command_runs_does_not_run_it_again(group, thrower):
    thrower.do("Pip check arm")
    secrets = group.table.campaign.secrets
    waiting = secrets["queue"]
    thrower.throw(15)
    secrets["queue"] = waiting
    group.restart()
    assert thrower.view()["dice"] is None


def test_the_designer_calls_off_one_command_and_its_sender_is_told(group, thrower):
    bo = group.player("Bo", "Moss")
    thrower.do("Pip attack Rat")
    bo.do("Moss move A4")
    group.designer.cancel(command="Moss move A4")
    assert thrower.view()["dice"]["command"] == "Pip attack Rat"
    assert [held["by"] for held in bo.view()["waiting"]] == ["Ann"]
    assert bo.view()["you"]["notice"]["text"] == "“Moss move A4” didn't happen. The Designer called it off."


def test_a_player_cannot_call_off_an_attack_after_its_hit_roll(thrower):
    thrower.do("Pip attack Rat")
    thrower.throw(15)
    assert "only the Designer" in refusal(thrower.cancel)


def test_what_was_meant_for_one_scene_does_not_happen_in_the_next(group, thrower):
    scenes, stamp = group.table.scenes, thrower.view()["stamp"]
    thrower.do("Pip check arm")
    scenes.open(scenes.add(scenes.game(0), "Next"))
    group.room.settle()
    assert thrower.view()["dice"] is None
    assert "Have another look" in thrower.refused("Pip move A1", stamp=stamp)


def test_a_pause_frees_the_designer_from_a_players_dice_and_keeps_them(group, thrower):
    thrower.do("Pip attack Rat")
    thrower.throw(20)
    group.room.set_switches(paused=True)
    assert not group.designer.do("damage Moss 1").waiting
    assert "paused" in refusal(thrower.cancel)
    group.room.set_switches(paused=False)
    assert thrower.throw(3) == "1d4"
    assert group.table.game["Rat"].hp < 20


def test_dice_wanted_on_both_sides_of_a_pause_are_taken_in_turn(group, thrower):
    designer = group.designer
    designer.set_preferences(real_dice=True)
    thrower.do("Pip check arm")
    group.room.set_switches(paused=True)
    designer.do("Rat check arm")
    group.room.set_switches(paused=False)
    designer.throw(7)
    thrower.throw(15)
    assert [entry.dice[0][-1] for entry in group.table.history()[-2:]] == [15, 7]


def test_the_designer_is_told_what_a_removed_seat_had_under_way(group, thrower):
    thrower.do("Pip attack Rat")
    group.room.remove_seat(thrower.seat)
    view = group.designer.view()
    assert (view["waiting"], view["you"]["notice"]["text"]) == (
        [],
        "“Pip attack Rat” didn't happen. Its seat has left the table.",
    )


def test_a_player_cannot_undo_their_way_out_of_a_roll(group, thrower):
    thrower.do("Pip move B1", "Pip attack Rat")
    thrower.throw(15)
    assert "Dice are being thrown" in thrower.refused("undo")
    group.designer.do("undo")
    assert thrower.view()["you"]["notice"]["text"].startswith("“Pip attack Rat” didn't happen.")


@pytest.mark.parametrize("secret", ["place Lurker H1", "Lurker check arm"])
def test_players_notice_nothing_when_a_secret_is_undone(group, ann, secret):
    designer = group.designer
    group.player("Bo", "Moss")
    designer.do("add Rat at H4 hidden", 'set "Rat 2" name Lurker', "start allies", "force Rat attack Pip rolls 15 2")
    ann.pass_offers()
    ann.say_done()
    designer.do(secret)
    before = ann.view()
    for step in ("undo", "redo"):
        designer.do(step)
        assert ann.view() == before


def test_undoing_a_secret_keeps_the_dice_that_a_player_has_thrown(group, thrower):
    thrower.do("Pip attack Rat")
    thrower.throw(20)
    group.designer.roll(dice="1d6", secret=True)
    group.designer.do("undo")
    assert thrower.throw(3) == "1d4"
