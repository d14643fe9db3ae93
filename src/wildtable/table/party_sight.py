"""What the party sees through fog, and what it remembers. The memory is in the scene's state, so undo takes it back."""

from collections.abc import Set
from typing import NamedTuple

from msgspec import Struct

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.marks import SceneMark, none_of_it
from wildtable.core.placement import square_of
from wildtable.core.reach import can_see, squares_of_line
from wildtable.grid.field_of_view import field_of_view
from wildtable.grid.square_set import SquareSet
from wildtable.grid.wall_pieces import wall_pieces


class _StoredExplored(Struct):
    width: int
    """The map's width when it was stored, since the map may be resized."""
    squares: str
    open_doors: list[int]


EXPLORED_MARK = SceneMark("explored", _StoredExplored, _StoredExplored(0, "", []), players_see=none_of_it)


class Explored(NamedTuple):
    """The squares that the party has ever seen, and the doors that were open when it last saw them."""

    squares: SquareSet
    open_doors: tuple[int, ...]

    def after_seeing(self, game: Game, sight: SquareSet) -> "Explored":
        doors_in_view = wall_pieces(game.setup.layout).doors_beside(sight)
        remembered_open = set(self.open_doors) & (set(game.setup.doors) - doors_in_view)
        return Explored(self.squares | sight, tuple(sorted(remembered_open | (set(game.open_doors) & doors_in_view))))

    def store_in(self, game: Game) -> None:
        EXPLORED_MARK.set(game, _StoredExplored(game.board.width, self.squares.hex(), list(self.open_doors)))


def load_explored(game: Game) -> Explored:
    if not EXPLORED_MARK.is_set(game):
        return Explored(SquareSet(), ())
    stored = EXPLORED_MARK.get(game)
    return Explored(SquareSet.from_hex(stored.squares, stored.width, game.board), tuple(stored.open_doors))


class Sight(NamedTuple):
    """The squares and creatures that the party sees from where it stands."""

    squares: SquareSet
    creatures: list[Creature]


def look_through_fog(game: Game, party: Set[int], unhidden: list[Creature]) -> Sight:
    members = [creature for creature in unhidden if creature.id in party]
    squares, on_sight_lines = SquareSet(), {square_of(member) for member in members}
    for viewer in [member for member in members if not member.dead] or members:
        squares |= field_of_view(game.board, square_of(viewer))
        for creature in unhidden:
            if can_see(game, viewer, creature):
                on_sight_lines.update(squares_of_line(game, viewer, creature))
    return Sight(
        squares | SquareSet.of(on_sight_lines), [each for each in unhidden if square_of(each) in on_sight_lines]
    )


def seen_on_the_way(game: Game, party: Set[int]) -> SquareSet:
    """Return what the party saw from every square that it passed through in the last command."""
    squares = SquareSet()
    for square in {square for id, trail in game.trails.items() if id in party for square in trail}:
        squares |= field_of_view(game.board, square)
    return squares
