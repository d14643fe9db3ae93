"""`Builder`, the class that a book extends to say how its characters are made and how they grow."""

# Not compiled: play never loads it.

from collections.abc import Callable, Sequence
from functools import cached_property

from wildtable.core import shapes
from wildtable.core.building.steps import BudgetPart, Choices, Fields, Option, Step, Stepper, field_stepper, toggled
from wildtable.core.building.wording import entry_in_words
from wildtable.core.catalog import Book
from wildtable.core.creature import Creature
from wildtable.core.forms import FormField, form_fields
from wildtable.core.names import fold
from wildtable.core.setup import Setup


class Builder:
    """One book's steps and starting budget. The `fields` that its methods take are the draft, with defaults filled in.

    A builder needn't repeat the sheet's rules. Every option is tried on `Setup.sheet`, and shown with its refusal.
    """

    fields: Sequence[str] = ()
    """The names of the fields that its steps set. Only the Designer may set the book's other fields."""

    def __init__(self, setup: Setup, book: Book, starting: bool) -> None:
        self.setup = setup
        self.book = book
        self.starting = starting  # whether the starting budget holds
        self._summaries: dict[str, tuple[Fields, str]] = {}

    @cached_property
    def form_fields(self) -> dict[str, FormField]:
        """The description of each field that a creature may have, by its name."""
        return {field.name: field for field in form_fields(shapes.sheet_shapes(self.setup.books))}

    def steps(self, fields: Fields) -> list[Step]:
        """Return this book's steps, with controls that show the draft as it is now."""
        return []

    def summary(self, kind: str, entry: Fields) -> str:
        """Describe the numbers of one of the book's content entries in a line."""
        return entry_in_words(self.book.content[kind], entry)

    # The starting budget

    def purses(self, fields: Fields) -> list[BudgetPart]:
        """Return the parts of the budget, with what the draft spends of each."""
        return []

    def refusal(self, fields: Fields) -> str:
        """Return why a new character can't have these fields although its sheet is legal, or "" if it can."""
        return ""

    def finish(self, fields: Fields) -> Fields:
        """Return the last changes to make to a new character, such as keeping the XP that it didn't spend."""
        return {}

    # Growth. A plan is the builder's own record of what has been chosen so far.

    def growth(self, creature: Creature, plan: dict[str, str]) -> Step | None:
        """Return a step whose options change the plan, or None if this book has no way for creatures to grow."""
        return None

    def command(self, creature: Creature, plan: dict[str, str]) -> tuple[str, str]:
        """Return the plan's command without the creature's name, and its button's label. An empty plan has neither."""
        return "", ""

    # Controls for subclasses

    def number(self, fields: Fields, name: str, about: str = "") -> Stepper:
        """Return a stepper for a field whose shape gives it a range."""
        return field_stepper(self.form_fields[name], fields[name], lambda value: {name: value}, about)

    def one_of(
        self, label: str, fields: Fields, name: str, kind: str, group: Callable[[Fields], str] | None = None
    ) -> Choices:
        """Return choices for a field that names one entry of a kind, or none. `group` gives an entry its heading."""
        options = []
        for entry in self.offered(kind):
            chosen = fold(fields.get(name) or "") == fold(entry["name"])
            options.append(self.option(kind, entry, {name: None if chosen else entry["name"]}, chosen, group))
        return Choices(label, options)

    def some_of(
        self, label: str, fields: Fields, name: str, kind: str, group: Callable[[Fields], str] | None = None
    ) -> Choices:
        """Return choices for a field that lists any number of entries of a kind."""
        held = [self.setup.entry(kind, each)["name"] for each in fields.get(name) or []]
        options = [
            self.option(kind, entry, {name: toggled(held, entry["name"])}, entry["name"] in held, group)
            for entry in self.offered(kind)
        ]
        return Choices(label, options)

    def offered(self, kind: str) -> list[Fields]:
        """Return the entries to choose from, in the order in which to show them."""
        return self.setup.entries(kind)

    def option(
        self, kind: str, entry: Fields, changes: Fields, chosen: bool, group: Callable[[Fields], str] | None = None
    ) -> Option:
        """Return the option that shows one content entry and makes these changes."""
        detail = self.cached_summary(kind, entry)
        return Option(entry["name"], changes, chosen, detail, entry["about"], group(entry) if group else "")

    def cached_summary(self, kind: str, entry: Fields) -> str:
        """Return an entry's `summary`, wording it only once. The steps are made both before and after each pick."""
        key = f"{kind} {entry['name']}"
        known = self._summaries.get(key)
        if known is None or known[0] is not entry:
            known = self._summaries[key] = entry, self.summary(kind, entry)
        return known[1]
