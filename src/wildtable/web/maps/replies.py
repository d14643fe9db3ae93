"""The JSON that the map editor's routes answer with. It holds every secret, so it is for the Designer alone."""

from msgspec import Struct

from wildtable.grid.walls import WallData


class EditorPicture(Struct):
    """A scene's background: where it lies, in squares, and the size of the map over it."""

    file: str
    left: float
    top: float
    width: float
    height: float
    columns: int
    rows: int
    url: str | None  # None if the scene names a file that the campaign doesn't have


class EditorCreature(Struct):
    id: int  # It stays the same when a foe swaps its number with another.
    name: str
    kind: str  # its name without a number
    side: str
    at: str
    party: bool
    placeholder: bool  # It marks where a hero of the open scene will arrive.
    hidden: bool
    dead: bool
    walled_in: bool
    icon: str
    picture: str | None


class MapUpdate(Struct):
    """How to make a map's rows and walls from those of an earlier reply.

    Put the added items after the earlier ones. The new list is the runs of that, each from a start up to a stop.
    """

    row_runs: list[tuple[int, int]]
    added_rows: list[str]
    wall_runs: list[tuple[int, int]]
    added_walls: list[WallData]


class EditorScene(Struct):
    """A scene as the editor shows it. `undo` and `redo` say what those buttons would act on."""

    stamp: str
    open: bool
    rows: list[str]
    walls: list[WallData]
    picture: EditorPicture | None
    fog: bool
    creatures: list[EditorCreature]
    foes: list[str]  # the names of those that can be added
    awaited: list[str]  # the members of the party who have no place in this scene yet
    undo: str | None
    redo: str | None
    map_version: str = ""  # A request that gives this as `since` may get an `update`, and empty `rows` and `walls`.
    update: MapUpdate | None = None


class ImportedScene(Struct, kw_only=True):
    """The scene that an imported map became."""

    ok: bool = True
    scene: int | None = None  # None if the caller is first to choose whether to shift the grid
    summary: str
    notes: list[str]  # what was left out or changed, and which rooms can't be reached
    better_shift: tuple[float, float] | None  # how far right and down to shift the map, to join some of those rooms
