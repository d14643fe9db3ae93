"""The shapes of /api/view, /api/log and /api/recap. The page's TypeScript types are generated from them."""

from collections.abc import Sequence
from typing import TypedDict

from msgspec import UNSET, Struct, UnsetType

from wildtable.multiplayer.seats import Role
from wildtable.multiplayer.secrecy.creature_secrets import RoughHealth
from wildtable.multiplayer.secrecy.entry_extra import ShownLine
from wildtable.multiplayer.views.forms import VerbForm
from wildtable.multiplayer.views.odds_types import Choice

# The parts that all players and spectators share


class SceneFact(Struct):
    """Something that a game or module says of the whole scene, such as its gravity."""

    label: str
    value: str


class SceneView(Struct):
    """The open scene, and how its fight stands."""

    title: str
    about: str
    game: str
    round: int
    turn: str | None
    designer_acting: bool
    """True for a player or spectator while none of the party has the turn. The page then marks nobody as acting."""
    order: tuple[str, ...]
    by_sides: bool
    winner: str | None
    clock: str
    fog: bool
    budget: str
    """The game's word for what a creature spends in its turn."""
    defense: str
    """The game's word for what an attack must beat."""
    sides: list[str]
    facts: list[SceneFact]


class WallView(Struct, gc=False):
    """A thin wall, a window or a door. `door` is the number that commands call it by."""

    kind: str
    points: Sequence[Sequence[float]]
    open: bool
    door: int | None


class PictureTile(Struct):
    """A piece of a map's picture, and where it lies, in squares."""

    x: float
    y: float
    width: float
    height: float
    url: str


class MapPicture(Struct):
    tiles: list[PictureTile]


class MapView(Struct):
    """The map, with its `rows` as in a scene file and `?` for what is unexplored."""

    width: int
    height: int
    rows: list[str]
    walls: list[WallView]
    picture: MapPicture | None


class GroundItem(TypedDict):
    """Something that was dropped, as a game's `describe_scene` gives it."""

    at: str
    name: str
    icon: str


class LastingArea(TypedDict):
    """Smoke, caltrops or the like, as a game's `describe_scene` gives it."""

    name: str
    icon: str
    about: str
    ends: str
    look: str
    squares: list[str]


class ConditionBadge(Struct):
    name: str
    title: str


class CreatureView(Struct):
    """A creature on the map. A value that is secret from this seat is None."""

    name: str
    side: str
    at: str
    x: int
    y: int
    party: bool
    player: str | None
    acting: bool
    up: bool
    dead: bool
    dying: bool
    """Whether it will die unless something is done."""
    lying: bool
    health: RoughHealth
    hp: int | None
    max_hp: int | None
    temp_hp: int | None
    defense: int | None
    pips: list[tuple[str, bool]]
    """What it can spend in a turn: each pip's name, and whether it is still unspent."""
    conditions: list[ConditionBadge]
    sheet: str | None
    """The address of its sheet."""
    icon: str
    picture: str | None
    hidden: bool | UnsetType = UNSET
    """Only the Designer gets this, `id`, `unseen` and `shown`."""
    id: int | UnsetType = UNSET
    """It stays the same when the creature's name changes, as a numbered foe's may when it is first seen."""
    unseen: bool | UnsetType = UNSET
    shown: str | UnsetType = UNSET
    mine: bool | UnsetType = UNSET
    """Whether this seat may act for it. It is unset in `SceneParts`, which several seats share."""


class LogItem(Struct, kw_only=True):
    """An entry of the history as the log shows it. Only the Designer gets `text` and `secret`."""

    id: int
    by: str
    text: str | UnsetType = UNSET
    secret: bool | UnsetType = UNSET
    lines: list[ShownLine]


class SceneParts(Struct):
    """The parts of a view that depend only on whether it is the Designer's."""

    scene: SceneView
    map: MapView
    sight: list[str] | None
    """Under fog, rows with `1` where the party can see now."""
    ground: list[GroundItem]
    areas: list[LastingArea]
    creatures: list[CreatureView]
    log: list[LogItem]


# The parts that are a seat's own


class Notice(Struct):
    """Why a held command didn't happen. Each new notice to a seat has a higher `id`."""

    id: int
    text: str


class OwnSeat(Struct):
    """The seat that the view is for. `undo` and `redo` say what those buttons would act on."""

    id: str
    name: str
    role: Role
    creatures: list[str]
    real_dice: bool
    always_pass: bool
    can_finish_turn: bool
    done: bool
    notice: Notice | None
    undo: str | None
    redo: str | None


class TableView(Struct):
    """The campaign's name and the Designer's switches."""

    campaign: str
    paused: bool
    real_dice: bool
    invited: bool
    backup_failure: str | UnsetType = UNSET
    """Only the Designer gets this: why the last backup failed, or "" if it didn't."""


class OfferChoice(Choice, kw_only=True):
    """One way to take an offer."""

    label: str
    target: str | None


class OfferView(Struct):
    """A reaction or reroll that a seat has yet to take or pass. Only that seat and the Designer get its `choices`."""

    creature: str
    verb: str
    mine: bool
    seat: str
    choices: list[OfferChoice]


class DesignerOfferView(Struct):
    """An extra effect that the Designer may add after a roll that passed or failed by a wide margin."""

    verb: str
    creature: str
    target: str | None
    command: str
    about: str
    form: VerbForm


class RequestedCheckView(Struct):
    """A check that the Designer has called for."""

    id: int
    creature: str
    text: str
    mine: bool


class HeldCommandView(Struct):
    """A command in the queue, and what it is waiting for."""

    command: str
    by: str
    mine: bool
    why: str


class DiceRequestView(Struct):
    """The real dice that this seat is to throw. `command` is given only if it is the seat's own."""

    id: int
    command: str | None
    creature: str | None
    label: str
    text: str
    sides: list[int]


class SeatView(Struct):
    """The Designer or a player, in the list of who is at the table."""

    id: str
    name: str
    role: Role
    creatures: list[str]
    online: bool
    done: bool
    awaited: bool
    real_dice: bool


class View(SceneParts):
    """All that one seat is shown."""

    you: OwnSeat
    table: TableView
    offers: list[OfferView]
    twists: list[DesignerOfferView]
    asks: list[RequestedCheckView]
    waiting: list[HeldCommandView]
    dice: DiceRequestView | None
    notes: str
    stamp: str
    seats: list[SeatView]


class RecapChapter(Struct):
    """The main events of one stay in a scene."""

    title: str
    lines: list[ShownLine]


class RecapPage(Struct):
    """One page of the story so far. The pages are numbered from 1, oldest first."""

    chapters: list[RecapChapter]
    page: int
    pages: int
