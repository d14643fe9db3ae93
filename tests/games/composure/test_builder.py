import pytest

from wildtable.core.building.wizard import CreatureWizard, GrowthWizard
from wildtable.refusal import Refusal

CONTENT = """
house_rules = { starting_xp = 20 }
perk = [{ name = "Sly", category = "mobility", cost = 4, needs = { lockpicking = 2 } }]
"""


@pytest.fixture
def wizard(play):
    return CreatureWizard(play(CONTENT, "composure").table.game.setup, starting=True, designer=False)


@pytest.mark.parametrize(
    ("draft", "tap", "why"),
    [
        ({"body": 8}, ("Body", "Raise Body"), "go up to 8"),
        ({"body": 8, "agility": 6}, ("Willpower", "Raise Willpower"), "has 4 points"),
        ({"proficiencies": {"lockpicking": 1}}, ("Perks", "Sly"), r"needs Lockpicking \+2"),
        ({"proficiencies": {"lockpicking": 3}}, ("Perks", "Sly"), "has 20 XP, and that takes 22"),
    ],
)
def test_it_says_why_a_choice_is_closed(wizard, draft, tap, why):
    with pytest.raises(Refusal, match=why):
        wizard.pick(draft, *tap)


def test_xp_that_is_not_spent_is_kept(wizard):
    draft = wizard.pick({"name": "Pip"}, "Another skill", texts=["Lockpicking"])
    draft = wizard.pick(wizard.pick(draft, "Lockpicking", "Raise Lockpicking"), "Perks", "Sly")
    finished = wizard.finish(draft)
    assert finished["xp"] == 20 - 3 - 6 - 4
    assert wizard.finish(finished) == finished
    assert "that takes 21" in wizard.finish_refusal(finished | {"xp": 8})


def test_a_new_character_wears_only_the_listed_armor(wizard):
    assert wizard.pick({}, "Torso", "Mail") == {"armor": {"torso": {"threshold": 3, "dodge": -1}}}
    assert "padded, mail or plate" in wizard.refusal({"armor": {"torso": {"threshold": 30, "dodge": 0}}})


def test_growing_trains_and_learns(play):
    story = play(CONTENT, "composure", Pip={"at": "A1", "xp": 10, "proficiencies": {"lockpicking": 1}})
    wizard = GrowthWizard(story.table.game, story.table.game["Pip"])
    with pytest.raises(Refusal, match="needs Lockpicking"):
        wizard.pick({}, "Learn", "Sly")
    for tap in [("Train", "Lockpicking +2, 6 XP"), ("Learn", "Sly")]:
        story.do(wizard.command(wizard.pick({}, *tap))[0])
    assert (story["Pip"].xp, story["Pip"].perks) == (0, ["Sly"])


def test_an_attribute_is_never_listed_as_a_proficiency(play):
    setup = play('weapon = [{ name = "Log", damage = "1d6", skill = "body" }]', "composure").table.game.setup
    steps = CreatureWizard(setup, starting=True, designer=False).steps({})
    assert [step.title for step in steps for each in step.controls if each.label == "Body"] == ["Attributes"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [("Medecine", "Did you mean medicine"), ("Stelth", "Did you mean stealth"), ("“Luck”", "quotes"), (" ", "a name")],
)
def test_no_xp_goes_on_a_mistyped_skill(wizard, play, typed, why):
    game = play(CONTENT, "composure", Pip={"at": "A1", "xp": 10}).table.game
    for each in (wizard, GrowthWizard(game, game["Pip"])):
        with pytest.raises(Refusal, match=why):
            each.pick({}, "Another skill", texts=[typed])


def test_a_skill_that_a_character_has_is_no_slip(play):
    game = play(CONTENT, "composure", Pip={"at": "A1", "xp": 10, "proficiencies": {"arcane": 1}}).table.game
    assert GrowthWizard(game, game["Pip"]).pick({}, "Another skill", texts=["Arcane"]) == {"train": "arcane"}
