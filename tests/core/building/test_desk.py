"""The builder's promises, for every game and module, under random taps."""

import itertools
import tomllib
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct

from wildtable.core import catalog
from wildtable.core.building.steps import Form
from wildtable.core.building.wizard import Workshop, options_of
from wildtable.core.creature import Sheet
from wildtable.core.rules import Rules
from wildtable.core.schema import Name
from wildtable.core.shapes import Definition
from wildtable.refusal import Refusal
from wildtable.store.characters import read_character, write_character
from wildtable.store.scene import build_scene
from wildtable.web.characters.sheet import document, sheet_of

TABLES = list(itertools.product(["animalia", "composure", "prowess"], [[], ["anatomy", "gravity"]]))


def workshop(system="animalia", modules=(), designer=False, **scene):
    setup = build_scene({"system": system, "modules": list(modules), **scene}).setup
    return Workshop(setup, starting=not designer, designer=designer)


@pytest.mark.parametrize("designer", [False, True])
@pytest.mark.parametrize(("system", "modules"), TABLES)
@settings(max_examples=4)
@given(random=st.randoms(use_true_random=True))
def test_what_is_offered_is_legal_and_travels_and_the_rest_is_refused(system, modules, designer, random):
    desk, draft = workshop(system, modules, designer), {"name": "Pip", "player": True}
    for _ in range(40):
        control = random.choice(random.choice(desk.steps(draft)).controls)
        if not options_of(control):
            continue
        option = random.choice(options_of(control))
        desk.judge(draft, [option])
        if option.why:
            with pytest.raises(Refusal):
                desk.pick(draft, control.label, option.label)
        else:
            draft = desk.pick(draft, control.label, option.label)
            assert all(purse.left >= 0 for purse in desk.purses(draft))
    game = build_scene({"system": system, "modules": modules, "creature": [{"side": "a", "at": "A1", **draft}]})
    assert "<h1>Pip</h1>" in document([sheet_of(game, game["Pip"])])
    assert read_character(tomllib.loads(write_character(game.setup, game["Pip"])), "f", game.setup) == (draft, {})


@pytest.mark.parametrize(("system", "modules"), TABLES)
def test_a_tap_can_mean_only_one_thing(system, modules):
    for designer in (False, True):
        controls = [each for step in workshop(system, modules, designer).steps({}) for each in step.controls]
        taps = [(each.label, option.label) for each in controls for option in options_of(each)]
        taps += [(each.label, "") for each in controls if isinstance(each, Form)]
        assert len(taps) == len(set(taps))


def test_only_the_designer_sets_what_no_step_offers():
    assert workshop().refusal({"hp": 999, "points": 9}) == "Only the Designer may set hp and points."
    desk = workshop(designer=True)
    draft = desk.pick({}, "HP", texts=["999"])
    assert desk.model(draft)[1].hp == 999
    assert desk.pick(draft, "HP", texts=[""]) == {}


def test_typed_values_are_read_as_a_files_are():
    desk = workshop(designer=True)
    assert desk.pick({}, "Name", texts=["  Old   Tom "]) == {"name": "Old Tom"}
    for label, text, cause in [("HP", "lots", "not a number"), ("HP", "0", "from 1 to"), ("Name", 'A "B"', "quotes")]:
        with pytest.raises(Refusal, match=cause):
            desk.pick({}, label, texts=[text])


def test_a_draft_that_a_new_house_rule_refuses_can_be_mended():
    desk, draft = workshop(house_rules={"starting_points": 1}), {"arm": 5}
    assert desk.unready(draft) == "A new character has 1 skill point, and that takes 3."
    for _ in range(2):
        draft = desk.pick(draft, "Arm", "Lower Arm")
    assert desk.overspent(draft) == ""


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
    desk = workshop("duel", blade=[{"name": "Foil"}])
    assert desk.unready({"name": "Ann"}) == "Fill in age."
    draft = desk.pick({"name": "Ann"}, "Age", texts=["30"])
    with pytest.raises(Refusal, match="takes grit"):
        desk.pick(draft, "Stance", "Low")
    for tap in [("Grit", "Raise Grit"), ("Stance", "Low"), ("Blade", "Foil")]:
        draft = desk.pick(draft, *tap)
    assert desk.finish(draft) == {"name": "Ann", "age": 30, "grit": 2, "stance": "low", "blade": "Foil"}


def test_a_number_may_be_typed_as_a_phones_keypad_gives_it():
    desk = workshop(designer=True)
    for text, height in [(".5", 0.5), ("3,5", 3.5), (" 4. ", 4), ("08", 8), ("2.25", 2.25)]:
        assert desk.pick({}, "Height", texts=[text]) == {"height": height}
    assert desk.pick({}, "HP", texts=["08"]) == {"hp": 8}
    with pytest.raises(Refusal, match="not a number"):
        desk.pick({}, "Height", texts=["1,000"])  # one, or a thousand
