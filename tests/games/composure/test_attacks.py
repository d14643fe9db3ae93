"""C1 to C3: the sheet, turns, checks, attacks and armor."""

import pytest


def test_hp_speed_and_dodge_follow_from_attributes_and_armor(duel):
    armor = {"head": {"threshold": 1, "dodge": -1}, "tail": {"dodge": -2}}
    pip = duel(pip=dict(body=2, agility=9, perception=3, armor=armor))["Pip"]
    assert (pip.max_hp, pip.speed, pip.dodge) == (14, 50, 11)


@pytest.mark.parametrize("score", [0, 11])
def test_an_attribute_is_from_1_to_10(scene_fault, score):
    assert "from 1 to 10" in scene_fault(system="composure", Pip=dict(at="A1", willpower=score))


def test_initiative_ties_go_to_agility_and_then_to_scene_order(play):
    story = play("", "composure", Pip="A1", Rat="B1", Bat=dict(at="C1", agility=6)).do("start rolls 10 10 9")
    assert story.table.game.order == ("Bat", "Pip", "Rat")


def test_the_dead_roll_no_initiative_and_take_no_turn(duel):
    story = duel(fight=False, Moe="C1").do("give Pip dead", "start rolls 5 6", "end", "end")
    assert (story.state.turn, story.state.round) == ("Moe", 2)


def test_actions_are_a_house_rule_and_0_outside_the_own_turn(duel):
    story = duel("house_rules = { actions = 2 }")
    assert (story["Pip"].actions, story["Rat"].actions) == (2, 0)
    assert story.do("Pip move A2", "end")["Pip"].actions == 0


def test_outside_a_fight_actions_are_free_but_speed_still_limits_a_move(duel):
    story = duel(fight=False).do(*["Pip attack Rat rolls 15 1"] * 4)
    assert (story["Rat"].hp, story.state.round) == (16, 0)
    assert "30 ft" in story.refuses("Pip move A8")


def test_bonuses_all_add_and_the_default_dt_is_13(duel):
    story = duel(pip=dict(agility=7, proficiencies={"stealth": 1}))
    story.do("Pip check agility stealth bonus 2 bonus 3 advantage rolls 2 5")
    assert (story.check.total, story.check.dt, story.check.success) == (13, 13, True)


def test_any_word_is_a_skill_unless_it_is_nearly_another(duel):
    story = duel()
    assert story.do("Pip check juggling rolls 9").check.total == 9
    assert "Did you mean agility?" in story.refuses("Pip check agilty")
    assert "not a skill" in story.refuses("Pip check body 15")


def test_a_tied_contest_goes_to_the_one_who_acts(duel):
    assert duel(rat=dict(body=7)).do("Pip check body vs Rat body rolls 10 12").check.success


def test_a_natural_20_hits_any_dodge_and_doubles_before_armor(duel):
    story = duel(rat=dict(agility=10, perception=10, armor={"torso": {"threshold": 3}}))
    assert story.odds("Pip attack Rat")["success"] == "1/20"
    assert story.do("Pip attack Rat rolls 20 4")["Rat"].hp == 15
    assert not story.do("Pip check body dt 21 rolls 20").check.success


def test_only_the_kept_die_is_natural(duel):
    assert duel().do("Pip attack Rat disadvantage rolls 20 15 4")["Rat"].hp == 16


def test_a_natural_1_is_nothing_special(duel):
    assert duel().do("Pip attack Rat bonus 11 rolls 1 2")["Rat"].hp == 18


def test_odds_of_an_attack_count_the_critical_hit(duel):
    odds = duel(rat=dict(armor={"torso": {"threshold": 5}})).odds("Pip attack Rat")
    assert odds["success"] == "9/20"
    assert odds["hp_lost"]["Rat"] == {"0": "9/10", "1": "3/40", "3": "1/120", "5": "1/120", "7": "1/120"}


def test_a_shot_needs_a_clear_line_but_cover_and_ground_make_no_checks(duel):
    story = duel('map = "..=.\\n^..."', dict(weapons=["Knife", "Bow"]), dict(at="D1"), Moe="B1")
    assert "Moe is in the line" in story.refuses("Pip attack Rat")
    assert story.do("place Moe D2", "Pip attack Rat rolls 12 8")["Rat"].hp == 12
    assert story.do("Pip move A2 rolls 1 4").check is None


def test_prone_slows_and_changes_no_roll(duel):
    story = duel().do("Pip lie")
    assert (story["Pip"].speed, story["Pip"].actions) == (5, 3)
    assert story.do("Pip attack Rat rolls 12 3")["Rat"].hp == 17
    assert story.do("Pip stand")["Pip"].actions == 1


def test_regions_are_the_usual_four_and_any_that_armor_names(duel):
    story = duel(rat=dict(armor={"torso": {"threshold": 9}, "Left Wing": {"threshold": 1}}))
    assert story.do("Pip attack Rat at legs rolls 15 4", 'Pip attack Rat at "left wing" rolls 15 4')["Rat"].hp == 13
    assert story["Pip"].actions == 1
    assert "not a region" in story.refuses("Pip attack Rat at tail")
    assert story.do("damage Rat 3")["Rat"].hp == 10


def test_force_ignores_turn_cost_and_range(duel):
    story = duel(rat=dict(at="T20")).do("force Rat attack Pip rolls 15 4")
    assert (story["Pip"].hp, story["Pip"].actions) == (16, 3)


def test_a_number_that_follows_from_others_cannot_be_set(duel):
    assert "follows from its fields" in duel().refuses("set Pip dodge 3")
