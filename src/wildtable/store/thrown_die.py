"""What an entry of the history records of a command's dice."""

from typing import NamedTuple, Self

from wildtable.core.chance import Throw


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
