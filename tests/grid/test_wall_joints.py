"""Wall ends within a twentieth of a square of another wall are joined to it."""

from random import Random

import pytest

from wildtable.grid.field_of_view import field_of_view
from wildtable.grid.layout import MapLayout

ROWS = ["......"] * 6


def wall(*points, kind="wall"):
    return {"points": list(points), "kind": kind, "open": False}


def leaks(board):
    """Whether sight and steps go through the point where C3 and D4 meet."""
    return board.line(board.square("B2"), board.square("E5")).clear, board.can_step(14, 21)


@pytest.mark.parametrize(
    ("walls", "joined"),
    [
        ([wall((0, 3), (2.99, 3)), wall((3, 2.99), (3, 0))], True),
        ([wall((0, 3), (2.975, 3)), wall((3.025, 3), (6, 3))], True),
        ([wall((0, 3), (2.97, 3)), wall((3.03, 3), (6, 3))], False),
        ([wall((0, 3), (2.99, 3)), wall((3.01, 3), (6, 3), kind="door")], True),
        ([wall((0, 3), (2.98, 3)), wall((0.02, 0), (6.02, 6))], True),
        ([wall((2.99, 3), (0, 3), (0, 0), (3, 0), (3, 2.99))], True),
    ],
)
def test_a_hairline_stops_sight_and_steps(walls, joined):
    assert leaks(MapLayout(ROWS, walls, False).board((), ())) == (not joined, not joined)


def test_fog_does_not_lift_through_a_hairline():
    board = MapLayout(ROWS, [wall((0, 3), (2.89, 3)), wall((2.92, 3), (3, 3), (3, 0))], False).board((), ())
    assert field_of_view(board, board.square("C3")).rows(board) == ["111000"] * 3 + ["000000"] * 3


def test_an_open_door_takes_its_joints_with_it():
    layout = MapLayout(ROWS, [wall((0, 3), (2.99, 3)), wall((3.01, 3), (6, 3), kind="door")], False)
    assert [leaks(layout.board(doors, ())) for doors in ((), (1,))] == [(False, False), (True, True)]


def test_an_edited_map_has_the_joints_of_a_new_one():
    def segments(layout):
        at = layout.board((), ()).wall_index().at
        return sorted((square, each.x1, each.y1, each.x2, each.y2) for square in at for each in at[square])

    random = Random(1)
    walls = [
        wall(*[[random.randint(0, 6) + random.randint(-3, 3) / 100 for _ in "xy"] for _ in "ab"]) for _ in range(60)
    ]
    before = MapLayout(ROWS, walls[:57], False)
    assert segments(before)
    assert segments(MapLayout(ROWS, walls[3:], False, before)) == segments(MapLayout(ROWS, walls[3:], False))
