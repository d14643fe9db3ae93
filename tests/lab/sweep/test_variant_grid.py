import tomllib

import pytest

from wildtable.lab.sweep.variant_grid import VariantGrid
from wildtable.refusal import Refusal
from wildtable.store.scene import build_scene

SCENE = """
System = "animalia"
modules = ["gravity"]
[[Creature]]
Name = "Pip"
side = "allies"
at = "A1"
weapons = ["Cudgel"]
talents = "Light Feet"
[[Creature]]
name = "Dr. Rat"
side = "foes"
at = "C1"
like = "Rat Cutpurse"
[[Creature]]
name = "Toad"
side = "foes"
at = "C2"
like = "Toad Spearman"
"""


def grid(*varied, scene=SCENE):
    made = VariantGrid(tomllib.loads(scene), build_scene, varied, {})
    made.verify()
    return made


def games(*varied, **options):
    made = grid(*varied, **options)
    return [made.jobs(variant)[0].game() for variant in range(made.size)]


def test_cells_count_through_the_last_axis_first():
    found = [
        (game["Pip"].hp, game["Toad"].hp, game["Dr. Rat"].hp) for game in games("pip.HP=5..15 by 10", "foes.hp=1, 2")
    ]
    assert found == [(5, 1, 1), (5, 2, 2), (15, 1, 1), (15, 2, 2)]


def test_lists_are_replaced_or_added_to():
    weapons = [game["Pip"].sheet.fields["weapons"] for game in games("Pip.weapons=Sling+Rapier,none")]
    assert weapons == [["Sling", "Rapier"], []]
    talents = [game["Pip"].sheet.fields["talents"] for game in games("Pip.talents+=none,Riposte")]
    assert talents == [["Light Feet"], ["Light Feet", "Riposte"]]
    (game,) = games('Pip.talents=["Now, Go!"]', "“Dr. Rat”.talents+=Riposte")
    assert game["Pip"].sheet.fields["talents"] == ["Now, Go!"]
    assert game["Dr. Rat"].sheet.fields["talents"] == ["Gang Up", "Riposte"]


def test_none_takes_away_even_what_a_foe_brings():
    assert "armor" not in games("Toad.armour=none")[0]["Toad"].sheet.fields


def test_content_house_rules_and_a_modules_fields_vary():
    (game,) = games(
        "Toad.arm=4",
        "foe.Toad Spearman.hp=7",
        "weapon.cudgel.damage=2d4+1",
        "weapon.Cudgel.attacks.thump.range=15",
        "house_rules.defense_adds_leg=TRUE",
        "dangerous.damage=3",
        "Pip.vulnerable.hot=50%",
    )
    attack = game["Pip"].sheet.attacks[0]
    assert (game["Toad"].hp, attack.dice.text, attack.reach) == (7, "2d4+1", 15)
    assert game.setup.house["defense_adds_leg"] is True
    assert game.setup.data["tables"]["dangerous"]["damage"] == "3"
    assert game["Pip"].sheet.fields["vulnerable"] == {"hot": "50%"}
    assert games("Pip.hp=3")[0]["Pip"].sheet.attacks[0].reach == 5  # what ships is untouched


def test_a_field_inside_a_table_keeps_its_neighbours():
    scene = """system = "composure"
    creature = [{ name = "A", side = "a", at = "A1" }, { name = "B", side = "b", at = "B1", like = "Enforcer" }]"""
    armor = games("B.armor.torso.threshold=9", scene=scene)[0]["B"].sheet.fields["armor"]
    assert armor["torso"] == {"threshold": 9, "dodge": -1} and "head" in armor


def test_a_combination_that_the_rules_forbid_spoils_only_its_own_cell():
    made = grid("Pip.leg=2,3", "Pip.armor=Leather,Bark Plate")
    with pytest.raises(Refusal, match="needs Leg 3"):
        made.jobs(1)
    assert made.jobs(3)


@pytest.mark.parametrize(
    ("varied", "words"),
    [
        (["Pip.hp"], "--vary Pip.hp: Write PLACE=VALUES"),
        (["hp=3"], "doesn't say whose"),
        (["Pipp.hp=3"], "Did you mean Pip?"),
        (["Pip.lge=3"], "Did you mean leg?"),
        (["Pip.arm=7..9"], "--vary Pip.arm=7..9: arm: should be a whole number from 1 to 8, not 9."),
        (["Pip.hp=5..2"], "holds no number"),
        (["Pip.hp=1..5 by 0"], "holds no number"),
        (["Pip.hp=3,,4"], "A value is missing"),
        (["Pip.hp=[]"], "A value is missing"),
        (["Pip.hp=[3,"], "not a TOML array"),
        (["Pip.hp=3,3"], "given twice"),
        (["Pip.hp+=3"], "adds to a list"),
        (["Pip.hp.max=3"], "has no parts"),
        (["Pip.hp=3", "allies.hp=4"], "would replace whatever Pip.hp sets"),
        (["Pip.weapons=Sling,Rapeir"], "with Pip.weapons=Rapeir: scene: creature “Pip”: There is no weapon"),
        (["weapon.Slnig.hit=1"], "Did you mean Sling?"),
        (["weapon.Cudgel.attacks.tump.cost=1"], "Did you mean thump?"),
        (["weapon.Sling.damage=1d"], "can't be rolled"),
        (["house_rules.diagonal=equal"], "Did you mean diagonals?"),
        (["Pip.hp=1..999999999"], "limit of 10,000"),
        (["Pip.hp=1..200", "foes.hp=1..200"], "200 × 200 = 40,000 variants, and the limit is 10,000"),
    ],
)
def test_a_bad_axis_is_refused_with_its_place_and_cause(varied, words):
    with pytest.raises(Refusal) as refusal:
        grid(*varied)
    assert words in str(refusal.value)
