"""Fog, and what the party remembers under it. Both are marks in a scene's state, so undo takes them back too."""

from typing import NamedTuple

from msgspec import Struct

from wildtable.core.game import Game
from wildtable.core.marks import SceneMark, none_of_it
from wildtable.grid.square_set import SquareSet
from wildtable.store.scene import FOG_MARK
from wildtable.table import Table


class _StoredExplored(Struct):
    width: int
    """The map's width when it was stored, since the map may be resized."""
    squares: str
    open_doors: list[int]


EXPLORED_MARK = SceneMark("explored", _StoredExplored, _StoredExplored(0, "", []), players_see=none_of_it)


def has_fog(game: Game) -> bool:
    return FOG_MARK.is_set(game)


def set_fog(game: Game, on: bool) -> None:
    FOG_MARK.set(game, on)


def switch_fog(table: Table, on: bool, scene: int) -> None:
    """Turn a scene's fog on or off, as an entry of the history."""
    table.edit(f"Turn fog {'on' if on else 'off'}", lambda game: set_fog(game, on), scene=scene)


class Explored(NamedTuple):
    """The squares that the party has ever seen, and the doors that were open when it last saw them."""

    squares: SquareSet
    open_doors: tuple[int, ...]

    def store_in(self, game: Game) -> None:
        EXPLORED_MARK.set(game, _StoredExplored(game.board.width, self.squares.hex(), list(self.open_doors)))


def load_explored(game: Game) -> Explored:
    if not EXPLORED_MARK.is_set(game):
        return Explored(SquareSet(), ())
    stored = EXPLORED_MARK.get(game)
    return Explored(SquareSet.from_hex(stored.squares, stored.width, game.board), tuple(stored.open_doors))
