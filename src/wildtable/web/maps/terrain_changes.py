"""The editor's changes to a scene's ground, thin walls and picture."""

from math import ceil
from typing import Annotated, Literal

from msgspec import Meta

from wildtable.core import limits
from wildtable.core.game import Game
from wildtable.core.names import counted
from wildtable.core.shapes import Coordinate
from wildtable.grid.ground import FLOOR, GROUND_NAMES, SYMBOLS
from wildtable.grid.wall_cutting import clipped
from wildtable.grid.wall_drawing import cut_walls, draw_wall, erase_walls
from wildtable.grid.walls import DOOR, UNIT, WallData, segments_of
from wildtable.refusal import Refusal
from wildtable.store.tiles import BackgroundPicture
from wildtable.table.revision import revised
from wildtable.web.maps.change import Revision, TerrainChange

MapSide = Annotated[int, Meta(ge=1, le=limits.MAP_SIDE)]
Extent = Annotated[float, Meta(ge=0.1, le=10_000)]
Stretch = tuple[tuple[Coordinate, Coordinate], tuple[Coordinate, Coordinate]]


class PaintSquares(TerrainChange, tag="paint"):
    ground: Literal[tuple(SYMBOLS)]  # type: ignore[valid-type]
    squares: Annotated[list[str], Meta(max_length=limits.MAP_SIDE**2)]

    def revision(self, game: Game) -> Revision | None:
        rows = [list(row) for row in game.setup.data["map"]]
        for name in self.squares:
            x, y = game.board.position(game.board.square(name))
            rows[y][x] = self.ground
        text = f"Paint {counted(len(self.squares), 'square')} as {GROUND_NAMES[SYMBOLS.index(self.ground)]}"
        return _revision(game, text, {"map": ["".join(row) for row in rows]})


class DrawWall(TerrainChange, tag="draw"):
    """Draw a wall, door or window. It replaces whatever lay along it, so a door drawn on a wall leads through."""

    kind: Literal["wall", "door", "open door", "window"]
    line: Stretch

    def revision(self, game: Game) -> Revision | None:
        parts = clipped(self.line, game.board.width, game.board.height)
        if not parts:
            raise Refusal(f"That {self.kind} has no length on the map.")
        start, end = parts[0]
        drawn = WallData(points=[start, end], kind=self.kind.removeprefix("open "), open=self.kind == "open door")
        (segment,) = segments_of(drawn)
        for creature in game.creatures:
            x, y = (round(value * UNIT) for value in game.board.centre(creature.at))
            if segment.touches(x, y, x, y):
                square = game.board.name(creature.at)
                raise Refusal(f"Move {creature.name} first: the {self.kind} would run through the middle of {square}.")
        text = f"Draw {'an' if drawn['open'] else 'a'} {self.kind}"
        return _revision(game, text, {}, draw_wall(current_walls(game), drawn))


class EraseWalls(TerrainChange, tag="erase"):
    lines: Annotated[list[Stretch], Meta(max_length=500)]

    def revision(self, game: Game) -> Revision | None:
        return _revision(game, "Erase thin walls", {}, erase_walls(current_walls(game), self.lines))


class ResizeMap(TerrainChange, tag="resize"):
    """Add or remove columns and rows. A1 stays where it is, so every square keeps its name."""

    columns: MapSide
    rows: MapSide

    def revision(self, game: Game) -> Revision | None:
        rows = [*game.setup.data["map"], *[""] * self.rows][: self.rows]
        changes: dict[str, object] = {"map": [row[: self.columns].ljust(self.columns, SYMBOLS[FLOOR]) for row in rows]}
        walls = cut_walls(current_walls(game), lambda points: clipped(points, self.columns, self.rows))
        picture, backdrop = game.setup.data["picture"], BackgroundPicture.of(game.setup.data)
        if picture and backdrop:  # a picture without a size of its own would stretch with the map
            changes["picture"] = picture | {"width": backdrop.width, "height": backdrop.height}
        return _revision(game, f"Resize the map to {self.columns} by {self.rows}", changes, walls)


class AlignPicture(TerrainChange, tag="align"):
    """Set where the background lies, in squares."""

    left: Coordinate
    top: Coordinate
    width: Extent
    height: Extent

    def revision(self, game: Game) -> Revision | None:
        picture = game.setup.data["picture"]
        if not picture:
            raise Refusal("This scene has no picture.")
        place = {key: round(getattr(self, key), 4) for key in self.__struct_fields__}
        return _revision(game, "Align the picture", {"picture": {**picture, **place}})


class RemovePicture(TerrainChange, tag="bare"):
    def revision(self, game: Game) -> Revision | None:
        return _revision(game, "Remove the picture", {"picture": None})


def with_background(game: Game, file: str, pixels: tuple[int, int], was_missing: bool) -> Revision | None:
    """Return the scene with a stored picture of that size as its background.

    It lies where the old one did if it has the same shape, or if the old one's file was missing. Otherwise it is scaled
    to cover the map.
    """
    old, (width, height) = BackgroundPicture.of(game.setup.data), pixels
    if old and (was_missing or abs(old.width / old.height * height / width - 1) < 0.01):
        place = dict(game.setup.data["picture"] or {})
    else:
        scale = min(max(game.board.width / width, game.board.height / height), limits.MAP_SIDE / max(width, height))
        place = {"width": ceil(width * scale * 1000) / 1000, "height": ceil(height * scale * 1000) / 1000}
    return _revision(game, "Set the picture", {"picture": place | {"file": file}})


def current_walls(game: Game) -> list[WallData]:
    """Return the scene's thin walls, with each door open or closed as play has left it."""
    walls = list(game.setup.data["wall"])
    for door in set(game.open_doors).symmetric_difference(game.setup.layout.doors_open_at_first):
        walls[door] = walls[door] | {"open": not walls[door]["open"]}
    return walls


def _revision(
    game: Game, text: str, changes: dict[str, object], walls: list[WallData] | None = None
) -> Revision | None:
    """Replace parts of a scene's setup, and its `walls` if they are given, with their doors open or closed as given.

    A change that alters nothing gives None, so that it leaves nothing to undo.
    """
    if walls is not None:
        changes = changes | {"wall": walls}
    now = {**game.setup.data, "wall": current_walls(game)}
    if all(now[key] == value for key, value in changes.items()):
        return None
    changed = revised(game, changes)
    if walls is not None:
        changed.set_doors(tuple([i for i, wall in enumerate(walls) if wall["kind"] == DOOR and wall["open"]]))
    return Revision(text, changed)
