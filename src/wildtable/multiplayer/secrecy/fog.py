"""Fog, and what the party remembers under it. Both are in a scene's state, so undo takes them back too."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wildtable.core.game import Game
from wildtable.grid.board import Board
from wildtable.grid.field_of_view import digits
from wildtable.multiplayer.secrecy import turn_marker
from wildtable.store.scene import FOG

_EXPLORED = "explored"


def has_fog(game: Game) -> bool:
    return FOG in game.marks


def set_fog(game: Game, on: bool) -> None:
    game.mark(FOG, on)


def marks_in_sight(marks: dict[str, Any], sees: Callable[[str], bool]) -> dict[str, Any]:
    """Games keep what lies on the ground in lists. An item's place is its first value, or else its `squares`."""

    def seen(item: Any) -> Any:
        if isinstance(item, dict) and "squares" in item:
            squares = list(filter(sees, item["squares"]))
            return item | {"squares": squares} if squares else None
        return None if isinstance(item, list) and item and isinstance(item[0], str) and not sees(item[0]) else item

    return {
        key: [kept for kept in map(seen, value) if kept is not None] if isinstance(value, list) else value
        for key, value in marks.items()
        if key not in (_EXPLORED, turn_marker.MARK)
    }


class Explored(NamedTuple):
    squares: int = 0
    open_doors: tuple[int, ...] = ()
    """As they stood when they were last seen."""

    def keep(self, game: Game) -> None:
        doors = list(self.open_doors)
        game.mark(_EXPLORED, {"width": game.board.width, "squares": f"{self.squares:x}", "open_doors": doors})


def explored(game: Game) -> Explored:
    kept = game.marks.get(_EXPLORED)
    if not kept:
        return Explored()
    return Explored(_fitted(int(kept["squares"], 16), kept["width"], game.board), tuple(kept["open_doors"]))


def _fitted(squares: int, width: int, board: Board) -> int:
    """The map may have been resized since."""
    if width != board.width:
        old = digits(squares, width * board.height)
        rows = [old[y * width : (y + 1) * width].ljust(board.width, "0")[: board.width] for y in range(board.height)]
        squares = int("".join(rows)[::-1], 2)
    return squares & (1 << board.size) - 1
