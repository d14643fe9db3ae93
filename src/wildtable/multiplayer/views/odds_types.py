"""The shapes of an action's price and odds, as /api/odds, buttons and offers give them."""

from msgspec import Struct


class BriefOdds(Struct, kw_only=True):
    """The odds of an action if nobody reacts. A number is None where there is no roll, or the answer is secret."""

    chance: float | None = None
    guess: bool = False
    """Whether `chance` rests on a roll by a foe whose sheet is secret."""
    stands: bool = False
    """Whether `chance` is the chance that a hit stands in spite of this reaction."""
    damage: float | None = None
    """The expected HP lost."""
    fell: float | None = None
    """The chance that the only target goes down."""
    estimate: bool = False
    """Whether `damage` ignores resistances that may be on a secret sheet."""


class TargetOdds(Struct):
    """The HP that one creature can expect to lose, and its chance of going down."""

    name: str
    damage: float
    fell: float | None


class CoveredArea(Struct):
    """The squares that an area covers, and the names of the creatures in it."""

    squares: list[str]
    inside: list[str]


class CommandOdds(BriefOdds, kw_only=True):
    """The reply of /api/odds."""

    price: str
    warning: str
    targets: list[TargetOdds]
    area: CoveredArea | None


class Choice(BriefOdds, kw_only=True):
    """A command that a seat can pick, with its price and odds."""

    command: str
    reason: str
    """Why it is unavailable. It is empty if the command is allowed."""
    price: str
    warning: str
