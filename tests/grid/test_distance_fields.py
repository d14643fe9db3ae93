from collections import Counter

import pytest

from wildtable.grid.board import Board
from wildtable.grid.distance_fields import UNREACHABLE, DistanceFields, cost_of
from wildtable.grid.pathfinding import Pathfinder
from wildtable.grid.tie_breaking import tie_breakers

ROWS = [
    "..,,....#...",
    ".#.,.##.#...",
    ".#^..#..####",
    ".####~~.....",
    "......-..=..",
]


@pytest.fixture
def board():
    return Board(ROWS, [], alternating=False)


def test_a_field_agrees_with_the_pathfinder(board):
    field, routes = DistanceFields(board).whole(0), Pathfinder(board, [], []).reach(0, 1000)
    assert {square: field.cost(square) for square in field.within(UNREACHABLE - 1)} == {
        square: cost_of(route.feet) for square, route in routes.items()
    }
    assert field.cost(board.square("L1")) == UNREACHABLE


def test_a_path_is_made_of_steps_and_ends_where_it_should(board):
    fields, end = DistanceFields(board), board.square("L5")
    for ties in tie_breakers(board):
        path = fields.path_from_origin(fields.whole(0), end, ties)
        assert path[-1] == end and all(map(board.can_step, [0, *path], path))


def test_the_tie_breakers_together_favour_no_direction():
    board = Board(["..."] * 3, [], alternating=False)
    firsts = Counter(board.name(ties.neighbours(board.square("B2"))[0]) for ties in tie_breakers(board))
    assert firsts == {"B1": 2, "A2": 2, "C2": 2, "B3": 2}
