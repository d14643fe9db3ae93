"""The drawn shadows, against the rules' own lines of sight."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wildtable.grid.board import Board
from wildtable.grid.field_of_view import field_of_view
from wildtable.grid.ground import SOLID
from wildtable.grid.walls import UNIT, Segment

SIDE = 9
ROWS = st.lists(st.text("....#", min_size=SIDE, max_size=SIDE), min_size=SIDE, max_size=SIDE)


@settings(max_examples=150)
@given(ROWS, st.integers(0, SIDE * SIDE - 1), st.integers(1, SIDE - 1), st.booleans())
def test_nothing_is_seen_through_a_wall_that_crosses_the_map(rows, eye, line, upright):
    ends = (line * UNIT, 0, line * UNIT, SIDE * UNIT) if upright else (0, line * UNIT, SIDE * UNIT, line * UNIT)
    board = Board(rows, [Segment(*ends, True)], False)
    assume(board.ground[eye] != SOLID)

    def beyond(square):
        return (square % SIDE if upright else square // SIDE) >= line

    seen = field_of_view(board, eye)
    open_ground = [square for square in range(board.size) if square in seen and board.ground[square] != SOLID]
    assert {beyond(square) for square in open_ground} == {beyond(eye)}


@settings(max_examples=150)
@given(ROWS, st.integers(0, SIDE * SIDE - 1))
def test_every_square_that_can_be_stepped_to_is_seen(rows, eye):
    board = Board(rows, [], False)
    assume(board.ground[eye] != SOLID)
    seen = field_of_view(board, eye)
    for square in board.steps(eye):
        assert square in seen


def test_a_pillar_hides_what_is_behind_it_and_a_window_does_not():
    pillar = Board([".....", ".#...", "....."], [], False)
    assert field_of_view(pillar, 5).rows(pillar)[1] == "11000"
    window = Board(["..."], [Segment(UNIT, 0, UNIT, UNIT, False)], False)
    assert field_of_view(window, 0).digits(3) == "111"
