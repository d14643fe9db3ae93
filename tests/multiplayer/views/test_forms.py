"""The forms that verbs get: their labels and their choices."""

import pytest

from wildtable.multiplayer.views.forms import SlotToken, creature_forms, designer_forms


def slots_of(form):
    return [token for clause in form.clauses for token in clause.tokens if isinstance(token, SlotToken)]


def designer_form(story, verb):
    return next(form for form in designer_forms(story.table.game) if form.verb == verb)


@pytest.mark.parametrize("modules", [[], ["gravity"], ["anatomy"]])
@pytest.mark.parametrize("system", ["animalia", "composure", "prowess"])
def test_every_input_of_a_form_has_a_plain_name_of_its_own(play, system, modules):
    game = play(f"modules = {modules}", system, Pip="A1").table.game
    for forms in (designer_forms(game), creature_forms(game, game["Pip"], designer=True)):
        for form in forms:
            labels = [slot.label for slot in slots_of(form)]
            assert len(set(labels)) == len(labels), form.usage
            assert not {"", "Which", "Vs", "Field", "With", "From"} & set(labels), form.usage


def test_gravity_has_one_fall_form(play):
    game = play('modules = ["gravity"]', Pip="A1").table.game
    falls = [form for form in creature_forms(game, game["Pip"], designer=True) if form.verb == "fall"]
    assert [[slot.label for slot in slots_of(form)] for form in falls] == [["Height", "Unit"]]


def test_a_label_names_its_unit(play):
    assert [slot.label for slot in slots_of(designer_form(play(Pip="A1"), "rest"))] == ["How long (hours)"]


def test_set_offers_what_can_be_set(play):
    field = slots_of(designer_form(play(Pip="A1"), "set"))[1]
    assert (field.kind, field.choices[:2], field.choice_labels[:2]) == ("choice", ["hp", "max_hp"], ["HP", "Max HP"])


def test_remove_offers_only_the_conditions_that_each_creature_has(play):
    story = play(Pip="A1", Moe="A2", Rat="A3").do("give Pip tangled", "give Rat fallen")
    condition = slots_of(designer_form(story, "remove"))[1]
    assert condition.choices_by_creature == {"Pip": ["tangled"], "Moe": [], "Rat": ["fallen"]}
    assert condition.choices == ["tangled", "fallen"]
