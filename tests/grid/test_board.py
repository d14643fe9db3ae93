from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wildtable.grid.board import Board
from wildtable.grid.ground import SOLID
from wildtable.grid.squares import column_name, coordinates
from wildtable.grid.walls import UNIT, Segment
from wildtable.refusal import Refusal

SIDE = 6
squares = st.integers(0, SIDE * SIDE - 1)
grounds = st.lists(st.text("....#", min_size=SIDE, max_size=SIDE), min_size=SIDE, max_size=SIDE)
points = st.integers(-2, 2 * SIDE + 2).map(lambda halves: halves * UNIT // 2) | st.integers(0, SIDE * UNIT)
segments = st.lists(st.builds(Segment, points, points, points, points, st.just(True)), max_size=4)


def centre(square):
    return square % SIDE * UNIT + UNIT // 2, square // SIDE * UNIT + UNIT // 2


@given(st.integers(0, 18_000))
def test_a_columns_name_reads_back(column):
    assert coordinates(f"{column_name(column)}7") == (column, 6)


def test_columns_go_on_past_z():
    board = Board(["." * 30], [], False)
    assert [board.name(square) for square in (25, 26, 27)] == ["Z1", "AA1", "AB1"]
    with pytest.raises(Refusal, match="AE1 is off the map, which runs from A1 to AD1"):
        board.square("ae1")


@given(grounds, segments, squares, squares)
def test_sight_is_the_same_both_ways(rows, walls, a, b):
    board = Board(rows, walls, False)
    assert board.line(a, b).clear == board.line(b, a).clear


@given(squares, squares)
def test_a_line_crosses_the_squares_whose_inside_it_passes(a, b):
    (x1, y1), (x2, y2) = centre(a), centre(b)
    along = [(x1 + (x2 - x1) * Fraction(i, 601), y1 + (y2 - y1) * Fraction(i, 601)) for i in range(601)]
    inside = {y // UNIT * SIDE + x // UNIT for x, y in along if x % UNIT and y % UNIT}
    assert set(Board(["." * SIDE] * SIDE, [], False).line(a, b).crossed) == inside - {a, b}


@given(segments, squares)
def test_thin_walls_stop_exactly_the_lines_and_steps_that_touch_them(walls, a):
    board = Board(["." * SIDE] * SIDE, walls, False)
    for b in set(range(SIDE * SIDE)) - {a}:
        touched = any(wall.touches(*centre(a), *centre(b)) for wall in walls)
        assert board.line(a, b).clear != touched
        assert (b in board.steps(a)) == (board.distance(a, b) == 5 and not touched)


@pytest.mark.parametrize(("right", "below"), list(product(".#", repeat=2)))
def test_one_wall_at_a_corner_stops_a_step_and_two_stop_sight(right, below):
    board = Board([f".{right}", f"{below}."], [], False)
    walls = board.ground.count(SOLID)
    assert (3 in board.steps(0), board.line(0, 3).clear) == (walls == 0, walls < 2)


def test_a_window_stops_steps_but_not_sight_and_a_door_both_until_it_opens(play):
    walls = 'wall = [{ points = [[1, 0], [1, 1]], kind = "door" }, { points = [[3, 0], [3, 1]], kind = "window" }]'
    story = play(f'map = "....."\n{walls}', Pip="A1", Rat="E1")
    story.refuses("Pip move B1")
    assert story.do("give Pip frightened from Rat")["Pip"].conditions == []
    assert "beside that door" in story.refuses("Rat open 1")
    story.do("Pip open", "Pip move C1").refuses("Pip move D1")
    assert story.do("give Pip frightened from Rat")["Pip"].conditions == ["frightened"]
    story.do("door 1 close").refuses("Pip move A1")
    story.do("undo", "Pip move A1")
