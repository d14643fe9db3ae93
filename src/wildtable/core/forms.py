"""The description of a form's fields, and how it follows from a msgspec shape.

Every form is described this way: homebrew, house rules, the character builder and a verb's slots. In the browser,
`web/static/js/forms/inputs.js` draws the input for a `FormField` and reads its value. To add a kind of input, add it
to `InputKind`, choose it in `_describe`, and draw it in that script.
"""

import re
import types
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Union

import msgspec
from msgspec import Meta, Struct

from wildtable.core.schema import FieldType, Shapes, field_type, fields_of, is_shape

InputKind = Literal[
    "text",
    "long_text",
    "dice",
    "number",
    "mixed",  # a value that may have one of several types, such as 3 or "50%"
    "checkbox",
    "choice",  # one of `choices`
    "creature",  # the name of a creature in the scene
    "square",  # the name of a square, which a tap on the map fills in
    "picture",  # the name of a picture in the campaign, which an upload fills in
    "rest",  # the rest of a command, as it is typed
    "group",  # a table that has `fields`
    "list",  # any number of `item`
    "map",  # any number of `item`, each under a `key` that the user makes up
]
Suggestions = Mapping[str, Sequence[str]]
"""The names to suggest in text inputs, by the kind of thing that they name: "weapon", "condition", "skill"."""

_LONG_TEXT = 500  # text that may have more characters than this gets a box of several lines
_ABBREVIATIONS = re.compile(r"\b(hp|ap|dt|xp)\b")


class FormField(Struct, kw_only=True, omit_defaults=True):
    """One input of a form, or a group, list or map of inputs."""

    kind: InputKind
    label: str
    name: str = ""  # its key in the group that holds it
    help: str = ""
    required: bool = False
    default: Any = None  # the value that holds if the field is left empty
    placeholder: str = ""  # what an empty input shows, if that is not the default
    choices: list[str | int] = []  # what may be chosen or, in a text input, what is suggested
    choice_labels: list[str] = []  # one for each choice, where the choices aren't shown as they are
    minimum: float | None = None
    maximum: float | None = None
    whole: bool = False  # whether a number must be a whole number
    numeric: bool = False  # whether a mixed value that is typed as digits is a number
    keypad: bool = False  # whether a phone shows its number keys for a text input
    min_length: int = 0  # in characters for text, and in items for a list or map
    max_length: int | None = None
    fields: "list[FormField]" = []
    item: "FormField | None" = None
    key: "FormField | None" = None


def suggests(kind: str) -> Meta:
    """Annotate a field whose text names a thing of this kind, such as "condition".

    Forms then suggest the names, and renaming an entry reaches the field.
    """
    return Meta(extra={"suggests": kind})


def form_fields(shapes: Shapes, suggestions: Suggestions | None = None) -> list[FormField]:
    """Describe a form that has the fields of all of `shapes`."""
    described, suggestions = [], suggestions or {}
    for name, declared in fields_of(shapes).items():
        suggested = suggestions.get(kind_named_by(name, declared.form, suggestions), ())
        field = _describe(name, declared.form, suggestions, suggested)
        field.required = declared.required
        if not declared.required:
            field.default = msgspec.to_builtins(declared.default())
        described.append(field)
    return described


def label_for(keyword: str) -> str:
    """Return a keyword as a form shows it.

    >>> label_for("damage_bonus"), label_for("max_hp")
    ('Damage bonus', 'Max HP')
    """
    words = _ABBREVIATIONS.sub(lambda found: found[0].upper(), keyword.replace("_", " "))
    return words[:1].upper() + words[1:]


def _describe(name: str, declared: FieldType, suggestions: Suggestions, suggested: Sequence[str] = ()) -> FormField:
    """Describe the input for one type. `suggested` is for this input, and `suggestions` for the groups inside it."""
    meta = declared.meta
    field = FormField(
        kind="mixed",
        name=name,
        label=label_for(name),
        help=meta.get("description", ""),
        minimum=meta.get("ge"),
        maximum=meta.get("le"),
        min_length=meta.get("min_length", 0),
        max_length=meta.get("max_length"),
    )
    if is_shape(declared.base):
        field.kind, field.fields = "group", form_fields([declared.base], suggestions)
    elif declared.origin in (list, tuple):
        field.kind, field.item = "list", _describe(name, field_type(declared.args[0]), suggestions, suggested)
        if declared.origin is tuple:
            field.min_length = field.max_length = len(declared.args)
    elif declared.origin is dict:
        field.kind = "map"
        field.key, field.item = (_describe(name, field_type(each), suggestions) for each in declared.args)
    elif declared.origin is Literal:
        field.kind, field.choices = "choice", list(declared.args)
        field.choice_labels = [label_for(str(choice)) for choice in declared.args]
    elif declared.origin in (Union, types.UnionType):
        field.numeric = any(field_type(each).base in (int, float) for each in declared.args)
    elif declared.base is bool:
        field.kind = "checkbox"
    elif declared.base in (int, float):
        field.kind, field.whole = "number", declared.base is int
    elif meta.get("is") == "dice":
        field.kind = "dice"
    elif declared.base is str and name == "picture":
        field.kind = "picture"
    elif declared.base is str:
        field.kind = "long_text" if meta.get("max_length", 0) > _LONG_TEXT else "text"
        field.choices = list(suggested)
    return field


def kind_named_by(name: str, declared: FieldType, kinds: Iterable[str]) -> str:
    """Return the kind of thing that a field names: the one that it declares, or else one that its name contains."""
    return str(declared.meta.get("suggests") or next((kind for kind in kinds if kind in name), ""))
