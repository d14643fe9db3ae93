"""How a form's fields follow from a shape."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wildtable.core.forms import form_fields, suggests
from wildtable.core.schema import Count, Dice, Keyword, Name, Text, means


class Sip(Struct, kw_only=True):
    gives: Annotated[Keyword, suggests("condition")] | None = None
    heals: Dice


class Potion(Struct, kw_only=True):
    name: Name
    about: Annotated[Text, means("Any condition may be named here.")] = ""
    max_hp: Annotated[int, Meta(ge=1, le=9), means("While it lasts.")] = 3
    weight: float = 0.5
    fizzy: bool = False
    taste: Literal["sweet", "very_sour"] = "sweet"
    coats_weapons: Annotated[list[Name], Meta(min_length=1, max_length=4)] = []
    spot: tuple[int, int] | None = None
    strength: dict[Keyword, Count | Literal["50%"]] = {}
    sip: Sip | None = None


NAMES = {"weapon": ["Pin"], "condition": ["dizzy"]}
FIELDS = {field.name: field for field in form_fields([Potion], NAMES)}


def test_each_type_gets_its_kind_of_input():
    kinds = ["text", "long_text", "number", "number", "checkbox", "choice", "list", "list", "map", "group"]
    assert [field.kind for field in FIELDS.values()] == kinds
    assert [name for name, field in FIELDS.items() if field.required] == ["name"]


def test_a_field_has_its_label_help_bounds_default_and_choices():
    hp, taste = FIELDS["max_hp"], FIELDS["taste"]
    assert (hp.label, hp.help, hp.minimum, hp.maximum, hp.default) == ("Max HP", "While it lasts.", 1, 9, 3)
    assert (hp.whole, FIELDS["weight"].whole) == (True, False)
    assert (taste.choices, taste.choice_labels) == (["sweet", "very_sour"], ["Sweet", "Very sour"])


def test_lists_maps_and_groups_describe_what_is_inside_them():
    assert [(FIELDS[name].min_length, FIELDS[name].max_length) for name in ("coats_weapons", "spot")] == [
        (1, 4),
        (2, 2),
    ]
    strength = FIELDS["strength"]
    assert (strength.key.kind, strength.item.kind, strength.item.numeric) == ("text", "mixed", True)
    assert [(field.kind, field.required) for field in FIELDS["sip"].fields] == [("text", False), ("dice", True)]


def test_names_are_suggested_by_a_fields_name_or_annotation_and_never_by_its_help():
    assert FIELDS["coats_weapons"].item.choices == ["Pin"]
    assert FIELDS["sip"].fields[0].choices == ["dizzy"]
    assert FIELDS["about"].choices == []
