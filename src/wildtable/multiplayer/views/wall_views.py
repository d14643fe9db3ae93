"""A map's thin walls as a view shows them. A map may have thousands, and they seldom change, so they are cached."""

from functools import lru_cache

from wildtable.core.game import Game
from wildtable.grid.thin_walls import ThinWalls
from wildtable.multiplayer.views.view_types import WallView


def wall_views(game: Game) -> list[WallView]:
    return _views(game.setup.layout.thin_walls, game.open_doors)


@lru_cache(maxsize=4)
def _views(walls: ThinWalls, open_doors: tuple[int, ...]) -> list[WallView]:
    door_numbers, opened = {door: number for number, door in enumerate(walls.doors, 1)}, set(open_doors)
    return [
        WallView(wall["kind"], wall["points"], index in opened, door_numbers.get(index))
        for index, wall in enumerate(walls.data)
    ]
