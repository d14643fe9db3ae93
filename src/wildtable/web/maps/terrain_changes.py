"""The editor's changes to a scene's ground, thin walls and picture."""

from collections.abc import Callable
from itertools import pairwise
from math import dist
from typing import Annotated, Literal, cast

from msgspec import Meta

from wildtable.core import limits
from wildtable.core.game import Game
from wildtable.core.names import counted
from wildtable.core.shapes import Coordinate
from wildtable.grid.doorways import Doorway
from wildtable.grid.ground import FLOOR, GROUND_NAMES, SYMBOLS
from wildtable.grid.wall_cutting import Point, clipped, eraser
from wildtable.grid.walls import DOOR, UNIT, WALL, WallData, segments_of
from wildtable.refusal import Refusal
from wildtable.store.tiles import BackgroundPicture
from wildtable.table import Table
from wildtable.table.revision import revised
from wildtable.web.maps.change import Change

MapSide = Annotated[int, Meta(ge=1, le=limits.MAP_SIDE)]
Extent = Annotated[float, Meta(ge=0.1, le=10_000)]
Stretch = tuple[tuple[Coordinate, Coordinate], tuple[Coordinate, Coordinate]]


class PaintSquares(Change, tag="paint"):
    ground: Literal[tuple(SYMBOLS)]  # type: ignore[valid-type]
    squares: Annotated[list[str], Meta(max_length=limits.MAP_SIDE**2)]

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
        rows = [list(row) for row in game.setup.data["map"]]
        for name in self.squares:
            x, y = game.board.position(game.board.square(name))
            rows[y][x] = self.ground
        text = f"Paint {counted(len(self.squares), 'square')} as {GROUND_NAMES[SYMBOLS.index(self.ground)]}"
        _revise(table, scene, game, text, {"map": ["".join(row) for row in rows]})


class DrawWall(Change, tag="draw"):
    """Draw a wall, door or window. It replaces whatever lay along it, so a door drawn on a wall leads through."""

    kind: Literal["wall", "door", "open door", "window"]
    line: Stretch

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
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
        before = current_walls(game)
        walls = _erased(before, [(start, end)])
        replaced_a_wall = _length(before) - _length(walls) >= dist(start, end) / 2
        if self.kind != WALL and not replaced_a_wall:
            walls = _with_gap(walls, Doorway(start, end))
        _revise(table, scene, game, text, {}, [*walls, drawn])


class EraseWalls(Change, tag="erase"):
    lines: Annotated[list[Stretch], Meta(max_length=500)]

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
        _revise(table, scene, game, "Erase thin walls", {}, _erased(current_walls(game), self.lines))


class ResizeMap(Change, tag="resize"):
    """Add or remove columns and rows. A1 stays where it is, so every square keeps its name."""

    columns: MapSide
    rows: MapSide

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
        rows = [*game.setup.data["map"], *[""] * self.rows][: self.rows]
        changes: dict[str, object] = {"map": [row[: self.columns].ljust(self.columns, SYMBOLS[FLOOR]) for row in rows]}
        walls = _cut(current_walls(game), lambda points: clipped(points, self.columns, self.rows))
        picture, backdrop = game.setup.data["picture"], BackgroundPicture.of(game.setup.data)
        if picture and backdrop:  # a picture without a size of its own would stretch with the map
            changes["picture"] = picture | {"width": backdrop.width, "height": backdrop.height}
        _revise(table, scene, game, f"Resize the map to {self.columns} by {self.rows}", changes, walls)


class AlignPicture(Change, tag="align"):
    """Set where the background lies, in squares."""

    left: Coordinate
    top: Coordinate
    width: Extent
    height: Extent

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
        picture = game.setup.data["picture"]
        if not picture:
            raise Refusal("This scene has no picture.")
        place = {key: round(getattr(self, key), 4) for key in self.__struct_fields__}
        _revise(table, scene, game, "Align the picture", {"picture": {**picture, **place}})


class RemovePicture(Change, tag="bare"):
    def apply(self, table: Table, scene: int) -> None:
        _revise(table, scene, table.scenes.game(scene), "Remove the picture", {"picture": None})


def current_walls(game: Game) -> list[WallData]:
    """Return the scene's thin walls, with each door open or closed as play has left it."""
    opened = set(game.open_doors)
    return [
        wall if wall["open"] == (index in opened) else wall | {"open": index in opened}
        for index, wall in enumerate(game.setup.data["wall"])
    ]


def _revise(
    table: Table, scene: int, game: Game, text: str, changes: dict[str, object], walls: list[WallData] | None = None
) -> None:
    """Replace parts of a scene's setup, and its `walls` if they are given, with their doors open or closed as given.

    A change that alters nothing is not stored, so it leaves nothing to undo.
    """
    if walls is not None:
        changes = changes | {"wall": walls}
    now = {**game.setup.data, "wall": current_walls(game)}
    if all(now[key] == value for key, value in changes.items()):
        return
    changed = revised(game, changes)
    if walls is not None:
        changed.set_doors(tuple([i for i, wall in enumerate(walls) if wall["kind"] == DOOR and wall["open"]]))
    table.commit(table.campaign.new_entry("edit", text, "designer", scene), changed)


def _points(wall: WallData) -> list[Point]:
    return cast(list[Point], wall["points"])


def _cut(walls: list[WallData], parts: Callable[[list[Point]], list[list[Point]]]) -> list[WallData]:
    """Return the walls with each replaced by the pieces that `parts` leaves of it."""
    return [
        wall if points is wall["points"] else wall | {"points": points}
        for wall in walls
        for points in parts(_points(wall))
    ]


def _erased(walls: list[WallData], stretches: list[Stretch]) -> list[WallData]:
    return _cut(walls, eraser(stretches))


def _length(walls: list[WallData]) -> float:
    return sum(dist(a, b) for wall in walls for a, b in pairwise(wall["points"]))


def _with_gap(walls: list[WallData], doorway: Doorway) -> list[WallData]:
    """Return the walls with a gap cut for a doorway that was drawn beside them, if they would bar it."""
    plain = [wall for wall in walls if wall["kind"] == WALL]
    doors_and_windows = [wall for wall in walls if wall["kind"] != WALL]
    lines = [_points(wall) for wall in plain]
    if not doorway.is_barred(lines):
        return walls
    jambs = [WallData(points=points, kind=WALL, open=False) for points in doorway.jambs(lines)]
    return [*_cut(plain, doorway.cut), *jambs, *doors_and_windows]
