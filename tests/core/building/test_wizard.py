"""The builder's promises, for every game and module, under random taps."""

import itertools
import tomllib
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct

from wildtable.core import catalog
from wildtable.core.building.steps import Form, options_of
from wildtable.core.building.wizard import CreatureWizard
from wildtable.core.creature import Sheet
from wildtable.core.rules import Rules
from wildtable.core.schema import Name
from wildtable.core.shapes import Definition
from wildtable.refusal import Refusal
from wildtable.store.characters import read_character, write_character
from wildtable.store.scene import build_scene
from wildtable.web.characters.sheet import html_document, printed_sheet

TABLES = list(itertools.product(["animalia", "composure", "prowess"], [[], ["anatomy", "gravity"]]))


def creature_wizard(system="animalia", modules=(), designer=False, **scene):
    setup = build_scene({"system": system, "modules": list(modules), **scene}).setup
    return CreatureWizard(setup, starting=not designer, designer=designer)


@pytest.mark.parametrize("designer", [False, True])
@pytest.mark.parametrize(("system", "modules"), TABLES)
@settings(max_examples=4)
@given(random=st.randoms(use_true_random=True))
def test_what_is_offered_is_legal_and_travels_and_the_rest_is_refused(system, modules, designer, random):
    wizard, draft = creature_wizard(system, modules, designer), {"name": "Pip", "player": True}
    for _ in range(40):
        control = random.choice(random.choice(wizard.steps(draft)).controls)
        if not options_of(control):
            continue
        option = random.choice(options_of(control))
        wizard.mark_refused(draft, [option])
        if option.why:
            with pytest.raises(Refusal):
                wizard.pick(draft, control.label, option.label)
        else:
            draft = wizard.pick(draft, control.label, option.label)
            assert all(purse.left >= 0 for purse in wizard.purses(draft))
    game = build_scene({"system": system, "modules": modules, "creature": [{"side": "a", "at": "A1", **draft}]})
    assert "<h1>Pip</h1>" in html_document([printed_sheet(game, game["Pip"])])
    assert read_character(tomllib.loads(write_character(game.setup, game["Pip"])), "f", game.setup) == (draft, {})


@pytest.mark.parametrize(("system", "modules"), TABLES)
def test_a_tap_can_mean_only_one_thing(system, modules):
    for designer in (False, True):
        controls = [each for step in creature_wizard(system, modules, designer).steps({}) for each in step.controls]
        taps = [(each.label, option.label) for each in controls for option in options_of(each)]
        taps += [(each.label, "") for each in controls if isinstance(each, Form)]
        assert len(taps) == len(set(taps))


def test_only_the_designer_sets_what_no_step_offers():
    assert creature_wizard().refusal({"hp": 999, "points": 9}) == "Only the Designer may set hp and points."
    wizard = creature_wizard(designer=True)
    draft = wizard.pick({}, "HP", texts=["999"])
    assert wizard.preview(draft)[1].hp == 999
    assert wizard.pick(draft, "HP", texts=[""]) == {}


def test_typed_values_are_read_as_a_files_are():
    wizard = creature_wizard(designer=True)
    assert wizard.pick({}, "Name", texts=["  Old   Tom "]) == {"name": "Old Tom"}
    for label, text, cause in [("HP", "lots", "not a number"), ("HP", "0", "from 1 to"), ("Name", 'A "B"', "quotes")]:
        with pytest.raises(Refusal, match=cause):
            wizard.pick({}, label, texts=[text])


def test_a_draft_that_a_new_house_rule_refuses_can_be_mended():
    wizard, draft = creature_wizard(house_rules={"starting_points": 1}), {"arm": 5}
    assert wizard.finish_refusal(draft) == "A new character has 1 skill point, and that takes 3."
    for _ in range(2):
        draft = wizard.pick(draft, "Arm", "Lower Arm")
    assert wizard.budget_refusal(draft) == ""


class Duellist(Struct, kw_only=True):
    grit: Annotated[int, Meta(ge=0, le=3)] = 1
    stance: Literal["high", "low"] = "high"
    blade: Name | None = None
    age: int


class Duel(Rules):
    def sheet(self, fields):
        if fields.get("stance") == "low" and fields.get("grit", 1) < 2:
            raise Refusal("A low stance takes grit.")
        return Sheet(fields, fields["age"], 30)


def test_a_book_without_a_builder_gets_one_from_its_schema(monkeypatch):
    book = catalog.Book("duel", "", "tomllib", Duel, creature=Duellist, content={"blade": Definition})
    monkeypatch.setitem(catalog._books, "duel", book)
    wizard = creature_wizard("duel", blade=[{"name": "Foil"}])
    assert wizard.finish_refusal({"name": "Ann"}) == "Fill in age."
    draft = wizard.pick({"name": "Ann"}, "Age", texts=["30"])
    with pytest.raises(Refusal, match="takes grit"):
        wizard.pick(draft, "Stance", "Low")
    for tap in [("Grit", "Raise Grit"), ("Stance", "Low"), ("Blade", "Foil")]:
        draft = wizard.pick(draft, *tap)
    assert wizard.finish(draft) == {"name": "Ann", "age": 30, "grit": 2, "stance": "low", "blade": "Foil"}


def test_a_number_may_be_typed_as_a_phones_keypad_gives_it():
    wizard = creature_wizard(designer=True)
    for text, height in [(".5", 0.5), ("3,5", 3.5), (" 4. ", 4), ("08", 8), ("2.25", 2.25)]:
        assert wizard.pick({}, "Height", texts=[text]) == {"height": height}
    assert wizard.pick({}, "HP", texts=["08"]) == {"hp": 8}
    with pytest.raises(Refusal, match="not a number"):
        wizard.pick({}, "Height", texts=["1,000"])  # one, or a thousand
