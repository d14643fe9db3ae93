"""A creature's vulnerabilities, fortitudes and immunities. A new character's are limited by a house rule."""

# Not compiled: play never loads it.

from wildtable.core.building import plain
from wildtable.core.building.builder import Builder
from wildtable.core.building.steps import Blank, Choices, Control, Fields, Form, Option, Purse, Step, toggled, with_key
from wildtable.core.catalog import Book
from wildtable.core.creature import DOWN
from wildtable.core.health import DAMAGE_TYPES
from wildtable.core.names import titled
from wildtable.core.setup import Setup
from wildtable.modules.gravity.defenses import HALF
from wildtable.modules.gravity.emotions import SUGGESTED_EMOTIONS

_TABLES = ("fortitude", "vulnerable")
_DEGREES = ("1", "2", "3", HALF)  # for a new character


class GravityBuilder(Builder):
    def __init__(self, setup: Setup, book: Book, starting: bool) -> None:
        super().__init__(setup, book, starting)
        self.fields = _TABLES if starting else (*_TABLES, "immune", "movement")

    def steps(self, fields: Fields) -> list[Step]:
        held = [
            Option(f"{titled(name)}: {table} {degree}", {table: with_key(fields[table], name, None)}, True)
            for table in _TABLES
            for name, degree in fields[table].items()
        ]
        held += [
            Option(f"{titled(name)}: immune", {"immune": toggled(fields["immune"], name)}, True)
            for name in fields["immune"]
        ]

        def add(how: str, name: str, degree: str) -> Fields:
            if how not in _TABLES:
                return {"immune": list(dict.fromkeys([*fields["immune"], name]))}
            return {
                how: with_key(fields[how], name, HALF if degree.strip() == HALF else plain.typed("By", degree) or 0)
            }

        conditions = [kind.name for kind in self.setup.conditions.values() if kind.giveable and not kind.flags & DOWN]
        blanks = [
            Blank("Defense", kind="list", words=[name for name in self.fields if name != "movement"]),
            Blank("Against", kind="list", words=list(dict.fromkeys([*DAMAGE_TYPES, *conditions, *SUGGESTED_EMOTIONS]))),
            Blank("By", kind="list", words=_DEGREES) if self.starting else Blank("By", HALF),
        ]
        about = f"Damage changes by a number or by {HALF}, and checks against a condition by a number."
        controls: list[Control] = [
            Choices("It has", held, "Tap one to remove it."),
            Form("New defense", blanks, add, "Add", about),
        ]
        controls += [] if self.starting else [plain.control(self, fields, "movement")]
        return [
            Step(
                "Defenses",
                controls,
                "These are optional. Each vulnerability earns a new character another fortitude.",
                self.purses(fields),
            )
        ]

    def purses(self, fields: Fields) -> list[Purse]:
        allowed = self.setup.house["starting_fortitudes"] + len(fields["vulnerable"])
        return [Purse("fortitude", len(fields["fortitude"]), allowed)]

    def refusal(self, fields: Fields) -> str:
        hardy = any(degree != HALF and degree > 3 for degree in fields["fortitude"].values())
        return f"A new character's fortitude is at most 3, or {HALF}." if hardy else ""


BUILDER = GravityBuilder
