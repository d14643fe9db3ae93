"""The types of the plain data that stands for a scene. A campaign stores it, and other processes are sent it."""

# Not compiled: it holds only types.

from typing import Any, NotRequired, TypedDict

from wildtable.grid.walls import WallData

Fields = dict[str, Any]
"""A creature's fields, or a content entry, as a file writes them. Which keys it has depends on the books in use."""

ContentData = dict[str, list[Fields]]
"""Content entries, listed by their kind, such as "weapon"."""


class PictureData(TypedDict):
    file: str
    left: float
    top: float
    width: float
    height: float


class HomebrewNote(TypedDict):
    """What a campaign's homebrew changed in a setup, so that the change can be taken off again."""

    serial: int
    added: list[tuple[str, str]]
    beneath: ContentData


class SetupData(TypedDict):
    """Everything about a scene that play doesn't change. It has been validated."""

    system: str
    modules: list[str]
    title: str
    about: str
    rating: str
    map: list[str]
    wall: list[WallData]
    picture: PictureData | None
    house_rules: Fields
    """Only those that were changed."""
    content: ContentData
    tables: dict[str, Fields]
    """The books' own scene tables, by name."""
    homebrew: NotRequired[HomebrewNote]


class CreatureData(TypedDict):
    id: int
    name: str
    side: str
    at: int
    fields: Fields
    hp: int
    temp_hp: int
    ap: int
    done: list[str]
    done_before: list[str]
    hurt_by: list[int]
    marks: dict[str, object]
    effects: list[list[Any]]
    """Each is a row from `Effect.dump`."""


class RecallData(TypedDict):
    before: "StateData"
    command: str
    throws: list[list[Any]]
    """Each is a row from `Throw.dump`."""
    amends: list[str]
    aside: NotRequired[bool]
    """Whether the command left the offers open, as a check that the Designer asked for does."""


class StateData(TypedDict):
    """Everything about a scene that commands change."""

    creatures: list[CreatureData]
    last_id: int
    clock: int
    round: int
    order: list[str]
    initiative: NotRequired[dict[str, list[int]]]
    """The rolls that set the order, each with its tie-breaker. It is absent if there were none."""
    turn: str
    offers: list[list[Any]]
    """Each is a row from `Offer.dump`."""
    recall: RecallData | None
    open_doors: list[int]
    hazards: list[str]
    marks: dict[str, object]


class CheckReport(TypedDict):
    """A check or hit roll as a reply reports it."""

    total: int | None
    """It is None if the check was settled without a roll."""
    dt: int
    success: bool
    wide: bool
