import pytest

from wildtable.core.building.wizard import CreatureWizard, GrowthWizard
from wildtable.refusal import Refusal

CONTENT = """
hide = ["talent"]
talent = [
  { name = "Keen", skill = "arm", level = 3, hit = 1 },
  { name = "Long Stride", skill = "leg", level = 1, speed = 5 },
  { name = "Quick Study", skill = "head", level = 1, any_weapon = true },
]
armor = [{ name = "Mail", level = 3 }]
shield = [{ name = "Lid", defense = 1 }]
subspecies = [{ name = "Wren", species = "Aves", hp = 14, icon = "🐦" }]
weapon = [
  { name = "Pike", damage = "1d10", hands = 2, attacks = [{ name = "jab", type = "hot", skill = "arm", level = 1 }] },
  { name = "Foil", damage = "1d6", attacks = [{ name = "cut", type = "slashing", skill = "arm", level = 4 }] },
  { name = "Maw", damage = "9d6", hands = 0, attacks = [{ name = "gulp", type = "hot", skill = "head", level = 1 }] },
]
"""


@pytest.fixture
def wizard(play):
    return CreatureWizard(play(CONTENT).table.game.setup, starting=True, designer=False)


@pytest.mark.parametrize(
    ("draft", "tap", "why"),
    [
        ({"arm": 5}, ("Arm", "Raise Arm"), "A new character's skills go up to 5."),
        ({"arm": 5, "leg": 4}, ("Head", "Raise Head"), "A new character has 5 skill points, and that takes 6."),
        ({}, ("Talents", "Keen"), "Keen needs Arm 3."),
        ({"arm": 3, "talents": ["Keen"]}, ("Arm", "Lower Arm"), "Keen needs Arm 3."),
        ({"arm": 3, "talents": ["Keen", "Long Stride"]}, ("Talents", "Quick Study"), "has 2 talents"),
        ({}, ("Weapons", "Foil"), "Foil needs Arm 4."),
        ({}, ("Weapons", "Maw"), "is not on offer"),
        ({}, ("Armor", "Mail"), "needs Leg 3"),
        ({"weapons": ["Pike"]}, ("Shield", "Lid"), "more than two hands"),
    ],
)
def test_it_says_why_a_choice_is_closed(wizard, draft, tap, why):
    with pytest.raises(Refusal, match=why):
        wizard.pick(draft, *tap)


def test_a_low_skill_pays_for_a_high_one(wizard):
    assert wizard.pick({"arm": 5, "leg": 4, "head": 1}, "Leg", "Raise Leg")["leg"] == 5


def test_a_talent_that_waives_levels_opens_every_weapon(wizard):
    assert wizard.pick({"talents": ["Quick Study"]}, "Weapons", "Foil")["weapons"] == ["Foil"]


def test_a_second_of_one_weapon_can_be_taken_held_and_given_back(wizard):
    one = {"arm": 4, "weapons": ["Foil"]}
    both = wizard.pick(wizard.pick(one, "Two of a kind", "A second Foil"), "In hand", "A second Foil")
    assert (both["weapons"], both["wielding"]) == (["Foil", "Foil"], ["Foil", "Foil"])
    assert wizard.pick(both, "Two of a kind", "A second Foil") == one | {"wielding": ["Foil"]}
    assert wizard.pick(both, "Weapons", "Foil") == {"arm": 4}


def test_a_subspecies_is_needed_and_brings_its_numbers_and_icon(wizard):
    assert wizard.finish_refusal({"name": "Pip"}) == "Choose a subspecies."
    draft = wizard.pick({"name": "Pip"}, "Subspecies", "Wren")
    assert (wizard.finish_refusal(draft), wizard.preview(draft)[1].hp, draft["icon"]) == ("", 14, "🐦")
    assert wizard.pick({"icon": "P"}, "Subspecies", "Wren")["icon"] == "P"


def test_a_natural_weapon_cannot_be_slipped_in(wizard):
    assert "comes only with a subspecies" in wizard.finish_refusal(
        {"name": "Pip", "subspecies": "Wren", "weapons": ["Maw"]}
    )


def test_growing_puts_together_the_raise_command(play):
    story = play(CONTENT, Pip={"at": "A1", "talents": ["Long Stride"]})
    wizard = GrowthWizard(story.table.game, story.table.game["Pip"])
    with pytest.raises(Refusal, match="takes a whole point"):
        wizard.pick({}, "Raise a skill", "Arm 2 → 3")
    story.do("award Pip 1")
    plan = wizard.pick({}, "Raise a skill", "Arm 2 → 3")
    assert wizard.command(wizard.pick(plan, "Learn", "Keen"))[0] == "Pip raise arm talent Keen"
    plan = wizard.pick(wizard.pick(plan, "Talent", "Swap Long Stride"), "Learn", "Quick Study")
    story.do(wizard.command(plan)[0])
    assert (story["Pip"].arm, story["Pip"].talents) == (3, ["Quick Study"])


def test_choosing_one_weapon_leaves_another_in_hand(wizard):
    draft = {"arm": 4, "weapons": ["Pike", "Foil"], "wielding": ["Foil"], "shield": "Lid"}
    editor = CreatureWizard(wizard.setup, starting=False, designer=True)
    assert editor.pick(draft, "Weapons", "Maw") == draft | {"weapons": ["Pike", "Foil", "Maw"]}
    assert editor.pick({"wielding": []}, "Weapons", "Foil") == {"wielding": [], "weapons": ["Foil"]}


def test_giving_up_the_weapon_in_hand_takes_up_the_first(wizard):
    draft = wizard.pick({"arm": 4, "weapons": ["Pike", "Foil"], "wielding": ["Foil"]}, "Weapons", "Foil")
    assert wizard.preview(draft)[1].sheet.wielding == ["Pike"]
