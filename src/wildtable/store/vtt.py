"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt): JSON with walls, portals and a picture, all measured in squares."""

import binascii
import re
from collections import Counter
from collections.abc import Iterator
from math import ceil
from pathlib import PureWindowsPath
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from wildtable.core import limits
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.core.names import counted
from wildtable.grid.board import Board
from wildtable.grid.cut_off_rooms import count_after_shift, is_outside, room_extent, separate_rooms
from wildtable.grid.ground import FLOOR, SYMBOLS
from wildtable.grid.layout import MapLayout
from wildtable.grid.wall_cutting import clipped, rounded
from wildtable.grid.wall_drawing import fit_openings
from wildtable.grid.walls import DOOR, WALL, WINDOW, WallData
from wildtable.refusal import Refusal
from wildtable.store.json_faults import decode_json
from wildtable.store.pictures import PICTURE_BYTES, as_background, picture_size, too_large
from wildtable.store.scene import build_scene, wall_limit_fault

MAP_BYTES = 400_000_000
DRAWING_BYTES = 10_000_000  # all but the picture
POINTS = 100_000  # a cropped export holds those of the whole map

Unclosed = Literal["window", "open door"]
"""What a portal that isn't `closed` may stand for."""

Shift = tuple[float, float]
"""How far to the right and down a map is moved on its grid, in squares."""

NO_SHIFT: Shift = (0, 0)

_SHIFTS: list[Shift] = [(0.5, 0), (0, 0.5), (0.5, 0.5)]
_ROOMS_NAMED = 6
_LONGEST_PATH = 1000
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


class ImportedMap(NamedTuple):
    """A map as it was read. Its `size` is in squares, and need not be whole."""

    name: str
    size: tuple[float, float]
    walls: list[WallData]
    picture: bytes | None
    """Encoded as a campaign stores it."""
    shift: Shift
    notes: list[str]
    """Sentences on what was left out or changed, and on rooms that can't be reached."""
    better_shift: Shift | None
    """A shift that would join some of those rooms."""

    def scene(self, system: str, picture_file: str, modules: list[str] | None = None) -> Game:
        """Return the map as an empty scene, all floor, under fog. A square that is only partly covered counts."""
        tables = {"system": system, "modules": modules or [], "wall": self.walls, "fog": True}
        tables["map"] = "\n".join(_floor(self.size, self.shift))
        (left, top), (width, height) = self.shift, self.size
        picture = {"file": picture_file, "left": left, "top": top, "width": width, "height": height}
        return build_scene(tables | ({"picture": picture} if self.picture else {}), self.name)

    def summary(self) -> str:
        """Return its size and what is on it, in words."""
        kinds = Counter("open door" if wall["open"] else wall["kind"] for wall in self.walls)
        found = [counted(kinds[kind], kind) for kind in (WALL, DOOR, "open door", WINDOW) if kinds[kind]]
        size = " by ".join(map(str, _grid_size(self.size, self.shift)))
        found = found or ["no walls"]
        if not self.picture:
            found.append("no picture")
        return f"{size} squares, with {listing(found)}"


