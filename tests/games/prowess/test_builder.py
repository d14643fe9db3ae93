import pytest

from wildtable.core.building.wizard import CreatureWizard
from wildtable.refusal import Refusal


@pytest.fixture
def wizard(play):
    setup = play("house_rules = { starting_proficiencies = 1 }", "prowess").table.game.setup
    return CreatureWizard(setup, starting=True, designer=False)


def test_six_points_buy_attributes_and_a_flaw_buys_more(wizard):
    draft = {"player": True, "brawn": 3, "stamina": 3}
    with pytest.raises(Refusal, match="add up to 7"):
        wizard.pick(draft, "Dexterity", "Raise Dexterity")
    draft = wizard.pick(draft, "Charisma", "Lower Charisma")
    with pytest.raises(Refusal, match="at most 3"):
        wizard.pick(draft, "Brawn", "Raise Brawn")
    assert wizard.pick(draft, "Dexterity", "Raise Dexterity")["dexterity"] == 1


def test_skills_and_talents_are_counted(wizard):
    draft = wizard.pick(wizard.pick({}, "Trained in", "Stealth"), "Natural talent", "Evasion")
    assert draft == {"proficiencies": {"stealth": 1}, "natural_talents": ["evasion"]}
    for control in ("Trained in", "Natural talent"):
        with pytest.raises(Refusal, match="that takes 2"):
            wizard.pick(draft, control, "Smell")


def test_a_player_starts_at_the_first_level(wizard):
    assert wizard.refusal({"level": 2}) == "Only the Designer may set level."
    assert "at most one level" in wizard.refusal({"proficiencies": {"stealth": 2}})


def test_unarmed_is_offered_though_no_weapon_uses_it(play):
    setup = play('modules = ["anatomy"]\nhide = ["weapon", "foe"]', "prowess").table.game.setup
    draft = CreatureWizard(setup, starting=True, designer=False).pick({}, "Trained in", "Unarmed")
    story = play('modules = ["anatomy"]', "prowess", Pip={"at": "A1", **draft}, Rat="B1")
    assert story.do("Pip strike Rat with arm1 rolls 10 1").check.dt == 12


def test_the_starting_budget_stops_at_three_for_a_foe_too(wizard):
    designers = CreatureWizard(wizard.setup, starting=True, designer=True)
    with pytest.raises(Refusal, match="go up to 3"):
        designers.pick({"brawn": 3}, "Brawn", "Raise Brawn")
    assert designers.pick({"brawn": 3, "level": 2}, "Brawn", "Raise Brawn")["brawn"] == 4


def test_a_skill_written_at_level_zero_costs_nothing(wizard):
    assert wizard.finish_refusal({"name": "Pip", "proficiencies": {"stealth": 1, "smell": 0, "sight": 0}}) == ""
