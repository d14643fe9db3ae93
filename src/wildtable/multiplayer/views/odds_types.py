"""The shapes of an action's price and odds, as /api/odds, buttons and offers give them."""

from msgspec import Struct


class Figure(Struct):
    """A number with the words that say what it is, such as "75%" and "to kill", or "Sable" and "will die"."""

    value: str
    words: str


class BriefOdds(Struct, kw_only=True):
    """The odds of an action if nobody reacts. A number is None where there is no roll, or the answer is secret."""

    chance: float | None = None
    chance_of: str = ""
    """The words that follow `chance`, such as "to hit"."""
    guess: bool = False
    """Whether `chance` rests on a roll by a foe whose sheet is secret."""
    stands: bool = False
    """Whether `chance` is the chance that a hit stands in spite of this reaction."""
    damage: float | None = None
    """The expected HP lost."""
    damage_dealt: float | None = None
    """The average of the damage that the log would report. It counts temporary HP, and damage past the last HP."""
    kill: float | None = None
    """The chance that the only target dies."""
    fell: float | None = None
    """The chance that the only target goes down."""
    estimate: bool = False
    """Whether `damage` ignores resistances that may be on a secret sheet."""
    figures: list[Figure] = []
    """All of these odds as they are shown."""


class TargetOdds(Struct):
    """What may become of one creature. Its keys are those of `BriefOdds`."""

    name: str
    damage: float
    damage_dealt: float
    fell: float | None
    kill: float | None
    figures: list[Figure] = []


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
    does: str
    """What it does, if it is the use of a talent or an item."""
    reason: str
    """Why it is unavailable. It is empty if the command is allowed."""
    price: str
    warning: str