def read_vtt(data: bytes, name: str, unclosed: Unclosed | None = None, shift: Shift = NO_SHIFT) -> ImportedMap:
    """Read a Universal VTT file. `name` is the file as a refusal should call it.

    By default, a portal that isn't closed stands for what the program that made the file means by it.
    """
    if not all(0 <= part < 1 for part in shift):
        raise Refusal("A map's shift is at least 0 and less than 1 square each way, such as 0.5.")
    file, image = _parse(data, name)
    size = width, height = rounded(msgspec.structs.astuple(file.resolution.map_size))
    if min(size) <= _NEGLIGIBLE or _squares(max(size)) > limits.MAP_SIDE:
        limit = f"and should be from 1 to {limits.MAP_SIDE} each way"
        raise Refusal(f"{name}: resolution.map_size: is {width} by {height} squares, {limit}.")
    if max(_grid_size(size, shift)) > limits.MAP_SIDE:
        raise Refusal(f"{name}: can't be shifted, since it would pass the limit of {limits.MAP_SIDE} squares each way.")
    # Dungeondraft's formats are 0.2 and 0.3, and it marks windows as not closed. The others mean an open door.
    lines = list(_lines(file, unclosed or ("window" if str(file.format).startswith("0.") else "open door")))
    if sum(len(line.points) for line in lines) > POINTS:
        raise Refusal(f"{name}: its walls and portals have more than the limit of {POINTS:,} points.")
    origin = file.resolution.map_origin or _Point(0, 0)

    def laid_out(shift: Shift) -> MapLayout:
        walls = _walls(lines, _Point(origin.x - shift[0], origin.y - shift[1]), _grid_size(size, shift), name)
        return MapLayout(_floor(size, shift), walls, alternating=False)

    layout = laid_out(shift)
    picture, notes = _picture(image, size)
    board = _with_doors_open(layout)
    rooms = separate_rooms(board, shift, size)
    better_shift, fewest = None, len(rooms)
    for other in _SHIFTS if shift == NO_SHIFT else []:
        if fewest > 1 and max(_grid_size(size, other)) <= limits.MAP_SIDE:
            count = count_after_shift(board, rooms, _with_doors_open(laid_out(other)), other[0] > 0, other[1] > 0)
            if count < fewest:
                better_shift, fewest = other, count
    rooms = [room for room in rooms if better_shift or not is_outside(board, room)]
    if len(rooms) > 1:
        notes.append(_cut_off_note(board, rooms))
    if better_shift:
        way = listing([word for word, part in zip(("to the right", "down"), better_shift, strict=True) if part])
        joined = "them" if fewest == 1 else "some of them"
        notes.append(f"The walls don't fit the grid. Shifting the map half a square {way} would join {joined}.")
    return ImportedMap(name, size, layout.walls, picture, shift, notes, better_shift)


def scene_name(file: str) -> str:
    """Return a name for the scene that a map's file becomes, without the sizes and versions in the file's name.

    >>> scene_name("red-tower_base_30x20_256ppi (1).dd2vtt"), scene_name("OldMill.uvtt"), scene_name("12x9.uvtt")
    ('Red Tower Base', 'Old Mill', 'Map')
    """
    words = re.sub(r"[-_.\s]+", " ", PureWindowsPath(file).stem)
    words = re.sub(r"(?i)\b(\d+ ?x ?\d+|\d+ ?(ppi|dpi|px)|v\d+|u?vtt|gridless)\b|\(\d+\)", "", words)
    words = re.sub(r"\(\s*\)|\[\s*\]|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", words)
    return " ".join([word.capitalize() if words.islower() else word for word in words.split()]) or "Map"


def _squares(side: float) -> int:
    return ceil(side - _NEGLIGIBLE)


def _grid_size(size: tuple[float, float], shift: Shift) -> tuple[int, int]:
    return _squares(size[0] + shift[0]), _squares(size[1] + shift[1])


def _floor(size: tuple[float, float], shift: Shift) -> list[str]:
    columns, rows = _grid_size(size, shift)
    return [SYMBOLS[FLOOR] * columns] * rows


def _walls(lines: list[_Line], origin: _Point, grid_size: tuple[int, int], name: str) -> list[WallData]:
    """Return the lines that lie on the map, with gaps cut in the walls for the doors and windows."""
    walls, segments = list[WallData](), 0
    for line in lines:
        for part in clipped([(point.x - origin.x, point.y - origin.y) for point in line.points], *grid_size):
            walls.append({"points": part, "kind": line.kind, "open": line.open})
            segments += len(part) - 1
        if segments > limits.WALL_SEGMENTS:
            raise Refusal(f"{name}: has more than the limit of {limits.WALL_SEGMENTS:,} wall segments on the map.")
    if fault := wall_limit_fault(walls):
        raise Refusal(f"{name}: {fault}")
    openings = [wall for wall in walls if wall["kind"] != WALL]
    return fit_openings([wall for wall in walls if wall["kind"] == WALL], openings, *grid_size) if openings else walls


