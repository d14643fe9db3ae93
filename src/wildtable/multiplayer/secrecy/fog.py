"""Whether a scene has fog. It is a mark in the scene's state, so undo takes a change back."""

from wildtable.core.game import Game
from wildtable.store.scene import FOG_MARK
from wildtable.table import Table


def has_fog(game: Game) -> bool:
    return FOG_MARK.is_set(game)


def set_fog(game: Game, on: bool) -> None:
    FOG_MARK.set(game, on)


def switch_fog(table: Table, on: bool, scene: int) -> None:
    """Turn a scene's fog on or off, as an entry of the history."""
    table.edit(f"Turn fog {'on' if on else 'off'}", lambda game: set_fog(game, on), scene=scene)
