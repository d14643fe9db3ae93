"""The builder's step for vulnerabilities, fortitudes and immunities. A house rule limits a new character's."""

# Not compiled: play never loads it.

from wildtable.core.building.builder import Builder
from wildtable.core.building.default_builder import default_control
from wildtable.core.building.steps import (
    Blank,
    BudgetPart,
    Choices,
    Control,
    Fields,
    Form,
    Option,
    Step,
    toggled,
    with_key,
)
from wildtable.core.building.typed_text import read_value
from wildtable.core.catalog import Book
from wildtable.core.creature import DOWN
from wildtable.core.health import DAMAGE_TYPES
from wildtable.core.names import titled
from wildtable.core.setup import Setup
from wildtable.modules.gravity import schema
from wildtable.modules.gravity.defenses import HALF
from wildtable.modules.gravity.emotions import SUGGESTED_EMOTIONS

_DEGREE_FIELDS = ("fortitude", "vulnerable")
_STARTING_DEGREES = ("1", "2", "3", HALF)


class GravityBuilder(Builder):
    def __init__(self, setup: Setup, book: Book, starting: bool) -> None:
        super().__init__(setup, book, starting)
        self.fields = _DEGREE_FIELDS if starting else (*_DEGREE_FIELDS, "immune", "movement")

    def steps(self, fields: Fields) -> list[Step]:
        held = [
            Option(f"{titled(name)}: {table} {degree}", {table: with_key(fields[table], name, None)}, True)
            for table in _DEGREE_FIELDS
            for name, degree in fields[table].items()
        ]
        held += [
            Option(f"{titled(name)}: immune", {"immune": toggled(fields["immune"], name)}, True)
            for name in fields["immune"]
        ]

        def add(defense: str, name: str, degree: str) -> Fields:
            if defense not in _DEGREE_FIELDS:
                return {"immune": list(dict.fromkeys([*fields["immune"], name]))}
            value = HALF if degree.strip() == HALF else read_value("By", degree) or 0
            return {defense: with_key(fields[defense], name, value)}

        conditions = [kind.name for kind in self.setup.conditions.values() if kind.giveable and not kind.flags & DOWN]
        blanks = [
            Blank("Defense", kind="list", words=[name for name in self.fields if name != "movement"]),
            Blank("Against", kind="list", words=list(dict.fromkeys([*DAMAGE_TYPES, *conditions, *SUGGESTED_EMOTIONS]))),
            Blank("By", kind="list", words=_STARTING_DEGREES) if self.starting else Blank("By", HALF),
        ]
        about = f"Damage changes by a number or by {HALF}, and checks against a condition by a number."
        controls: list[Control] = [
            Choices("It has", held, "Tap one to remove it."),
            Form("New defense", blanks, add, "Add", about),
        ]
        if not self.starting:
            controls.append(default_control(self, fields, "movement"))
        return [
            Step(
                "Defenses",
                controls,
                "These are optional. Each vulnerability earns a new character another fortitude.",
                self.purses(fields),
            )
        ]

    def purses(self, fields: Fields) -> list[BudgetPart]:
        allowed = self.setup.house_rules(schema.HouseRules).starting_fortitudes + len(fields["vulnerable"])
        return [BudgetPart("fortitude", len(fields["fortitude"]), allowed)]

    def refusal(self, fields: Fields) -> str:
        too_high = any(degree != HALF and degree > 3 for degree in fields["fortitude"].values())
        return f"A new character's fortitude is at most 3, or {HALF}." if too_high else ""


BUILDER = GravityBuilder
