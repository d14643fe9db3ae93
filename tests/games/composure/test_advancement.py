"""C11: XP, proficiencies and perks."""


def test_each_level_costs_three_times_itself(duel):
    story = duel().do("award Pip 20", "Pip train blades", "Pip train blades", "Pip train blades")
    assert (story["Pip"].proficiencies, story["Pip"].xp) == ({"blades": 3}, 2)
    assert "12 XP" in story.refuses("Pip train blades")
    assert story.do("Pip attack Rat rolls 9 1").check.total == 12


def test_xp_is_whole_and_buys_no_attribute(duel):
    story = duel().do("award Pip 99")
    story.refuses("award Pip 0.5")
    story.refuses("award Pip 0")
    assert "attribute" in story.refuses("Pip train body")


def test_a_perk_needs_its_proficiency_is_bought_once_and_takes_effect(duel):
    charge = """[[perk]]
    name = "Charge"
    category = "melee"
    cost = 7
    needs = { athletics = 1 }
    bonuses = [{ to = "damage", amount = 2, when = ["melee", "moved"] }]"""
    story = duel(charge).do("award Pip 20")
    assert "Athletics +1" in story.refuses("Pip learn Charge")
    story.do("Pip train athletics", "Pip learn charge")
    assert (story["Pip"].perks, story["Pip"].xp) == (["Charge"], 10)
    assert "already" in story.refuses("Pip learn Charge")
    assert story.do("Pip attack Rat rolls 15 1", "Pip move A2", "Pip attack Rat rolls 15 1")["Rat"].hp == 16


def test_a_perk_is_of_one_of_four_categories(scene_fault):
    assert "category" in scene_fault('perk = [{ name = "X", category = "social", cost = 1 }]', "composure")
