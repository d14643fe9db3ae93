"""Conditions, hunger, rests and growth (A39 to A52)."""

import pytest


def test_bleeding_out_checks_harder_each_turn_until_it_fails(duel):
    assert duel.do("damage Pip 99")["Pip"].ap == 2
    assert [duel.do("end rolls 7").check.dt, duel.do("end", "end rolls 7").check.dt] == [9, 10]
    assert duel.do("end", "end rolls 7")["Pip"].conditions == ["dead"]


def test_outside_a_fight_it_checks_every_rounds_worth_of_time(play):
    story = play(Pip="A1").do("damage Pip 20", "wait 5 seconds")
    assert story.check is None
    assert story.do("wait 13 seconds rolls 20 20 20").check.dt == 11


def test_helpers_add_a_skill_then_make_sure_then_stabilise(play):
    story = play(Pip="B2", Moe=dict(at="A1", head=6), Fen="B1", Ida="C1", Ode="A2", Rat="J9")
    story.do("start allies", "damage Pip 20", "Moe help Pip head", "Pip check arm")
    assert story.do("end rolls 1").check.total == 1 + 2 + 6
    check = story.do("end", "Moe help Pip arm", "Fen help Pip arm", "end").check
    assert (check.total, check.success) == (None, True)
    story.do("end", *[f"{name} help Pip arm" for name in ("Moe", "Fen", "Ida", "Ode")])
    assert (story["Pip"].conditions, story["Pip"].ap) == (["stable"], 0)
    assert story.do("damage Pip 1")["Pip"].conditions == ["bleeding_out"]


def test_even_damage_to_temporary_hp_kills_the_bleeding(play):
    assert play(Pip="A1").do("damage Pip 20", "temp Pip 9", "damage Pip 0", "damage Pip 1")["Pip"].conditions == [
        "dead"
    ]


@pytest.mark.parametrize("state", ["bleeding_out", "stable", "dead"])
def test_giving_a_state_of_0_hp_takes_all_hp_and_removing_it_leaves_1(play, state):
    story = play(Pip="A1")
    assert story.do(f"give Pip {state}")["Pip"].hp == 0
    assert (story.do(f"remove Pip {state}")["Pip"].hp, story["Pip"].conditions) == (1, [])
    assert story.do("wait 1 day")["Pip"].conditions == ["starving"]


@pytest.mark.parametrize(("weapon", "total"), [("Stick", 5), ("Peashooter", 20), ("Boot", None)])
def test_attacks_from_the_ground(armed, weapon, total):
    story = armed(Pip=dict(at="A1", weapons=[weapon]), Rat="C1" if weapon == "Peashooter" else "B1")
    assert story.do("Pip lie", "Pip attack Rat rolls 18 3").check.total == total


def test_the_frightened_take_no_step_closer_until_a_wall_hides_the_source(play):
    story = play('map = """\n.....\n...#.\n.....\n"""', Pip="B1", Rat="E1")
    story.refuses("give Pip frightened")
    assert "fears" in story.do("give Pip frightened from Rat").refuses("Pip move A1 via C1")
    assert story.do("Pip move B3")["Pip"].conditions == []


def test_paralysis_takes_more_ap_each_turn_and_lifts_before_they_are_refreshed(duel):
    assert duel.do("give Pip paralyzed")["Pip"].ap == 4
    assert [duel.do("end", "end")["Pip"].ap for _ in range(4)] == [3, 2, 1, 1]
    assert duel.do("Pip escape paralyzed rolls 12", "end")["Pip"].conditions == ["paralyzed"]
    assert (duel.do("end")["Pip"].conditions, duel["Pip"].ap) == ([], 4)


def test_the_passed_out_may_only_check_and_fall(duel):
    duel.do("give Pip passed_out", "Pip check head", "Pip fall 10")
    assert duel.refuses("Pip lie") == "Pip is Passed Out and can't act."
    assert (duel.do("heal Pip 1")["Pip"].conditions, duel["Pip"].ap) == ([], 0)


def test_hunger_grows_by_the_day(play):
    story = play(Pip="A1")
    assert story.do("wait 48 hours", "Pip check leg rolls 10 2").check.total == 11
    assert story.do("wait 1 second", "Pip check leg rolls 10 2").check.total == 3
    assert story.do("wait 2 days")["Pip"].conditions == ["starving", "bleeding_out"]
    assert "only eating" in story.refuses("remove Pip bleeding_out")
    assert story.do("rest rolls 7").check.dt == 9
    assert (story.do("Pip eat")["Pip"].conditions, story["Pip"].defense) == ([], 7)


def test_the_fed_are_hungry_a_day_after_the_wait_ends(play):
    story = play(Pip="A1").do("give Pip starving", "wait 400 days fed", "wait 86399 seconds")
    assert story["Pip"].conditions == []
    assert story.do("wait 1 second")["Pip"].conditions == ["starving"]


def test_a_spoiled_rest_in_extreme_terrain_heals_a_quarter(play):
    story = play(Pip=dict(at="A1", hp=40)).do("damage Pip 39", "give Pip unrested", "terrain extreme", "rest 6 hours")
    assert story["Pip"].hp == 1
    assert (story.do("rest")["Pip"].hp, story["Pip"].speed) == (11, 20)


def test_a_reroll_may_answer_the_check_that_killed(duel):
    duel.do("give Pip filled", "damage Pip 20", "end rolls 1")
    assert (duel["Pip"].conditions, duel.state.offers) == (["dead"], ["Pip reroll"])
    assert "bleeding_out" in duel.do("Pip reroll rolls 15")["Pip"].conditions
    assert (duel.state.turn, duel.state.offers) == ("foes", [])


def test_a_reroll_keeps_everybody_elses_dice(play):
    story = play('map = "^^."', Pip="A1", Moe="B1", Rat="C1").do("give Pip filled", "start allies rolls 1 4 2 3")
    story.do("Pip reroll rolls 20")
    assert (story["Pip"].hp, story["Moe"].hp) == (20, 17)
    assert "full rest" in story.do("give Pip filled", "Pip check arm rolls 1").refuses("Pip reroll")


def test_ten_tenths_make_a_point_which_brings_a_talent(armed):
    story = armed(Pip="A1").do(*["award Pip 0.1"] * 10)
    assert "talent of Leg" in story.refuses("Pip raise arm talent Swift")
    story.do("Pip raise leg talent Swift")
    assert (story["Pip"].points, story["Pip"].leg, story["Pip"].speed) == (0, 3, 45)


def test_a_swap_may_not_leave_the_armor_too_heavy(armed):
    story = armed(Pip=dict(at="A1", armor="Tin", talents=["Deft"])).do("award Pip 1")
    assert "needs Leg 6" in story.refuses("Pip raise head swap Deft for Sharp")
