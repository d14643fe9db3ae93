import pytest

from wildtable.core.building.wizard import CreatureWizard
from wildtable.modules.anatomy.body import body_of
from wildtable.refusal import Refusal


@pytest.fixture
def wizard(play):
    return CreatureWizard(play('modules = ["anatomy"]').table.game.setup, starting=True, designer=False)


def test_every_shipped_body_is_a_starting_point(wizard):
    assert wizard.setup.entries("body")
    for entry in wizard.setup.entries("body"):
        copied = body_of(wizard.preview(wizard.pick({}, "Start from", entry["name"]))[1])
        named = body_of(wizard.preview({"anatomy": {"like": entry["name"]}})[1])
        assert (list(copied.parts), copied.size, copied.torso) == (
            list(named.parts),
            named.size,
            named.torso,
        )


def test_a_body_that_is_like_another_can_lose_its_parts(wizard):
    draft = wizard.pick({"anatomy": {"like": "Horse", "legs": 6, "might": 5}}, "Its parts", "Tail")
    edited = body_of(wizard.preview(draft)[1])
    assert ("tail" in edited.parts, len(edited.legs), edited.torso) == (False, 6, "long")


def test_a_part_keeps_what_it_grows_on(wizard):
    draft = wizard.pick({}, "New part", texts=["Claw", "distal", "arm2", "slashing", "none"])
    assert body_of(wizard.preview(draft)[1]).parts["claw"].traits == ["slashing"]
    with pytest.raises(Refusal, match="claw is on “arm2”"):
        wizard.pick(draft, "Arms", "Lower Arms")


@pytest.mark.parametrize(
    ("anatomy", "tap", "why"),
    [
        ({"athletics_tier": 2}, ("Tools Tier", "Raise Tools Tier"), "has 2 tiers"),
        ({"might": 5}, ("Might", "Raise Might"), "goes up to 5"),
        ({}, ("Size", "Huge"), "at most large"),
        ({"legs": 14}, ("Arms", "Raise Arms"), "at most 16"),
    ],
)
def test_a_new_character_has_limits(wizard, anatomy, tap, why):
    with pytest.raises(Refusal, match=why):
        wizard.pick({"anatomy": anatomy}, *tap)


@pytest.mark.parametrize(("name", "why"), [(" ", "Give the part a name"), ("5” claw", "no double quotes")])
def test_a_part_needs_a_name_that_a_strike_can_spell(wizard, name, why):
    with pytest.raises(Refusal, match=why):
        wizard.pick({}, "New part", texts=[name, "limb", "torso", "none", "none"])