def _with_doors_open(layout: MapLayout) -> Board:
    return layout.board(tuple(layout.doors), ())


def _cut_off_note(board: Board, rooms: list[list[int]]) -> str:
    largest, *others = rooms
    places = [room_extent(board, room) for room in others[:_ROOMS_NAMED]]
    if len(others) > _ROOMS_NAMED:
        places.append(f"{len(others) - _ROOMS_NAMED} more")
    return (
        f"Even with every door open, {counted(len(others), 'room')} can't be reached from the largest, "
        f"{room_extent(board, largest)}: {listing(places)}."
    )


def _lines(file: _File, unclosed: Unclosed) -> Iterator[_Line]:
    for points in [*(file.line_of_sight or []), *(file.objects_line_of_sight or [])]:
        yield _Line(points, WALL, open=False)
    for portal in file.portals or []:
        window = not portal.closed and unclosed == "window"
        yield _Line(portal.bounds, WINDOW if window else DOOR, open=not (portal.closed or window))


def _picture(image: msgspec.Raw, size: tuple[float, float]) -> tuple[bytes | None, list[str]]:
    """Return the map's picture as a campaign stores it, with a note if it was scaled down or had to be left out."""
    name = "The picture was left out"
    try:
        data = _picture_bytes(image, name)
        if not data:
            return None, []
        picture = as_background(data, name, size)
    except Refusal as refusal:
        cause = str(refusal).removeprefix(f"{name}: ")
        return None, [f"{name}, since it {cause} You can choose one in the map editor's Picture tab."]
    before, after = picture_size(data, name), picture_size(picture, name)
    if sorted(before) == sorted(after):
        return picture, []
    sizes = f"from {before[0]:,} by {before[1]:,} pixels to {after[0]:,} by {after[1]:,}"
    return picture, [f"The picture was scaled down {sizes}."]


def _picture_bytes(image: msgspec.Raw, name: str) -> bytes:
    if len(image) > PICTURE_BYTES * 1.5:  # base64 takes a third more, and some of its signs may be escaped
        raise too_large(name)
    text = msgspec.json.decode(bytes(image).decode(errors="replace") or "null")
    if not text:
        return b""
    if not isinstance(text, str):
        raise Refusal(f"{name}: is not a picture in base64.")
    if len(text) <= _LONGEST_PATH and "." in text:
        raise Refusal(f"{name}: is not in the map, which only names the file “{text}”.")
    try:
        return binascii.a2b_base64(text.rpartition("base64,")[2] + "==")
    except ValueError:
        raise Refusal(f"{name}: is not a picture in base64.") from None


def too_large_a_map(name: str) -> Refusal:
    """Return the refusal of a map's file that is past the limit."""
    return Refusal(f"{name}: is larger than the limit of {MAP_BYTES // 10**6} MB. Export it with fewer pixels.")


def _parse(data: bytes, name: str) -> tuple[_File, msgspec.Raw]:
    """Return all of a file but its picture, and the picture's JSON, which is not copied."""
    if len(data) > MAP_BYTES:
        raise too_large_a_map(name)
    data = data.removeprefix(b"\xef\xbb\xbf")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise Refusal(f"{name}: is UTF-16 text. Save it as UTF-8.")
    if not re.match(rb"\s*\{", data):
        raise Refusal(
            f"{name}: is not a Universal VTT map, which is a .dd2vtt, .uvtt or .df2vtt file. "
            "To use a picture as a map, choose it in the map editor's Picture tab."
        )
    subject = f"{name}: can't be read as a Universal VTT map"
    image = decode_json(data, _ImageOnly, subject).image
    if len(data) - len(image) > DRAWING_BYTES:
        raise Refusal(f"{name}: besides its picture, holds more than the limit of {DRAWING_BYTES // 10**6} MB.")
    return decode_json(data, _File, subject, strict=False), image
