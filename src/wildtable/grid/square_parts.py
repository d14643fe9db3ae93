"""The parts into which thin walls divide squares, and which of those parts have been seen.

Fog is remembered by whole squares, and a square counts as seen when any of it is. So the side that was seen is worked
out afterwards: it is the one that opens on to seen ground.
"""

# Not compiled: simulation never runs it.

from collections.abc import Iterable, Iterator
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from wildtable.grid.board import Board
from wildtable.grid.ground import SOLID
from wildtable.grid.walls import UNIT

Part = int
"""Some of a square, with one bit for each of its cells."""
Line = tuple[int, int, int, int]

_SIDE = 32  # cells to a square's side
_WHOLE = (1 << _SIDE * _SIDE) - 1
_LAST_ROW_SHIFT = _SIDE * (_SIDE - 1)
_BOTTOM = (1 << _SIDE) - 1  # the top left cell is the highest bit
_RIGHT = _WHOLE // _BOTTOM
_LEFT = _RIGHT << _SIDE - 1


def walls_across(board: Board, squares: Iterable[int]) -> set[Line]:
    """Return the opaque walls at those squares that don't follow a line of the grid."""
    walls_at = board.wall_index().at
    return {
        (wall.x1, wall.y1, wall.x2, wall.y2)
        for square in squares
        for wall in walls_at.get(square, ())
        if not ((wall.x1 == wall.x2 and wall.x1 % UNIT == 0) or (wall.y1 == wall.y2 and wall.y1 % UNIT == 0))
        and wall.opaque
    }


def seen_parts(board: Board, explored: set[int], viewers: Iterable[int]) -> dict[int, Part]:
    """Return what has been seen of each explored square that a wall runs through.

    Sight spreads to such parts from whole explored squares, and from the squares that `viewers` stand on. It leaves
    out a part that opens on to unexplored ground, which is likely to be the back of a wall.
    """
    seen = {square: 0 for square in explored if board.ground[square] != SOLID and walls_across(board, [square])}
    whole = {square for square in explored if square not in seen and board.ground[square] != SOLID}
    middle = 1 << (_SIDE + 1) * (_SIDE // 2)
    reached = [
        (square, part)
        for square in seen.keys() & viewers
        for part in _parts(board, square)
        if part & _grown(_grown(middle))
    ]
    for square, part in reached:
        seen[square] |= part

    def reach(square: int, part: Part) -> None:
        at_the_fog = any(other not in explored for other, _ in _openings(board, square, part))
        if not (at_the_fog and len(_parts(board, square)) > 1):
            seen[square] |= part
            reached.append((square, part))

    for square in seen:
        for part in _parts(board, square):
            if any(other in whole for other, _ in _openings(board, square, part)):
                reach(square, part)
    for square, part in reached:
        for other, beyond in _openings(board, square, part):
            if other in seen and not seen[other] & beyond:
                reach(other, beyond)
    return seen


def part_mask(part: Part) -> Image.Image:
    """Return a picture of a square that is white in the part. It keeps a cell away from walls, for rounding."""
    cells = Image.frombytes("1", (_SIDE, _SIDE), part.to_bytes(_SIDE * _SIDE // 8))
    return cells.convert("L").filter(ImageFilter.MinFilter(3))


def _openings(board: Board, square: int, part: Part) -> Iterator[tuple[int, Part]]:
    """Yield each part of a neighbouring square that no wall divides from this one."""
    facing = {
        (1, 0): (part & _RIGHT) << _SIDE - 1,
        (-1, 0): (part & _LEFT) >> _SIDE - 1,
        (0, 1): (part & _BOTTOM) << _LAST_ROW_SHIFT,
        (0, -1): part >> _LAST_ROW_SHIFT,
    }
    for direction, cells in facing.items():
        if cells and (other := board.neighbour(square, direction)) >= 0:
            yield from ((other, beyond) for beyond in _parts(board, other) if beyond & cells)


def _parts(board: Board, square: int) -> tuple[Part, ...]:
    left, top = (line * _SIDE for line in board.position(square))
    lines = [
        (_cell(wall.x1) - left, _cell(wall.y1) - top, _cell(wall.x2) - left, _cell(wall.y2) - top)
        for wall in board.wall_index().at.get(square, ())
        if wall.opaque
    ]
    return _divided_by(frozenset(lines))


def _cell(coordinate: int) -> int:
    return coordinate * _SIDE // UNIT


@lru_cache(maxsize=1 << 14)
def _divided_by(lines: frozenset[Line]) -> tuple[Part, ...]:
    cells = Image.new("1", (_SIDE, _SIDE), 1)
    for line in lines:
        ImageDraw.Draw(cells).line(line, 0)
    free, parts = int.from_bytes(cells.tobytes()), []
    while free:
        part = free & -free
        while (larger := _grown(part) & free) != part:
            part = larger
        parts.append(part)
        free ^= part
    return tuple(parts)


def _grown(part: Part) -> Part:
    return part | part << _SIDE | part >> _SIDE | (part & ~_LEFT) << 1 | (part & ~_RIGHT) >> 1
