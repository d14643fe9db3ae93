"""What the table asks of a book about making characters."""

# Not compiled: play never loads it.

from collections.abc import Callable, Sequence

from wildtable.core import shapes
from wildtable.core.building.steps import Choices, Fields, Option, Purse, Step, Stepper, stepper, toggled
from wildtable.core.building.wording import entry_in_words
from wildtable.core.catalog import Book
from wildtable.core.creature import Creature
from wildtable.core.names import fold, titled
from wildtable.core.schema import fields_of
from wildtable.core.setup import Setup


class Builder:
    """A book's part in making a character. The `fields` that its methods take have their defaults filled in.

    It never repeats a rule of the sheet: every option is tried on `Setup.sheet`, whose refusal is shown beside it.
    """

    fields: Sequence[str] = ()
    """Those that its steps set. The book's other fields are the Designer's."""

    def __init__(self, setup: Setup, book: Book, starting: bool) -> None:
        self.setup = setup
        self.book = book
        self.starting = starting  # whether the starting budget holds
        self.schema = fields_of(shapes.sheet_shapes(setup.books))

    def steps(self, fields: Fields) -> list[Step]:
        return []

    def summary(self, kind: str, entry: Fields) -> str:
        """The numbers of one of its kinds of content, in a line."""
        return entry_in_words(self.book.content[kind], entry)

    # The starting budget

    def purses(self, fields: Fields) -> list[Purse]:
        return []

    def refusal(self, fields: Fields) -> str:
        """Why a new character can't begin like this, though its sheet is legal."""
        return ""

    def finish(self, fields: Fields) -> Fields:
        """Last changes to a new character, such as keeping what it didn't spend."""
        return {}

    # Growth. A plan is the builder's own record of what has been chosen so far.

    def growth(self, creature: Creature, plan: dict[str, str]) -> Step | None:
        """Options whose changes are to the plan. None if creatures don't grow by this book."""
        return None

    def command(self, creature: Creature, plan: dict[str, str]) -> tuple[str, str]:
        """The words of a plan's command after the creature's name, and its button. Empty until there is a plan."""
        return "", ""

    # Controls for subclasses

    def number(self, fields: Fields, name: str, about: str = "") -> Stepper:
        """For a field with a range in its schema."""
        meta = self.schema[name].form.meta
        about = about or meta.get("description", "")
        return stepper(titled(name), fields[name], meta["ge"], meta["le"], lambda value: {name: value}, about)

    def one_of(
        self, label: str, fields: Fields, name: str, kind: str, group: Callable[[Fields], str] | None = None
    ) -> Choices:
        """For a field that names one entry, or none."""
        options = []
        for entry in self.offered(kind):
            chosen = fold(fields.get(name) or "") == fold(entry["name"])
            options.append(self.option(kind, entry, {name: None if chosen else entry["name"]}, chosen, group))
        return Choices(label, options)

    def some_of(
        self, label: str, fields: Fields, name: str, kind: str, group: Callable[[Fields], str] | None = None
    ) -> Choices:
        """For a field that lists entries."""
        held = [self.setup.entry(kind, each)["name"] for each in fields.get(name) or []]
        options = [
            self.option(kind, entry, {name: toggled(held, entry["name"])}, entry["name"] in held, group)
            for entry in self.offered(kind)
        ]
        return Choices(label, options)

    def offered(self, kind: str) -> list[Fields]:
        """The entries to choose from, in the order to show them."""
        return self.setup.entries(kind)

    def option(
        self, kind: str, entry: Fields, changes: Fields, chosen: bool, group: Callable[[Fields], str] | None = None
    ) -> Option:
        return Option(
            entry["name"], changes, chosen, self.summary(kind, entry), entry["about"], group(entry) if group else ""
        )
