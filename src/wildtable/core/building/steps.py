"""What a builder's steps are made of. A page draws them without knowing what they mean."""

# Not compiled: play never loads it.

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

Fields = dict[str, Any]


@dataclass
class Option:
    """One tap, and the fields that it replaces. None removes a field."""

    label: str
    changes: Fields
    chosen: bool = False
    detail: str = ""  # its numbers
    about: str = ""
    group: str = ""
    icon: str = ""
    # A desk fills these in by trying the changes:
    why: str = ""  # the sentence that refuses it
    too_dear: bool = False  # only the budget stands in its way


@dataclass
class Choices:
    label: str
    options: Sequence[Option]
    about: str = ""


@dataclass
class Stepper:
    """A number that goes down or up. At the end of its range, that option is None."""

    label: str
    value: object
    less: Option | None
    more: Option | None
    about: str = ""


@dataclass
class Blank:
    label: str
    value: str = ""
    kind: Literal["text", "long", "number", "list"] = "text"
    words: Sequence[str] = ()  # a list's choices, or suggestions for text


@dataclass
class Form:
    """Blanks to type in. `read` turns their texts into changes, or raises `Refusal`."""

    label: str
    blanks: Sequence[Blank]
    read: Callable[..., Fields]
    button: str = ""  # without one, it is read as it is typed
    about: str = ""


Control = Choices | Stepper | Form


@dataclass
class Purse:
    """One part of a new character's budget."""

    noun: str  # singular
    spent: int
    allowed: int
    plural: str = ""

    def words(self, number: int) -> str:
        return f"{number} {self.noun if number == 1 else self.plural or self.noun + 's'}"

    @property
    def left(self) -> int:
        return self.allowed - self.spent

    @property
    def refusal(self) -> str:
        return f"A new character has {self.words(self.allowed)}, and that takes {self.spent}." if self.left < 0 else ""


@dataclass
class Step:
    title: str
    controls: Sequence[Control]
    about: str = ""
    purses: Sequence[Purse] = ()  # those that it draws on
    missing: str = ""  # what a new character must still choose here


def toggled(items: Sequence[Any], item: Any) -> list[Any]:
    """With the item if it was absent, and otherwise without it."""
    return [each for each in items if each != item] if item in items else [*items, item]


def with_key(table: Fields, key: str, value: Any) -> Fields:
    """A copy of a table with one value replaced. None removes it."""
    return {name: kept for name, kept in {**table, key: value}.items() if kept is not None}


def stepper(
    label: str, value: int, least: int, most: int, changes: Callable[[int], Fields], about: str = ""
) -> Stepper:
    less = Option(f"Lower {label}", changes(value - 1)) if value > least else None
    more = Option(f"Raise {label}", changes(value + 1)) if value < most else None
    return Stepper(label, value, less, more, about)
