"""The shapes of the routes' replies and events, other than those in `multiplayer.views`."""

from msgspec import UNSET, Struct, UnsetType

from wildtable.dice.record import Part
from wildtable.multiplayer.views.forms import VerbForm
from wildtable.multiplayer.views.view_types import LogItem


class Refused(Struct, kw_only=True):
    """The reply to a request that was refused. With `confirm`, it can be sent again with `sure`."""

    ok: bool = False
    error: str
    confirm: bool | UnsetType = UNSET


class Stamped(Struct, kw_only=True):
    """The reply to a change in play, with the stamp of the view that shows it."""

    ok: bool = True
    stamp: str


class CommandReply(Stamped, kw_only=True):
    """`waiting` says why the command was held, and `lines` answer `help` and `odds`."""

    waiting: str | UnsetType = UNSET
    lines: list[str] | UnsetType = UNSET


class RollReply(Stamped, kw_only=True):
    total: int
    text: str
    parts: list[Part]


class PingEvent(Struct):
    square: str
    by: str


class LogPage(Struct):
    log: list[LogItem]


class Distance(Struct):
    feet: int


class DesignerForms(Struct):
    forms: list[VerbForm]
    skills: tuple[str, ...]


class Hero(Struct):
    """A member of the party, for a guest to choose from."""

    name: str
    icon: str
    taken: bool
    about: str
    summary: str
    """Its HP, its main numbers and its attacks, in one line."""


class Heroes(Struct):
    heroes: list[Hero]


class Invitation(Struct, kw_only=True):
    ok: bool = True
    open: bool
    link: str | None = None
    other_links: list[str] = []
    """The same link at this computer's other addresses."""
    watch_link: str | None = None
    qr: str | None = None
    warning: str | UnsetType = UNSET


class SeatRemoved(Struct, kw_only=True):
    """`invitation` is the new one, if an open one had to change so that whoever was removed can't come back."""

    ok: bool = True
    invitation: Invitation | None


class SeatLink(Struct, kw_only=True):
    ok: bool = True
    link: str
    qr: str


class CampaignCard(Struct):
    id: str
    name: str
    played: str
    open: bool
    backup: str | None = None
    """If its file is gone, when its newest backup was made."""


class OpenFailure(Struct):
    """Why a campaign wouldn't open and, if it is damaged, when its newest backup was made."""

    id: str
    error: str
    backup: str | None


class OpenRefused(OpenFailure):
    ok: bool = False


class SampleCard(Struct):
    id: str
    title: str
    about: str


class BookCard(Struct):
    """A game or a module, with its sample scenes."""

    name: str
    title: str
    about: str
    scenes: list[SampleCard]


class StartChoices(Struct):
    """What the start page offers."""

    campaigns: list[CampaignCard]
    trouble: OpenFailure | None
    games: list[BookCard]
    modules: list[BookCard]
    deleted: list[CampaignCard]
