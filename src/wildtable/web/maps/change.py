"""The base of the map editor's changes."""

from typing import NamedTuple

from msgspec import Struct

from wildtable.core.game import Game
from wildtable.table import Table


class Revision(NamedTuple):
    """A scene with a changed map, and what the history calls the change."""

    text: str
    game: Game


class MapEdit(Struct, tag_field="do", forbid_unknown_fields=True):
    """One step in the editor, as the page posts it. It makes one entry in the history."""


class TerrainChange(MapEdit):
    """A change to a scene's ground, walls or picture, which on a large map is slow enough to need a thread."""

    def revision(self, game: Game) -> Revision | None:
        """Return what the change makes of a copy of the scene, or None if it alters nothing, or raise a Refusal."""
        raise NotImplementedError


class CreatureChange(MapEdit):
    """A change to who is in a scene, or to what the players see of it."""

    def dry_run(self, game: Game) -> None:
        """Make on a copy of the scene whatever part of the change gives the players new ground to see."""

    def apply(self, table: Table, scene: int) -> None:
        """Make the change to a scene, which need not be the open one, or raise a Refusal."""
        raise NotImplementedError
