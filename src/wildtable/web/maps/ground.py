"""The editor's changes to a scene's ground, thin walls and picture."""

from collections.abc import Callable
from itertools import pairwise
from math import dist
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wildtable.core import limits
from wildtable.core.game import Game
from wildtable.core.names import counted
from wildtable.core.shapes import Coordinate
from wildtable.grid.board import FLOOR, GROUND_NAMES, SYMBOLS
from wildtable.grid.doorways import Doorway
from wildtable.grid.wall_cutting import Point, clipped, eraser
from wildtable.grid.walls import DOOR, UNIT, Segment
from wildtable.refusal import Refusal
from wildtable.store.tiles import Backdrop
from wildtable.table import Table
from wildtable.table.revision import revised

Wall = dict[str, Any]
Side = Annotated[int, Meta(ge=1, le=limits.MAP_SIDE)]
Extent = Annotated[float, Meta(ge=0.1, le=10_000)]
Stretch = tuple[tuple[Coordinate, Coordinate], tuple[Coordinate, Coordinate]]


class Change(Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    """One step in the editor, and one entry in the history."""

    def apply(self, table: Table, scene: int) -> None:
        raise NotImplementedError


class Paint(Change):
    ground: Literal[tuple(SYMBOLS)]  # type: ignore[valid-type]
    squares: Annotated[list[str], Meta(max_length=limits.MAP_SIDE**2)]

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
        rows = [list(row) for row in game.setup.data["map"]]
        for name in self.squares:
            y, x = divmod(game.board.square(name), game.board.width)
            rows[y][x] = self.ground
        text = f"Paint {counted(len(self.squares), 'square')} as {GROUND_NAMES[SYMBOLS.index(self.ground)]}"
        _revise(table, scene, game, text, {"map": ["".join(row) for row in rows]})


class Draw(Change):
    """A new wall, door or window takes the place of whatever lay along it, so a door drawn on a wall leads through."""

    kind: Literal["wall", "door", "open door", "window"]
    line: Stretch

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
        parts = clipped(self.line, game.board.width, game.board.height)
        if not parts:
            raise Refusal(f"That {self.kind} has no length on the map.")
        start, end = parts[0]
        x1, y1, x2, y2 = (round(value * UNIT) for value in (*start, *end))
        segment = Segment(x1, y1, x2, y2, True)
        for creature in game.creatures:
            y, x = (place * UNIT + UNIT // 2 for place in divmod(creature.at, game.board.width))
            if segment.touches(x, y, x, y):
                square = game.board.name(creature.at)
                raise Refusal(f"Move {creature.name} first: the {self.kind} would run through the middle of {square}.")
        drawn = {"points": [start, end], "kind": self.kind.removeprefix("open "), "open": self.kind == "open door"}
        text = f"Draw {'an' if drawn['open'] else 'a'} {self.kind}"
        before = walls_now(game)
        walls = _without(before, [(start, end)])
        if self.kind != "wall" and _length(before) - _length(walls) < dist(start, end) / 2:
            walls = _opened(walls, Doorway(start, end))
        _revise(table, scene, game, text, {"wall": [*walls, drawn]})


class Erase(Change):
    lines: Annotated[list[Stretch], Meta(max_length=500)]

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
        _revise(table, scene, game, "Erase thin walls", {"wall": _without(walls_now(game), self.lines)})


class Resize(Change):
    """A1 stays where it is, so every square keeps its name."""

    columns: Side
    rows: Side

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
        rows = [*game.setup.data["map"], *[""] * self.rows][: self.rows]
        changes: dict[str, Any] = {
            "map": [row[: self.columns].ljust(self.columns, SYMBOLS[FLOOR]) for row in rows],
            "wall": _cut(walls_now(game), lambda points: clipped(points, self.columns, self.rows)),
        }
        if backdrop := Backdrop.of(game.setup.data):  # one without a size would stretch
            changes["picture"] = game.setup.data["picture"] | {"width": backdrop.width, "height": backdrop.height}
        _revise(table, scene, game, f"Resize the map to {self.columns} by {self.rows}", changes)


class Align(Change):
    left: Coordinate
    top: Coordinate
    width: Extent
    height: Extent

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
        if not game.setup.data["picture"]:
            raise Refusal("This scene has no picture.")
        place = {key: round(getattr(self, key), 4) for key in self.__struct_fields__}
        _revise(table, scene, game, "Align the picture", {"picture": game.setup.data["picture"] | place})


class Bare(Change):
    def apply(self, table: Table, scene: int) -> None:
        _revise(table, scene, table.scenes.game(scene), "Remove the picture", {"picture": None})


def walls_now(game: Game) -> list[Wall]:
    """With each door as play has left it."""
    opened = set(game.open_doors)
    return [
        wall if wall["open"] == (index in opened) else wall | {"open": index in opened}
        for index, wall in enumerate(game.setup.data["wall"])
    ]


def _revise(table: Table, scene: int, game: Game, text: str, changes: dict[str, Any]) -> None:
    """Doors stand as `changes` has them. A change that alters nothing leaves nothing to undo."""
    walls = changes.get("wall", [])
    now = game.setup.data | {"wall": walls_now(game)}
    if all(now[key] == value for key, value in changes.items()):
        return
    changed = revised(game, changes)
    if "wall" in changes:
        changed.set_doors(tuple([i for i, wall in enumerate(walls) if wall["kind"] == DOOR and wall["open"]]))
    table.commit(table.campaign.draft("edit", text, "designer", scene), changed)


def _cut(walls: list[Wall], parts: Callable[[list[Point]], list[list[Point]]]) -> list[Wall]:
    return [
        wall if points is wall["points"] else wall | {"points": points}
        for wall in walls
        for points in parts(wall["points"])
    ]


def _without(walls: list[Wall], stretches: list[Stretch]) -> list[Wall]:
    return _cut(walls, eraser(stretches))


def _length(walls: list[Wall]) -> float:
    return sum(dist(a, b) for wall in walls for a, b in pairwise(wall["points"]))


def _opened(walls: list[Wall], doorway: Doorway) -> list[Wall]:
    plain, portals = ([wall for wall in walls if (wall["kind"] == "wall") is wanted] for wanted in (True, False))
    lines = [wall["points"] for wall in plain]
    if not doorway.is_barred(lines):
        return walls
    jambs = [{"points": points, "kind": "wall", "open": False} for points in doorway.jambs(lines)]
    return [*_cut(plain, doorway.cut), *jambs, *portals]
