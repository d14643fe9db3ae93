"""What play leaves on the map: things that lie about, and areas of smoke or hazard that last a while.

Both are scene marks that go by squares' names, so they stay put when the Designer redraws the map.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from msgspec.structs import asdict

from wildtable.core.clock import duration
from wildtable.core.log import NOTE
from wildtable.core.names import counted, fold
from wildtable.core.schema import typed
from wildtable.games.animalia import schema, wording
from wildtable.grid.board import DANGEROUS, FLOOR, SOLID, UNEVEN, Board
from wildtable.grid.squares import NOWHERE, coordinates

if TYPE_CHECKING:
    from wildtable.core.game import Game

THINGS: Final = "ground"  # [square, kind, name] for each
AREAS: Final = "areas"  # a use's `leaves` table for each, with its `name`, `icon`, `squares` and `until`
_ICONS: Final = {"weapon": "🗡️", "armor": "🧥", "shield": "🛡️", "item": "🎒", "smoke": "💨", "hazard": "⚠️"}


def locate(board: Board, name: str) -> int:
    """The square of that name, or NOWHERE if the map no longer has it."""
    place = coordinates(name)
    return place[1] * board.width + place[0] if place and board.contains(place[0], place[1]) else NOWHERE


def lying_about(game: Game) -> list[list[str]]:
    things: list[list[str]] = game.marks.get(THINGS, [])
    return things


def put_down(game: Game, square: int, kind: str, name: str) -> None:
    game.mark(THINGS, [*lying_about(game), [game.board.name(square), kind, name]])


def areas(game: Game) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = game.marks.get(AREAS, [])
    return found


def squares_for(board: Board, kind: str, centre: int, diameter: int) -> list[int]:
    """Smoke fills all but walls, and a hazard needs open ground."""
    inside = [square for square in board.around(centre, diameter // 2) if board.covers(centre, diameter, square)]
    if kind == "smoke":
        return [square for square in inside if board.ground[square] != SOLID]
    return [square for square in inside if board.ground[square] in (FLOOR, UNEVEN, DANGEROUS)]


def leave(game: Game, name: str, icon: str, leaves: schema.Leaves, centre: int, diameter: int) -> None:
    board = game.board
    squares = [board.name(square) for square in squares_for(board, leaves.kind, centre, diameter)]
    until = game.clock + leaves.rounds * game.setup.round_seconds
    icon = icon or _ICONS[leaves.kind]
    _keep(game, [*areas(game), {**asdict(leaves), "name": name, "icon": icon, "squares": squares, "until": until}])
    if game.logging:
        extent = f"{counted(len(squares), 'square')} around {board.name(centre)}"
        game.say(
            NOTE, "For {}, it covers {}. {}", counted(leaves.rounds, "round"), extent, wording.lasting_area(leaves)
        )


def fade(game: Game, seconds: int) -> None:
    """That much time is about to pass."""
    now = game.clock + seconds
    for area in areas(game):
        if area["until"] <= now:
            game.say(NOTE, "Nothing is left of the {}", area["name"])
            _keep(game, [other for other in areas(game) if other is not area])


def _keep(game: Game, kept: list[dict[str, Any]]) -> None:
    game.mark(AREAS, kept)
    hazards = tuple([square for area in kept if area["kind"] == "hazard" for square in area["squares"]])
    if hazards != game.hazards:
        game.set_hazards(hazards)


def smoky(game: Game, start: int, end: int) -> bool:
    """Whether a line begins in smoke, ends in it or crosses it."""
    board = game.board
    names = [board.name(square) for square in [start, end, *board.line(start, end).crossed]]
    return any(area["kind"] == "smoke" and any(name in area["squares"] for name in names) for area in areas(game))


def danger(game: Game, square: int) -> dict[str, Any]:
    """The `damage`, `type` and `gives` of a dangerous square: the latest hazard's there, or else the scene's own."""
    danger: dict[str, Any] = game.setup.data["tables"]["dangerous"]
    for area in areas(game):
        if area["kind"] == "hazard" and game.board.name(square) in area["squares"]:
            danger = area
    return danger


def report(game: Game) -> dict[str, Any]:
    board = game.board
    return {
        "ground": [
            {"at": at, "name": name, "icon": _icon(game, kind, name)}
            for at, kind, name in lying_about(game)
            if locate(board, at) != NOWHERE
        ],
        "areas": [
            {
                "name": area["name"],
                "icon": area["icon"],
                "about": wording.lasting_area(typed(area, schema.Leaves)),
                "ends": f"in {_time_left(game, area['until'] - game.clock)}",
                "look": "haze" if area["kind"] == "smoke" else "hazard",
                "squares": [name for name in area["squares"] if locate(board, name) != NOWHERE],
            }
            for area in areas(game)
        ],
    }


def _icon(game: Game, kind: str, name: str) -> str:
    icon: str = game.setup.content.get(kind, {}).get(fold(name), {}).get("icon", "")
    return icon or _ICONS[kind]


def _time_left(game: Game, seconds: int) -> str:
    return counted(-(-seconds // game.setup.round_seconds), "round") if game.fighting else duration(seconds)
