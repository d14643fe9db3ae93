from hypothesis import given
from hypothesis import strategies as st

from wildtable.grid.board import Board
from wildtable.grid.square_set import SquareSet

boards = st.builds(lambda width, height: Board(["." * width] * height, [], False), st.integers(1, 9), st.integers(1, 9))


def some_squares(board):
    return st.sets(st.integers(0, board.size - 1))


@given(boards, st.data())
def test_it_unites_as_a_set_does(board, data):
    one, other = data.draw(some_squares(board)), data.draw(some_squares(board))
    union = SquareSet.of(one) | SquareSet.of(other)
    assert {square for square in range(-1, board.size + 1) if square in union} == one | other
    assert SquareSet.from_digits(union.digits(board.size)) == union


@given(boards, boards, st.data())
def test_a_stored_set_keeps_the_same_named_squares_on_a_resized_map(old, new, data):
    squares = data.draw(some_squares(old))
    fitted = SquareSet.from_hex(SquareSet.of(squares).hex(), old.width, new)
    kept = {new.find_square(old.name(square)) for square in squares} - {-1}
    assert fitted == SquareSet.of(kept)


def test_it_masks_the_rest_of_a_map():
    assert SquareSet.of([1, 2]).mask([".#~", "^.."], "?") == ["?#~", "???"]
