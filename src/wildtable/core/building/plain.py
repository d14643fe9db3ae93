"""Controls drawn from a creature's schema alone: for a book with no builder, and for the Designer's own fields."""

# Not compiled: play never loads it.

import json
import re
import tomllib
from typing import Any, Literal

from wildtable.core.building.builder import Builder
from wildtable.core.building.steps import Blank, Choices, Control, Fields, Form, Option, Step, toggled
from wildtable.core.catalog import Book
from wildtable.core.names import keyword, titled
from wildtable.core.schema import field_type, fields_of
from wildtable.core.setup import Setup
from wildtable.refusal import Refusal

_MOST_TAPS = 20  # a wider range is typed
_KEYPAD = re.compile(r"\d{1,9}\.?|\d{0,9}(\.\d{1,9}|,\d\d?)")  # a comma before three digits may mark thousands


class PlainBuilder(Builder):
    """Offers every field of its book, with no budget but the sheet's own."""

    def __init__(self, setup: Setup, book: Book, starting: bool) -> None:
        super().__init__(setup, book, starting)
        self.fields = list(fields_of([book.creature])) if book.creature else []

    def steps(self, fields: Fields) -> list[Step]:
        controls = [control(self, fields, name) for name in self.fields]
        return [Step(self.book.title, controls)] if controls else []


def builders(setup: Setup, starting: bool) -> list[Builder]:
    """One for each book in use."""
    return [getattr(book.part("builder"), "BUILDER", PlainBuilder)(setup, book, starting) for book in setup.books]


def control(builder: Builder, fields: Fields, name: str) -> Control:
    """The handiest control for a field's type."""
    form, value, label = builder.schema[name].form, fields.get(name), name.upper() if len(name) == 2 else titled(name)
    about, item = form.meta.get("description", ""), field_type(form.args[0]) if form.origin is list else form
    kind = name.removesuffix("s") if form.origin is list else name
    if item.base is str and kind in builder.book.content:
        return (builder.some_of if form.origin is list else builder.one_of)(label, fields, name, kind)
    if form.base is bool:
        return Choices(label, [Option("No", {name: False}, not value), Option("Yes", {name: True}, bool(value))], about)
    if form.origin is Literal:
        return Choices(label, [Option(titled(str(word)), {name: word}, word == value) for word in form.args], about)
    if item.origin is Literal:
        held = value or []
        return Choices(label, [Option(titled(str(w)), {name: toggled(held, w)}, w in held) for w in item.args], about)
    if form.base is int and value is not None and form.meta.get("le", 1e9) - form.meta.get("ge", -1e9) <= _MOST_TAPS:
        return builder.number(fields, name)
    if form.base is str:
        long = form.meta.get("max_length", 0) > 1000 and name == "about"
        return Form(
            label,
            [Blank(label, value or "", "long" if long else "text")],
            lambda text: {name: text or None},
            about=about,
        )
    blank = Blank(
        label, _written(value) if value or value == 0 else "", "number" if form.base in (int, float) else "text"
    )
    words = form.origin is list and item.base is str
    return Form(label, [blank], lambda text: {name: _words(text) if words else typed(label, text)}, about=about)


def typed(label: str, text: str) -> Any:
    """A value as a scene file would write it or a phone's keypad gives it, or None for an empty blank."""
    if _KEYPAD.fullmatch(text.strip()):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else number
    try:
        return tomllib.loads(f"value = {text}")["value"] if text.strip() else None
    except (ValueError, RecursionError):
        raise Refusal(f"{label}: “{text[:60]}” is not a number, or a value as a scene file would write it.") from None


def new_word(text: str, noun: str, example: str) -> str:
    """A keyword that a player makes up, and that commands must then be able to spell."""
    word = keyword(text)
    if not word:
        raise Refusal(f"Give the {noun} a name, such as {example}.")
    if '"' in word:
        raise Refusal(f"A {noun}'s name has no double quotes, since it is typed in commands.")
    return word


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def _written(value: Any, outermost: bool = True) -> str:
    if isinstance(value, dict):
        pairs = [f"{_written(key, False)} = {_written(item, False)}" for key, item in value.items() if item is not None]
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        if outermost and all(isinstance(item, str) for item in value):
            return ", ".join(value)
        return f"[{', '.join(_written(item, False) for item in value)}]"
    return json.dumps(value, ensure_ascii=False)
