"""The shapes of /api/preview."""

from msgspec import Struct

from wildtable.multiplayer.views.forms import VerbForm
from wildtable.multiplayer.views.odds_types import BriefOdds, Choice


class SheetFact(Struct):
    """One line of a creature's sheet. `why` says how the value came about, or what the thing does."""

    group: str
    label: str
    value: str
    why: str


class ConditionDetails(Struct):
    """A condition on a creature: what it does, how it ends and, unless that is secret, how it stands."""

    name: str
    title: str
    about: str
    ending: str
    status: str
    dt: int | None
    """The DT of the next check that it calls for or allows."""


class Destination(Struct):
    """A square that a creature can move to."""

    feet: int
    path: list[str]
    provokes: list[str]
    """The foes who could strike on the way."""
    dangerous: bool
    command: str


class MoveCost(Struct):
    """What any move costs now, why none is possible, and the odds of harm on dangerous ground."""

    price: str
    warning: str
    reason: str
    risk: BriefOdds | None


class AimedArea(Struct):
    """The size of an area in feet, and the names of the creatures that would be in it."""

    diameter: int
    inside: list[str]


class Aim(Choice, kw_only=True):
    """A square that a button can be aimed at."""

    square: str
    target: str | None
    area: AimedArea | None


class Button(BriefOdds, kw_only=True):
    """Something that a creature can do. It has either a `command`, or `aims` that each have their own."""

    label: str
    verb: str
    about: str
    does: str
    command: str | None
    reason: str
    price: str
    warning: str
    aims: list[Aim]


class Preview(Struct):
    """One creature in detail. `move`, `reach`, `buttons` and `forms` are filled in only for a seat that plays it."""

    name: str
    stamp: str
    mine: bool
    facts: list[SheetFact]
    conditions: list[ConditionDetails]
    peril: float | None
    """Its chance to die within a round."""
    move: MoveCost | None
    reach: dict[str, Destination]
    buttons: list[Button]
    forms: list[VerbForm]
