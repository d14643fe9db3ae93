"""P1 to P5: attributes, skills, Natural Talent and resistances."""

import pytest


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        (dict(brawn=7), "from -3 to 6"),
        (dict(brawn=-4), "from -3 to 6"),
        (dict(player=True, brawn=4), "at most 3"),
        (dict(player=True, brawn=3, stamina=3, charisma=1), "add up to 7"),
        (dict(proficiencies={"stealth": 6}), "table ends at 5"),
        (dict(proficiencies={"stelth": 1}), "Did you mean stealth?"),
        (dict(natural_talents=["brawn"]), "is an attribute"),
    ],
)
def test_an_illegal_sheet_is_refused(scene_fault, fields, fault):
    assert fault in scene_fault(system="prowess", Pip={"at": "A1", **fields})


def test_points_may_be_left_unspent_and_bind_only_at_level_1(duel):
    story = duel(pip=dict(player=True, brawn=1))
    story.refuses("set Pip brawn 4")
    assert story.do("set Pip level 2", "set Pip brawn 6", "set Pip stamina 6")["Pip"].strength == 6


def test_halves_round_toward_minus_infinity(duel):
    pip = duel(pip=dict(brawn=-3, dexterity=-1, charisma=-1), fight=False)["Pip"]
    assert (pip.speed, pip.evasion, pip.initiative, pip.strength, pip.resolve, pip.prowess) == (20, -1, -1, -2, -1, 1)


@pytest.mark.parametrize(
    ("named", "bonus"),
    [
        ("brawn", 3),
        ("strength", 1 + 4),
        ("bows", 3 + 2),
        ("dexterity bows", 1 + 2),
        ("Sleight-of-Hand", 1),
        ("kites", 5),
    ],
)
def test_what_a_check_adds(duel, named, bonus):
    story = duel(pip=dict(brawn=3, dexterity=1, proficiencies={"strength": 2, "bows": 1, "kites": 1}))
    assert story.do(f"Pip check {named} rolls 10").check.total == 10 + bonus


def test_a_check_is_of_one_known_skill(duel):
    story = duel()
    assert "not a skill" in story.refuses("Pip check juggling")
    assert "together" in story.refuses("Pip check stealth athletics")


def test_the_tables_are_house_rules(duel):
    rules = 'house_rules = { proficiency = [0, 3], natural_talent = ["1d2", "2d12"] }'
    story = duel(rules, dict(level=30, proficiencies={"sight": 1}, natural_talents=["sight"]))
    assert story.do("Pip check sight rolls 1 12 11").check.total == 27


def test_the_talent_die_follows_both_d20s_and_counts_in_the_odds(duel):
    story = duel(pip=dict(natural_talents=["resolve"]))
    assert story.do("Pip check resolve advantage rolls 5 9 4").check.total == 13
    assert story.odds("Pip check resolve dt 23")["success"] == "3/80"


def test_odds_of_the_four_bands(duel):
    odds = duel().odds("Rat resist evasion dt 11 for 5 hot bonus 1")
    assert odds["success"] == "11/20"
    assert odds["hp_lost"]["Rat"] == {"0": "1/20", "2": "1/2", "5": "9/20"}
    assert duel().odds("Rat resist evasion dt 13 for 5")["hp_lost"]["Rat"] == {"2": "2/5", "5": "9/20", "10": "3/20"}


def test_passing_by_10_rolls_no_damage_and_any_pass_avoids_the_condition(duel):
    story = duel().do("Rat resist strength dt 5 for 1d4 gives prone rolls 15 99")
    assert story.do("Rat resist strength dt 5 for 1d4 gives prone rolls 5 3")["Rat"].hp == 19
    assert story["Rat"].conditions == []
    assert "not a resistance" in story.refuses("Rat resist stealth dt 5 for 1")
