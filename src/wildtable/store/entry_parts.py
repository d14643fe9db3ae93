"""What an entry of the history records of a command's check and dice."""

from typing import NamedTuple, Self, TypedDict

from wildtable.core.chance import Throw


class CheckReport(TypedDict):
    """The last check or hit roll that a command made."""

    total: int | None
    """None if it was settled without a roll."""
    dt: int
    success: bool
    wide: bool


class ThrownDie(NamedTuple):
    """One die as it fell. It is stored as a row, and has the fields of a `Throw`."""

    who: int
    label: str
    about: int
    sides: int
    face: int

    @classmethod
    def of(cls, throw: Throw) -> Self:
        return cls(throw.who, throw.label, throw.about, throw.sides, throw.face)
