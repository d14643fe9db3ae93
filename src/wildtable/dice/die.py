"""A kind of die, and the ranges that pick out some of its faces."""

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
_UNBOUNDED: Final = 2**60  # beyond every number that can be written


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


class FaceRange:
    """The faces that a relation to a number picks out, such as `>=5`. They run from `low` to `high`."""

    def __init__(self, relation: str, number: int) -> None:
        self.relation = relation
        self.number = number
        self.low = -_UNBOUNDED if relation[0] == "<" else number + 1 if relation == ">" else number
        self.high = _UNBOUNDED if relation[0] == ">" else number - 1 if relation == "<" else number

    def notation(self) -> str:
        return str(self.number) if self.relation == "=" and self.number >= 0 else f"{self.relation}{self.number}"

    def meaning(self) -> str:
        return str(self.number) if self.relation == "=" else f"{RELATIONS[self.relation]} {self.number}"

    def resized(self, old: Die, new: Die) -> "FaceRange":
        """Return this range for another size of die. If it named the top face, it still does."""
        if old.high in (self.number, self.low):
            return FaceRange(self.relation, self.number + new.high - old.high)
        return self


def faces_meeting(face_ranges: list[FaceRange], die: Die) -> int:
    """Return how many of the die's faces are in at least one of the ranges."""
    met, reached = 0, die.low - 1
    for low, high in sorted([(face_range.low, min(face_range.high, die.high)) for face_range in face_ranges]):
        met += max(0, high - max(reached, low - 1))
        reached = max(reached, high)
    return met
