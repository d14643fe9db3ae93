"""The parts into which walls and closed doors divide a board."""

# Not compiled: simulation never runs it.

from functools import lru_cache
from math import dist

from wildtable.grid.board import Board

SMALLEST_ROOM = 4  # squares; a smaller space is a cupboard, or the inside of a pillar


@lru_cache(maxsize=2)
def largest_room(board: Board) -> list[int]:
    """Return the squares of the largest room, those nearest to its middle first, or none if no square can be entered.

    Ground that reaches a corner of the map is likely to be outside the walls, so any other room is preferred to it.

    >>> board = Board([".......", ".####..", ".#..#..", ".#..#..", ".####.."], [], alternating=False)
    >>> sorted(map(board.name, largest_room(board)))
    ['C3', 'C4', 'D3', 'D4']
    """
    corners = {0, board.width - 1, board.size - board.width, board.size - 1}

    def rank(room: list[int]) -> tuple[bool, int]:
        return len(room) >= SMALLEST_ROOM and corners.isdisjoint(room), len(room)

    room = max(all_rooms(board), key=rank, default=list[int]())
    middle = [sum(axis) / len(room) for axis in zip(*map(board.position, room), strict=True)]
    return sorted(room, key=lambda square: dist(board.position(square), middle))


def all_rooms(board: Board) -> list[list[int]]:
    """Return each group of squares that a creature can walk between."""
    rooms, reached = [], set[int]()
    for start in range(board.size):
        if start not in reached and board.enterable(start):
            room = [start]
            reached.add(start)
            for square in room:
                further = [to for to in board.steps(square) if to not in reached]
                reached.update(further)
                room += further
            rooms.append(room)
    return rooms
