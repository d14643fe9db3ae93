"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt): JSON with walls, portals and a picture, all measured in squares."""

import base64
import re
from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import Annotated, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from wildtable.core import limits
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.core.names import counted
from wildtable.grid.ground import FLOOR, SYMBOLS
from wildtable.grid.wall_cutting import clipped, rounded
from wildtable.grid.walls import DOOR, WALL, WINDOW, WallData
from wildtable.refusal import Refusal
from wildtable.store.pictures import as_background
from wildtable.store.scene import build_scene

MAP_BYTES = 75_000_000
DRAWING_BYTES = 10_000_000  # all but the picture
POINTS = 100_000  # a cropped export holds those of the whole map

Unclosed = Literal["window", "open door"]
"""What a portal that isn't `closed` may stand for."""

T = TypeVar("T")

_NEGLIGIBLE = 0.02  # of a square: too little to be worth a row or column


class _Point(Struct):
    x: Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
    y: Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: Annotated[list[_Point], Meta(min_length=2)]
    closed: bool = True


class _Line(NamedTuple):
    """A wall, door or window in the file's own coordinates."""

    points: list[_Point]
    kind: str
    open: bool


class _ImageOnly(Struct):
    image: msgspec.Raw = msgspec.Raw()


class _File(Struct):
    resolution: _Resolution
    format: object = None
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


class ImportedMap(NamedTuple):
    """A map as it was read. Its `size` is in squares, and need not be whole."""

    name: str
    size: tuple[float, float]
    walls: list[WallData]
    picture: bytes | None
    """Encoded as a campaign stores it."""

    def scene(self, system: str, picture_file: str, modules: list[str] | None = None) -> Game:
        """Return the map as an empty scene, all floor, under fog. A square that is only partly covered counts."""
        columns, rows = map(_squares, self.size)
        tables = {"system": system, "modules": modules or [], "wall": self.walls, "fog": True}
        tables["map"] = "\n".join([SYMBOLS[FLOOR] * columns] * rows)
        picture = {"file": picture_file, "width": self.size[0], "height": self.size[1]}
        return build_scene(tables | ({"picture": picture} if self.picture else {}), self.name)

    def summary(self) -> str:
        """Return its size and what is on it, in words."""
        kinds = Counter("open door" if wall["open"] else wall["kind"] for wall in self.walls)
        found = [counted(kinds[kind], kind) for kind in (WALL, DOOR, "open door", WINDOW) if kinds[kind]]
        size = " by ".join([str(_squares(side)) for side in self.size])
        found = found or ["no walls"]
        if not self.picture:
            found.append("no picture")
        return f"{size} squares, with {listing(found)}"


def read_vtt(data: bytes, name: str, unclosed: Unclosed | None = None) -> ImportedMap:
    """Read a Universal VTT file. `name` is the file as a refusal should call it.

    By default, a portal that isn't closed stands for what the program that made the file means by it.
    """
    file = _parse(data, name)
    size = width, height = rounded(msgspec.structs.astuple(file.resolution.map_size))
    if min(size) <= _NEGLIGIBLE or _squares(max(size)) > limits.MAP_SIDE:
        limit = f"and should be from 1 to {limits.MAP_SIDE} each way"
        raise Refusal(f"{name}: resolution.map_size: is {width} by {height} squares, {limit}.")
    # Dungeondraft's formats are 0.2 and 0.3, and it marks windows as not closed. The others mean an open door.
    lines = list(_lines(file, unclosed or ("window" if str(file.format).startswith("0.") else "open door")))
    if sum(len(line.points) for line in lines) > POINTS:
        raise Refusal(f"{name}: its walls and portals have more than the limit of {POINTS:,} points.")
    origin, walls, segments = file.resolution.map_origin or _Point(0, 0), list[WallData](), 0
    for line in lines:
        points = [(point.x - origin.x, point.y - origin.y) for point in line.points]
        for part in clipped(points, _squares(width), _squares(height)):
            walls.append({"points": part, "kind": line.kind, "open": line.open})
            segments += len(part) - 1
        if segments > limits.WALL_SEGMENTS:
            raise Refusal(f"{name}: has more than the limit of {limits.WALL_SEGMENTS:,} wall segments on the map.")
    return ImportedMap(name, size, walls, _picture(file.image, f"{name}: image", size) if file.image else None)


def _squares(side: float) -> int:
    return ceil(side - _NEGLIGIBLE)


def _lines(file: _File, unclosed: Unclosed) -> Iterator[_Line]:
    for points in [*(file.line_of_sight or []), *(file.objects_line_of_sight or [])]:
        yield _Line(points, WALL, open=False)
    for portal in file.portals or []:
        window = not portal.closed and unclosed == "window"
        yield _Line(portal.bounds, WINDOW if window else DOOR, open=not (portal.closed or window))


def _picture(text: str, place: str, size: tuple[float, float]) -> bytes:
    try:
        data = base64.b64decode(text.rpartition("base64,")[2] + "==")
    except ValueError:
        raise Refusal(f"{place}: is not a picture in base64.") from None
    return as_background(data, place, size)


def _parse(data: bytes, name: str) -> _File:
    if len(data) > MAP_BYTES:
        raise Refusal(f"{name}: is larger than the limit of {MAP_BYTES // 10**6} MB. Export it with fewer pixels.")
    data = data.removeprefix(b"\xef\xbb\xbf")
    if len(data) - len(_decode(data, _ImageOnly, name).image) > DRAWING_BYTES:
        raise Refusal(f"{name}: besides its picture, holds more than the limit of {DRAWING_BYTES // 10**6} MB.")
    return _decode(data, _File, name)


def _decode(data: bytes, shape: type[T], name: str) -> T:
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        raise Refusal(f"{name}: {place.rstrip('`') or 'is not a Universal VTT map'}: {cause}.") from None
    except msgspec.DecodeError as error:
        at = re.search(r"byte (\d+)", str(error))
        line = data.count(b"\n", 0, int(at[1]) if at else len(data)) + 1
        raise Refusal(f"{name}: line {line}: {error}. A Universal VTT map is JSON, saved whole as UTF-8.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{name}: is not UTF-8 text.") from None
    except RecursionError:
        raise Refusal(f"{name}: its brackets are nested too deeply.") from None
