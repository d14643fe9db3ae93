"""The JSON that the preparation routes reply with."""

from typing import Literal

from msgspec import Struct

from wildtable.core.forms import FormField
from wildtable.core.plain_data import Fields
from wildtable.grid.walls import WallData
from wildtable.store.json_schema import JsonSchema
from wildtable.web.reply_types import SampleCard
from wildtable.web.undo_types import HistoryStep


class PrepPage(Struct, kw_only=True):
    """What the scenes, homebrew and house rules pages all get."""

    last: HistoryStep | None  # the campaign's latest change, if this page made it and so can undo it
    redo: HistoryStep | None  # likewise, the change that was last undone
    limit: int  # the most bytes that an uploaded TOML file may have


class ChangeUndone(Struct, kw_only=True):
    ok: bool = True
    undone: str


class ChangeRedone(Struct, kw_only=True):
    ok: bool = True
    redone: str


# Scenes


class CreatureDot(Struct):
    """A living creature, as a dot on a scene's small map."""

    name: str
    side: str
    at: int
    party: bool
    centre: tuple[float, float]  # in squares from the top left corner


class SceneCard(Struct, kw_only=True):
    id: int
    name: str
    system: str
    about: str
    rating: str
    map: list[str]
    wall: list[WallData]
    open: bool
    round: int
    creatures: list[CreatureDot]


class GameSamples(Struct):
    name: str
    title: str
    samples: list[SampleCard]


class DeletedScene(Struct):
    id: int
    name: str


class ScenesPage(PrepPage, kw_only=True):
    scenes: list[SceneCard]
    deleted: list[DeletedScene]  # the last deleted first
    games: list[GameSamples]
    game: str  # the open scene's
    longest_side: int
    zip_limit: int


class SceneAdded(Struct, kw_only=True):
    ok: bool = True
    scene: int


WayToOpen = Literal["bring", "replace", "leave"]


class SceneArrival(Struct, kw_only=True):
    """What opening a scene would mean for the party. Each list is of creatures' names."""

    party: list[str]  # those who would travel there
    strangers: list[str]  # the scene's own heroes, who are not of the party
    waiting: list[str]  # those who were left behind there
    copies: list[str]  # those of the party whose name a creature there has too
    way: WayToOpen  # the way that loses nobody
    fighting: bool  # whether there is a fight in the scene that is open now


class SceneDetails(Struct, kw_only=True):
    """A scene's notes and its books' own tables, with a form for them."""

    details: Fields
    form: list[FormField]
    schema: JsonSchema


# Homebrew and house rules


class GameName(Struct):
    name: str
    title: str


class ContentRow(Struct, kw_only=True):
    """One content entry. It comes from "ships", "scene", "yours" or a pack's file, and the last two may hide it."""

    kind: str
    entry: Fields
    source: str
    hidden_by: str | None


class PackCard(Struct, kw_only=True):
    file: str
    title: str
    about: str
    hide: list[str]
    counts: dict[str, int]  # how many entries it has of each kind


class DeletedHomebrew(Struct):
    kind: str  # a kind of content, or "pack"
    name: str
    number: int  # what `content/restore` takes


class PictureStored(Struct, kw_only=True):
    ok: bool = True
    file: str


class HomebrewPage(PrepPage, kw_only=True):
    game: GameName
    entries: list[ContentRow]
    packs: list[PackCard]
    deleted: list[DeletedHomebrew]  # the last deleted first
    forms: dict[str, list[FormField]]  # by kind of content
    schemas: dict[str, JsonSchema]  # likewise
    suggestions: dict[str, list[str]]


class ContentSaved(Struct, kw_only=True):
    ok: bool = True
    name: str


class ModuleSwitch(Struct):
    name: str
    title: str
    about: str
    on: bool


class HouseRulesPage(PrepPage, kw_only=True):
    game: str  # its title
    values: Fields
    form: list[FormField]
    schema: JsonSchema
    modules: list[ModuleSwitch]


# The campaign as a file


class BackupEnd(Struct):
    """The last entry of the history that a backup holds."""

    number: int
    text: str


class BackupCard(Struct, kw_only=True):
    id: str
    made: str  # a time in the form of RFC 3339
    kept_as: str  # why it is never dropped, or "" for an ordinary backup
    last: BackupEnd | None  # None if the backup can't be read


class BackupsPage(Struct, kw_only=True):
    backups: list[BackupCard] | None  # None while no campaign is open
    failure: str  # why the latest backup could not be made, or ""
    minutes: int  # of play between backups
    limit: int  # the most bytes of an imported campaign that the disk has room for


class CampaignImported(Struct, kw_only=True):
    ok: bool = True
    id: str
