"""C9 and C10: spending Composure, and the breakdown."""


def test_a_bought_hit_takes_the_damage_faces_and_its_target_may_answer(duel):
    story = duel().do("Pip attack Rat rolls 3")
    assert story.state.offers == ["Pip compose"]
    assert story.odds("Pip compose")["hp_lost"]["Rat"] == {str(lost): "1/6" for lost in range(1, 7)}
    story.do("Pip compose rolls 5")
    assert (story.check.total, story.check.success, story["Rat"].hp, story["Pip"].actions) == (3, True, 15, 2)
    story.do("Rat compose")
    assert (story.check.success, story["Rat"].hp, story["Pip"].composure, story["Rat"].composure) == (False, 20, 4, 4)
    assert story.state.offers == []


def test_a_hit_turned_into_a_miss_is_final(duel):
    story = duel().do("Pip attack Rat rolls 15 4", "Rat compose")
    story.refuses("Pip compose")
    story.refuses("Rat compose")


def test_a_critical_hit_made_plain_keeps_its_dice_and_stays_a_hit(duel):
    story = duel(pip=dict(weapons=["Maul"]), rat=dict(agility=10, perception=10)).do("Pip attack Rat rolls 20 6 7")
    assert "critical" in story["Rat"].conditions
    story.do("Rat compose rolls 1 1")
    assert (story["Rat"].hp, story["Rat"].conditions, story.check.success) == (7, [], True)
    story.refuses("Rat compose")
    assert story.do("damage Rat 7")["Rat"].turns_left == 3


def test_refusals_and_odds_leave_the_offer_open_and_undo_brings_it_back(duel):
    story = duel().do("Pip attack Rat rolls 15 4")
    story.refuses("Rat move B2")
    story.odds("Pip attack Rat")
    assert story.do("Rat compose", "undo")["Rat"].hp == 16
    assert story.do("Pip move A2").state.offers == []
    assert story.do("undo", "Rat compose")["Rat"].hp == 20


def test_a_forced_attack_and_a_lost_contest_can_be_answered(duel):
    story = duel(rat=dict(at="T20")).do("force Rat attack Pip rolls 15 4", "Pip compose")
    assert story["Pip"].hp == 20
    assert story.do("Rat check body vs Pip body rolls 15 2", "Rat compose").check.success


def test_the_designers_damage_is_no_hit(duel):
    duel().do("damage Rat 4").refuses("Rat compose")


def test_nobody_at_0_hp_reacts(duel):
    story = duel().do("give Rat stable", "Pip attack Rat rolls 15 4")
    assert "no state to react" in story.refuses("Rat compose")


def test_surges_repeat_on_the_own_turn_only(duel):
    story = duel().do("Pip surge", "Pip surge")
    assert (story["Pip"].actions, story["Pip"].composure) == (7, 3)
    story.refuses("Rat surge")
    assert "stable" in story.do("give Pip stable").refuses("Pip surge")
    story.do("finish").refuses("Rat surge")


def test_the_critical_keep_the_actions_that_they_buy(duel):
    story = duel(pip=dict(willpower=2)).do("damage Pip 20", "Pip surge", "Pip surge")
    assert (story["Pip"].actions, story["Pip"].composure) == (3, 0)


def test_the_last_point_passes_the_roll_before_the_breakdown(duel):
    story = duel(pip=dict(willpower=1, focus=2)).do("Pip check willpower rolls 6", "Pip compose")
    assert (story.check.total, story.check.success, story["Pip"].focus) == (2, True, 0)
    assert story["Pip"].conditions == ["breakdown"]


def test_a_breakdown_fails_willpower_without_a_roll_and_takes_2_from_the_rest(duel):
    story = duel(pip=dict(weapons=["Wand"]), fight=False).do("set Pip composure 0", "Pip attack Rat rolls 20")
    assert (story.check.total, story["Rat"].hp) == (None, 20)
    assert story.odds("Pip check willpower dt 1")["success"] == "0"
    assert story.do("start rolls 11 10").state.turn == "Rat"


def test_the_designer_grants_composure_and_focus_within_their_rules(duel):
    story = duel(pip=dict(focus=3), fight=False).do("give Pip breakdown")
    assert "breakdown" in story.refuses("set Pip focus 1")
    assert "0 to 5" in story.refuses("set Pip composure 6")
    pip = story.do("set Pip composure 2", "rest", "set Pip willpower 9")["Pip"]
    assert (pip.composure, pip.focus, pip.conditions) == (2, 0, [])
    assert story.do("set Pip focus 4")["Pip"].focus == 4


def test_death_is_no_cure_for_a_breakdown(duel):
    assert duel().do("give Pip breakdown", "give Pip dead", "remove Pip dead")["Pip"].conditions == ["breakdown"]
