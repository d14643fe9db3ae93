import pytest

from wildtable.core.building.wizard import CreatureWizard
from wildtable.refusal import Refusal


@pytest.fixture
def setup(play):
    return play('modules = ["gravity"]').table.game.setup


def test_a_new_character_has_one_modest_fortitude_and_no_immunity(setup):
    wizard = CreatureWizard(setup, starting=True, designer=False)
    draft = wizard.pick({}, "New defense", texts=["fortitude", "hot", "50%"])
    assert draft == {"fortitude": {"hot": "50%"}}
    for texts, why in [
        (["fortitude", "cold", "1"], "has 1 fortitude"),
        (["fortitude", "hot", "9"], "at most 3"),
        (["immune", "hot", "1"], "Only the Designer"),
        (["vulnerable", "frightened", "50%"], "is a condition"),
    ]:
        with pytest.raises(Refusal, match=why):
            wizard.pick(draft, "New defense", texts=texts)
    flawed = wizard.pick(draft, "New defense", texts=["vulnerable", "sound", "2"])
    assert wizard.pick(flawed, "New defense", texts=["fortitude", "cold", "1"])["fortitude"] == {
        "hot": "50%",
        "cold": 1,
    }
    assert wizard.pick(draft, "It has", "Hot: fortitude 50%") == {}


def test_the_designer_sets_immunity_and_movement(setup):
    wizard = CreatureWizard(setup, starting=False, designer=True)
    draft = wizard.pick(wizard.pick({}, "Movement", texts=["12"]), "New defense", texts=["immune", "fear", ""])
    assert (draft["immune"], wizard.preview(draft)[1].sheet.speed) == (["fear"], 35)
