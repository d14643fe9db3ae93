"""The builder of a book that has none of its own, and the control that any field gets by default."""

# Not compiled: play never loads it.

from wildtable.core.building.builder import Builder
from wildtable.core.building.steps import Blank, Choices, Control, Fields, Form, Option, Step, toggled
from wildtable.core.building.typed_text import as_text, read_value, read_words
from wildtable.core.catalog import Book
from wildtable.core.forms import FormField
from wildtable.core.names import titled
from wildtable.core.schema import fields_of
from wildtable.core.setup import Setup

_WIDEST_STEPPER = 20  # a number with a wider range is typed
_TEXT_KINDS = ("text", "long_text", "dice")


class DefaultBuilder(Builder):
    """Offers every field of its book's creature shape in one step, with no starting budget."""

    def __init__(self, setup: Setup, book: Book, starting: bool) -> None:
        super().__init__(setup, book, starting)
        self.fields = list(fields_of([book.creature])) if book.creature else []

    def steps(self, fields: Fields) -> list[Step]:
        controls = [default_control(self, fields, name) for name in self.fields]
        return [Step(self.book.title, controls)] if controls else []


def builders(setup: Setup, starting: bool) -> list[Builder]:
    """Return a builder for each book in use, the game's first."""
    return [getattr(book.part("builder"), "BUILDER", DefaultBuilder)(setup, book, starting) for book in setup.books]


def default_control(builder: Builder, fields: Fields, name: str) -> Control:
    """Return the control that suits a creature's field: buttons where it has few values, and otherwise an input."""
    field, value = builder.form_fields[name], fields.get(name)
    label = name.upper() if len(name) == 2 else titled(name)
    item = field.item if field.kind == "list" else None
    if field.kind in _TEXT_KINDS and name in builder.book.content:
        return builder.one_of(label, fields, name, name)
    if item and item.kind in _TEXT_KINDS and name.removesuffix("s") in builder.book.content:
        return builder.some_of(label, fields, name, name.removesuffix("s"))
    if field.kind == "checkbox":
        options = [Option("No", {name: False}, not value), Option("Yes", {name: True}, bool(value))]
    elif field.kind == "choice":
        options = [Option(titled(str(choice)), {name: choice}, choice == value) for choice in field.choices]
    elif item and item.kind == "choice":
        held = value or []
        options = [Option(titled(str(each)), {name: toggled(held, each)}, each in held) for each in item.choices]
    elif value is not None and _suits_a_stepper(field):
        return builder.number(fields, name)
    else:
        return _typed_control(field, label, value)
    return Choices(label, options, field.help)


def _suits_a_stepper(field: FormField) -> bool:
    if not field.whole or field.minimum is None or field.maximum is None:
        return False
    return field.maximum - field.minimum <= _WIDEST_STEPPER


def _typed_control(field: FormField, label: str, value: object) -> Form:
    """Return a form with one input. A list or a table is typed in it as text."""
    if field.kind in _TEXT_KINDS:
        blank = Blank(label, str(value or ""), "long" if field.name == "about" else "text")
    else:
        blank = Blank(
            label, as_text(value) if value or value == 0 else "", "number" if field.kind == "number" else "text"
        )

    def read(text: str) -> Fields:
        if field.kind in _TEXT_KINDS:
            return {field.name: text or None}
        is_words = field.kind == "list" and field.item is not None and field.item.kind in _TEXT_KINDS
        return {field.name: read_words(text) if is_words else read_value(label, text)}

    return Form(label, [blank], read, about=field.help)
