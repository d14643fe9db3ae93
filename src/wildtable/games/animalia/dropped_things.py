"""Things that lie on the ground, having been dropped or thrown (A18).

Each is kept with its square's name, so that it stays put when the Designer redraws the map.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from msgspec import Struct

from wildtable.core.marks import SceneMark, Sees
from wildtable.games.animalia import schema
from wildtable.games.animalia.inventory import Thing, without
from wildtable.grid.squares import NOWHERE

if TYPE_CHECKING:
    from wildtable.core.game import Game

_ICONS: Final = {"weapon": "🗡️", "armor": "🧥", "shield": "🛡️", "item": "🎒"}


class DroppedThing(Struct, array_like=True, frozen=True):
    square_name: str
    kind: str
    name: str

    @property
    def thing(self) -> Thing:
        return Thing(self.kind, self.name)

    def square(self, game: Game) -> int:
        """Return the square that it lies on, or NOWHERE if the map no longer has that square."""
        return game.board.find_square(self.square_name)


def _in_sight(things: list[DroppedThing], sees: Sees) -> list[DroppedThing]:
    return [dropped for dropped in things if sees(dropped.square_name)]


DROPPED_THINGS: Final = SceneMark("ground", list[DroppedThing], [], players_see=_in_sight)


def put_down(game: Game, thing: Thing, square: int) -> None:
    dropped = DroppedThing(game.board.name(square), thing.kind, thing.name)
    DROPPED_THINGS.set(game, [*DROPPED_THINGS.get(game), dropped])


def remove(game: Game, dropped: DroppedThing) -> None:
    DROPPED_THINGS.set(game, without(DROPPED_THINGS.get(game), dropped))


def report(game: Game) -> list[dict[str, str]]:
    """Return the `ground` of the scene's reported state: each thing that lies on the map."""
    return [
        {"at": dropped.square_name, "name": dropped.name, "icon": _icon(game, dropped)}
        for dropped in DROPPED_THINGS.get(game)
        if dropped.square(game) != NOWHERE
    ]


def _icon(game: Game, dropped: DroppedThing) -> str:
    item = game.setup.find_definition(schema.Item, dropped.name) if dropped.kind == "item" else None
    return item.icon if item and item.icon else _ICONS[dropped.kind]
