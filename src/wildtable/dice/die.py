"""A kind of die, and the conditions that pick out some of its faces."""

from typing import Final

from wildtable.dice.source import Source

RELATIONS: Final = {
    ">=": "at least",
    "<=": "at most",
    ">": "more than",
    "<": "less than",
    "=": "exactly",
    "!=": "anything but",
}
_FAR: Final = 2**60  # beyond every number that can be written


class Die:
    """A fair die showing `low` to `high`: 1 to its sides, or -1 to 1 for a Fudge die."""

    def __init__(self, sides: int, fudge: bool = False) -> None:
        self.sides = sides
        self.fudge = fudge
        self.offset = -2 if fudge else 0
        self.low = 1 + self.offset
        self.high = sides + self.offset

    def throw(self, source: Source) -> int:
        return source.face(self.sides) + self.offset

    def notation(self) -> str:
        return "dF" if self.fudge else f"d{self.sides}"


class Condition:
    """A relation to a number, such as `>=5`, which holds from `low` to `high`."""

    def __init__(self, relation: str, number: int) -> None:
        self.relation = relation
        self.number = number
        self.low = -_FAR if relation[0] == "<" else number + 1 if relation == ">" else number
        self.high = _FAR if relation[0] == ">" else number - 1 if relation == "<" else number

    def notation(self) -> str:
        return str(self.number) if self.relation == "=" and self.number >= 0 else f"{self.relation}{self.number}"

    def meaning(self) -> str:
        return str(self.number) if self.relation == "=" else f"{RELATIONS[self.relation]} {self.number}"

    def resized(self, old: Die, new: Die) -> "Condition":
        """This condition on another die: if it named the top face, it still does."""
        if old.high in (self.number, self.low):
            return Condition(self.relation, self.number + new.high - old.high)
        return self


def faces_meeting(conditions: list[Condition], die: Die) -> int:
    """How many of the die's faces meet at least one of the conditions."""
    met, reached = 0, die.low - 1
    for low, high in sorted([(condition.low, min(condition.high, die.high)) for condition in conditions]):
        met += max(0, high - max(reached, low - 1))
        reached = max(reached, high)
    return met
