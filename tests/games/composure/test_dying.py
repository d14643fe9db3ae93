"""C4 to C8: temporary HP, Critical Condition and being stable."""


def test_temporary_hp_stacks_to_half_and_any_grant_restarts_its_minute(duel):
    story = duel(pip=dict(hp=21), fight=False).do("temp Pip 7", "temp Pip 7", "wait 50 seconds", "temp Pip 1")
    assert story.do("wait 59 seconds")["Pip"].temp_hp == 10
    assert story.do("wait 1 second")["Pip"].temp_hp == 0


def test_temporary_hp_lasts_ten_rounds_of_a_fight(duel):
    story = duel().do("temp Pip 4", *["end"] * 19)
    assert story["Pip"].temp_hp == 4
    assert story.do("end")["Pip"].temp_hp == 0


def test_the_turn_in_which_it_falls_counts_and_leaves_one_action(duel):
    story = duel().do("damage Pip 50")
    assert (story["Pip"].hp, story["Pip"].actions, story["Pip"].turns_left) == (0, 1, 3)
    assert story.do("end")["Pip"].turns_left == 2
    assert story.state.winner == "foes"


def test_outside_a_fight_each_round_of_waiting_is_a_turn(duel):
    story = duel(fight=False).do("damage Pip 20", "wait 4 seconds", "wait 13 seconds")
    assert story["Pip"].turns_left == 1
    assert story.odds("wait 1 second")["killed"] == {"Pip": "1"}
    assert story.do("rest")["Pip"].conditions == ["dead"]
    assert story["Pip"].turns_left is None
    assert "dead" in story.refuses("heal Pip 5")


def test_healing_leaves_it_prone_and_only_full_hp_resets_the_limit(duel):
    story = duel(fight=False).do("damage Pip 20", "heal Pip 19")
    assert story["Pip"].conditions == ["prone"]
    assert story.do("damage Pip 19")["Pip"].turns_left == 2
    assert story.do("give Pip stable", "rest")["Pip"].hp == 20
    assert story.do("damage Pip 20")["Pip"].turns_left == 3


def test_giving_critical_again_restarts_the_count_without_shortening_it(duel):
    story = duel().do("give Pip critical", "end", "give Pip critical")
    assert story["Pip"].turns_left == 3
    assert story.do("remove Pip critical")["Pip"].hp == 1


def test_stabilising_adds_medicine_and_no_attribute_and_keeps_the_kit(duel):
    story = duel(pip=dict(first_aid_kit=True, perception=9, proficiencies={"medicine": 2}), fight=False, Moe="A2")
    assert "not Critical" in story.refuses("Pip stabilise Moe")
    story.do("damage Moe 20", "Pip stabilise Moe rolls 7")
    assert (story.check.total, story.check.dt) == (9, 10)
    assert story.odds("Pip stabilise Moe")["success"] == "13/20"
    assert "somebody else" in story.refuses("Moe stabilise Moe")
    assert story.do("Pip stabilise Moe rolls 8")["Moe"].conditions == ["prone", "stable"]


def test_at_0_hp_initiative_takes_the_penalty(duel):
    assert duel(fight=False).do("give Pip stable", "start rolls 14 10").state.turn == "Rat"


def test_yelling_costs_only_the_critical_an_action(duel):
    story = duel().do("Rat yell", "give Pip stable", "Pip yell Help")
    assert story["Pip"].actions == 1
    assert story.do("damage Pip 1", "Pip yell")["Pip"].actions == 0


def test_damage_that_armor_stops_leaves_the_stable_stable(duel):
    story = duel(rat=dict(armor={"torso": {"threshold": 6}})).do("give Rat stable", "Pip attack Rat rolls 15 6")
    assert "stable" in story["Rat"].conditions


def test_temporary_hp_lets_it_act_normally_at_0_hp(duel):
    story = duel().do("give Rat stable", "temp Rat 3", "end")
    assert (story["Rat"].conditions, story["Rat"].actions) == (["prone"], 3)
    assert story.do("Rat check body rolls 5").state.offers == ["Rat compose"]
    assert story.do("damage Rat 3")["Rat"].turns_left == 3


def test_expiry_makes_it_stable_only_at_0_hp(duel):
    story = duel(fight=False).do("damage Pip 20", "damage Rat 20", "temp Pip 2", "temp Rat 2", "heal Rat 1")
    story.do("wait 1 minute")
    assert (story["Pip"].conditions, story["Rat"].conditions) == (["prone", "stable"], ["prone"])


def test_set_temporary_hp_keeps_to_the_same_rules(duel):
    story = duel(fight=False).do("damage Pip 20", "set Pip temp_hp 4")
    assert story["Pip"].conditions == ["prone"]
    assert "0 to 10" in story.refuses("set Pip temp_hp 11")
    assert "stable" in story.do("set Pip temp_hp 0")["Pip"].conditions
