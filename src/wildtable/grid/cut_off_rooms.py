"""Finding the rooms of a map that nobody can walk to, and whether another grid would join them."""

# Not compiled: simulation never runs it.

from collections import Counter

from wildtable.grid.board import Board
from wildtable.grid.rooms import SMALLEST_ROOM, all_rooms


def separate_rooms(board: Board) -> list[list[int]]:
    """Return the rooms that no step joins, largest first, leaving out cupboards and the ground around a building."""
    corners = {0, board.width - 1, board.size - board.width, board.size - 1}
    rooms = [room for room in all_rooms(board) if len(room) >= SMALLEST_ROOM and len(corners.intersection(room)) < 3]
    return sorted(rooms, key=len, reverse=True)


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
    """Return where a room is, such as "E1 to F4"."""
    return f"{board.name(min(room))} to {board.name(max(room))}"
