"""The steps of a character builder, and their controls. The page draws them without knowing what they mean."""

# Not compiled: play never loads it.

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from wildtable.core.forms import FormField
from wildtable.core.names import titled
from wildtable.core.plain_data import Fields as Fields  # books import it from here, with the controls

T = TypeVar("T")


@dataclass
class Option:
    """A button that changes the draft. Each of `changes` replaces a field, and a value of None removes it."""

    label: str
    changes: Fields
    chosen: bool = False
    detail: str = ""  # its numbers, such as a weapon's damage
    about: str = ""
    group: str = ""  # the heading that it is shown under
    icon: str = ""
    # The wizard fills these in by trying the changes:
    why: str = ""  # the sentence that refuses it, if it is refused
    over_budget: bool = False  # whether the starting budget is the only reason for that


@dataclass
class Choices:
    """A set of options under one heading."""

    label: str
    options: Sequence[Option]
    about: str = ""


@dataclass
class Stepper:
    """A number with buttons to lower and raise it. At the end of its range, that button's option is None."""

    label: str
    value: object
    less: Option | None
    more: Option | None
    about: str = ""


@dataclass
class Blank:
    """One input of a `Form`. Whatever its kind, its value is text."""

    label: str
    value: str = ""
    kind: Literal["text", "long", "number", "list"] = "text"
    words: Sequence[str] = ()  # a list's choices, or suggestions for text

    @property
    def field(self) -> FormField:
        """The description from which the page draws its input."""
        if self.kind == "list":
            first = self.words[0] if self.words else ""
            return FormField(kind="choice", label=self.label, choices=list(self.words), default=first)
        if self.kind == "long":
            return FormField(kind="long_text", label=self.label)
        return FormField(kind="text", label=self.label, choices=list(self.words), keypad=self.kind == "number")


@dataclass
class Form:
    """Inputs to fill in. `read` takes the text of each, and returns the changes to the draft or raises `Refusal`."""

    label: str
    blanks: Sequence[Blank]
    read: Callable[..., Fields]
    button: str = ""  # without one, the form is read as it is typed
    about: str = ""


Control = Choices | Stepper | Form


@dataclass
class BudgetPart:
    """One part of a new character's starting budget, such as its skill points."""

    noun: str  # singular
    spent: int
    allowed: int
    plural: str = ""

    def words(self, number: int) -> str:
        """Return a number with this part's noun, such as "2 skill points"."""
        return f"{number} {self.noun if number == 1 else self.plural or self.noun + 's'}"

    @property
    def left(self) -> int:
        return self.allowed - self.spent

    @property
    def refusal(self) -> str:
        """The sentence that says that too much is spent, or "" if it isn't."""
        return f"A new character has {self.words(self.allowed)}, and that takes {self.spent}." if self.left < 0 else ""


@dataclass
class Step:
    """One tab of the builder."""

    title: str
    controls: Sequence[Control]
    about: str = ""
    purses: Sequence[BudgetPart] = ()  # the parts of the budget that its controls spend
    missing: str = ""  # a sentence that says what a new character must still choose here


def options_of(control: Control) -> list[Option]:
    """Return a control's options. A `Form` has none."""
    if isinstance(control, Stepper):
        return [option for option in (control.less, control.more) if option]
    return list(control.options) if isinstance(control, Choices) else []


def toggled(items: Sequence[T], item: T) -> list[T]:
    """Return the items with `item` added if it was absent, or removed if it was there."""
    return [each for each in items if each != item] if item in items else [*items, item]


def with_key(table: Fields, key: str, value: object) -> Fields:
    """Return a copy of a table with one value replaced. A value of None removes the key."""
    return {name: kept for name, kept in {**table, key: value}.items() if kept is not None}


def stepper(
    label: str, value: int, least: int, most: int, changes: Callable[[int], Fields], about: str = ""
) -> Stepper:
    """Make a stepper from `least` to `most`. `changes` takes a new value and returns the changes to the draft."""
    less = Option(f"Lower {label}", changes(value - 1)) if value > least else None
    more = Option(f"Raise {label}", changes(value + 1)) if value < most else None
    return Stepper(label, value, less, more, about)


def field_stepper(field: FormField, value: int, changes: Callable[[int], Fields], about: str = "") -> Stepper:
    """Make a stepper over the range of a number field."""
    assert field.minimum is not None and field.maximum is not None, f"{field.name} needs a range in its shape"
    return stepper(titled(field.name), value, int(field.minimum), int(field.maximum), changes, about or field.help)
