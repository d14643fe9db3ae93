"""Finding the rooms of a map that nobody can walk to, and whether another grid would join them."""

# Not compiled: simulation never runs it.

from collections import Counter

from wildtable.grid.board import Board
from wildtable.grid.rooms import SMALLEST_ROOM, all_rooms
from wildtable.grid.wall_cutting import Point


def separate_rooms(board: Board, corner: Point, size: Point) -> list[list[int]]:
    """Return the rooms that no step joins, largest first, leaving out cupboards.

    The map was drawn from that corner, and is of that size. A square whose middle is beyond it adds to no room's area.
    """

    def area(room: list[int]) -> int:
        middles = map(board.centre, room)
        return sum(0 < x - corner[0] < size[0] and 0 < y - corner[1] < size[1] for x, y in middles)

    return sorted([room for room in all_rooms(board) if area(room) >= SMALLEST_ROOM], key=len, reverse=True)


def is_outside(board: Board, room: list[int]) -> bool:
    """Return whether a room reaches all four corners of the map, as the ground around a building does."""
    return {0, board.width - 1, board.size - board.width, board.size - 1}.issubset(room)


def count_after_shift(board: Board, rooms: list[list[int]], shifted: Board, across: bool, down: bool) -> int:
    """Return how many of a board's rooms are still separate once its walls have moved by half a square."""
    room_of = {square: number for number, room in enumerate(all_rooms(shifted)) for square in room}

    def becomes(room: list[int]) -> int | None:
        under = Counter(
            room_of.get(shifted.square_at(x + dx, y + dy))
            for x, y in map(board.position, room)
            for dx in {0, int(across)}
            for dy in {0, int(down)}
        )
        return under.most_common(1)[0][0]

    return len(set(map(becomes, rooms)))


def room_extent(board: Board, room: list[int]) -> str:
    """Return the corners of the rectangle around a room, such as "E1 to F4"."""
    columns, rows = zip(*map(board.position, room), strict=True)
    first, last = (board.name(board.square_at(end(columns), end(rows))) for end in (min, max))
    return f"{first} to {last}"
