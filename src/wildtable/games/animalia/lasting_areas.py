"""Areas of smoke or hazard that a talent or an item leaves on the map for some rounds.

Each is kept with its squares' names, so that it stays put when the Designer redraws the map.
"""

# Not compiled: it defines a Struct.

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from msgspec.structs import asdict, replace

from wildtable.core import reach
from wildtable.core.area import Area
from wildtable.core.clock import duration
from wildtable.core.creature import Creature
from wildtable.core.log import NOTE, area_part, square_part
from wildtable.core.marks import SceneMark, Sees
from wildtable.core.names import counted
from wildtable.games.animalia import schema, wording
from wildtable.games.animalia.rounding import divide_rounding_up
from wildtable.grid.ground import DANGEROUS, FLOOR, SOLID, UNEVEN
from wildtable.grid.squares import NOWHERE

if TYPE_CHECKING:
    from wildtable.core.game import Game

_ICONS: Final = {"smoke": "💨", "hazard": "⚠️"}


class LastingArea(schema.Leaves, kw_only=True):
    """What one use has left on the map. It has the name of the talent or item."""

    name: str
    icon: str
    squares: list[str]
    until: int  # when it ends, on the game's clock


def _in_sight(areas: list[LastingArea], sees: Sees) -> list[LastingArea]:
    """Return the areas cut down to the squares that the players see, leaving out those with none."""
    cut = [replace(area, squares=[name for name in area.squares if sees(name)]) for area in areas]
    return [area for area in cut if area.squares]


LASTING_AREAS: Final = SceneMark("areas", list[LastingArea], [], players_see=_in_sight)


def add(game: Game, name: str, icon: str, leaves: schema.Leaves, area: Area) -> None:
    """Leave smoke or a hazard in an area."""
    squares = [game.board.name(square) for square in area.squares(game) if _can_cover(game, leaves, square)]
    until = game.clock + leaves.rounds * game.setup.round_seconds
    new = LastingArea(**asdict(leaves), name=name, icon=icon or _ICONS[leaves.kind], squares=squares, until=until)
    _store(game, [*LASTING_AREAS.get(game), new])
    if game.logging:
        game.say(
            NOTE,
            "For {}, it covers {} around {}. {}",
            counted(leaves.rounds, "round"),
            counted(len(squares), "square"),
            square_part(game.board, area.centre),
            wording.lasting_area(leaves),
        )


def _can_cover(game: Game, leaves: schema.Leaves, square: int) -> bool:
    """Return whether it can be left on the square. Smoke fills all but walls, and a hazard needs open ground."""
    ground = game.board.ground[square]
    return ground != SOLID if leaves.kind == "smoke" else ground in (FLOOR, UNEVEN, DANGEROUS)


def expire(game: Game, seconds: int) -> None:
    """Remove the areas that end within the seconds that are about to pass."""
    areas, now = LASTING_AREAS.get(game), game.clock + seconds
    ended = [area for area in areas if area.until <= now]
    for area in ended:
        game.say(NOTE, "Nothing is left of the {}", area_part(area.name))
    if ended:
        _store(game, [area for area in areas if area.until > now])


def _store(game: Game, areas: list[LastingArea]) -> None:
    """Store the areas, and make the hazards' squares dangerous ground on the board."""
    LASTING_AREAS.set(game, areas)
    hazards = tuple([square for area in areas if area.kind == "hazard" for square in area.squares])
    if hazards != game.hazards:
        game.set_hazards(hazards)


def smoke_between(game: Game, attacker: Creature, target: Creature) -> bool:
    """Return whether the line between two creatures begins in smoke, ends in it or crosses it."""
    smoke = {name for area in LASTING_AREAS.get(game) if area.kind == "smoke" for name in area.squares}
    return bool(smoke) and any(game.board.name(each) in smoke for each in reach.squares_of_line(game, attacker, target))


def hazard_at(game: Game, square: int) -> LastingArea | None:
    """Return the latest hazard that was left on the square, if there is one."""
    name = game.board.name(square)
    hazards = [area for area in LASTING_AREAS.get(game) if area.kind == "hazard" and name in area.squares]
    return hazards[-1] if hazards else None


def report(game: Game) -> list[dict[str, object]]:
    """Return the `areas` of the scene's reported state."""
    return [
        {
            "name": area.name,
            "icon": area.icon,
            "about": wording.lasting_area(area),
            "ends": f"in {_time_left(game, area.until - game.clock)}",
            "look": "haze" if area.kind == "smoke" else "hazard",
            "squares": [name for name in area.squares if game.board.find_square(name) != NOWHERE],
        }
        for area in LASTING_AREAS.get(game)
    ]


def _time_left(game: Game, seconds: int) -> str:
    if game.fighting:
        return counted(divide_rounding_up(seconds, game.setup.round_seconds), "round")
    return duration(seconds)
