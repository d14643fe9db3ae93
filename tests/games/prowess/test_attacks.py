"""P6 to P8: prowess dice, turns, attacks, parries and Dying."""

from fractions import Fraction
from itertools import product

import pytest

TALENTED = dict(dexterity=2, stamina=2, natural_talents=["swords", "evasion"])


def test_the_order_of_an_attacks_faces_and_its_check(duel):
    story = duel(pip=TALENTED, rat=TALENTED).do("Pip attack Rat prowess 2 rolls 7 4 6 5 17 3 8")
    assert (story.check.total, story.check.dt, story.check.success) == (21, 22, False)
    assert (story["Rat"].hp, story["Pip"].prowess_dice) == (14, 0)


def test_damage_adds_the_weapons_attribute_and_is_at_least_0(duel):
    story = duel(pip=dict(brawn=-3, dexterity=2, weapons=["Sword", "Bow"]), fight=False)
    assert story.do("Pip attack Rat rolls 20 1 2")["Rat"].hp == 20
    assert story.do("Pip attack Rat with Bow rolls 20 1 2")["Rat"].hp == 16


def test_the_odds_are_of_a_hit(duel):
    hits = sum(evasion < d20 + d6 for d20, d6, evasion in product(range(1, 21), range(1, 7), range(1, 21)))
    assert duel().odds("Pip attack Rat prowess 1")["success"] == str(Fraction(hits, 2400))


def test_odds_reach_the_largest_pools(duel):
    giant = dict(dexterity=6, stamina=6, level=20, natural_talents=["swords", "evasion"])
    story = duel(pip=giant, rat=giant)
    assert 0.9 < Fraction(story.odds("Pip attack Rat prowess 6 advantage")["success"]) < 1
    story.do("Pip attack Rat prowess 6 rolls 1 1 1 1 1 1 1 5 1 1 8")
    assert story.check.dt - story.check.total == 7
    assert story.odds("Rat parry 6")["success"] == "1/46656"
    assert story.do("end").odds("end")["hp_lost"] == {}


def test_a_parry_keeps_every_other_die_and_comes_once(duel):
    story = duel(rat=TALENTED).do("Pip attack Rat rolls 15 5 4 6")
    assert story.state.offers == ["Rat parry 1"]
    story.refuses("Rat parry 0")
    story.do("Rat parry 1 rolls 4 1 1")
    assert (story.check.total, story["Rat"].hp, story["Rat"].prowess_dice) == (14, 16, 1)
    story.refuses("Rat parry 1")
    assert story.do("undo", "Rat parry 2 rolls 4 1").check.success
    assert (story["Rat"].hp, story["Pip"].actions) == (22, 1)


def test_it_may_parry_the_hit_that_left_it_dying(duel):
    story = duel(rat=dict(hp=3)).do("Pip attack Rat rolls 10 9 8")
    assert story["Rat"].conditions == ["prone", "dying"]
    assert story.do("Rat parry 1 rolls 1")["Rat"].conditions == []


def test_the_dying_fail_evasion_without_a_roll_and_damage_changes_nothing(duel):
    story = duel().do("damage Rat 20", "temp Rat 5")
    assert story.odds("Pip attack Rat")["success"] == "1"
    story.do("Pip attack Rat rolls 2 8")
    assert (story.check.total, story.check.dt, story["Rat"].temp_hp, story["Rat"].turns_left) == (None, 2, 5, 3)
    story.refuses("Rat parry 1")


def test_the_dying_recover_no_dice_and_healing_resets_the_count(duel):
    story = duel().do("set Rat prowess_dice 0", "damage Rat 20", "end rolls 6", "end")
    assert (story["Rat"].prowess_dice, story["Rat"].turns_left) == (0, 2)
    assert story.do("heal Rat 1", "damage Rat 1")["Rat"].turns_left == 3


def test_dying_turns_is_a_house_rule_that_runs_outside_a_fight(duel):
    story = duel("house_rules = { dying_turns = 2 }", fight=False).do("damage Pip 20", "wait 11 seconds")
    assert "dying" in story["Pip"].conditions
    assert story.do("wait 1 second")["Pip"].conditions == ["dead"]


def test_all_dice_return_when_the_fight_is_finished(duel):
    assert duel().do("Pip attack Rat prowess 1", "finish")["Pip"].prowess_dice == 1


def test_standing_takes_the_move_and_lying_down_nothing(duel):
    story = duel().do("Pip lie", "Pip stand")
    assert "has used its move" in story.refuses("Pip move A2")
    assert story.do("Pip attack Rat rolls 1 20")["Pip"].actions == 0


def test_force_spends_no_attack_but_dice_are_still_dice(duel):
    story = duel().do("force Pip attack Rat prowess 1 rolls 1 1 20", "Pip attack Rat rolls 1 20")
    assert "0 prowess dice" in story.refuses("force Pip attack Rat prowess 1")


def test_temporary_hp_does_not_stack(duel):
    story = duel().do("temp Pip 5", "temp Pip 3")
    assert story["Pip"].temp_hp == 5
    assert story.do("temp Pip 3 replace")["Pip"].temp_hp == 3


@pytest.mark.parametrize(
    ("commands", "has_move", "has_attack"),
    [
        ([], True, True),
        (["Pip move A2"], False, True),
        (["Pip attack Rat rolls 1 20"], True, False),
        (["Pip attack Rat rolls 1 20", "Pip move A2"], False, False),
        (["Pip attack Rat rolls 1 20", "set Pip actions 1"], False, True),
        (["Pip attack Rat rolls 1 20", "set Pip actions 2", "Pip move A2"], False, True),
        (["Pip attack Rat rolls 1 20", "end", "end", "Pip move A2"], False, True),
        (["set Pip actions 0"], False, False),
    ],
)
def test_ap_counts_what_is_left_of_the_move_and_the_attack(duel, commands, has_move, has_attack):
    game = duel().do(*commands).table.game
    assert game.rules.pips(game, game["Pip"]) == [("move", has_move), ("attack", has_attack)]
    assert game["Pip"].ap == [has_move, has_attack].count(True)
