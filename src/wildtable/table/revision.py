"""Changing the setup of a scene that is in play, such as its map or house rules."""

from collections.abc import Mapping
from typing import Any, cast

from wildtable.core import limits, load_state, shapes
from wildtable.core.errors import did_you_mean
from wildtable.core.game import Game
from wildtable.core.placement import no_room_for, place, square_of
from wildtable.core.plain_data import SetupData
from wildtable.core.setup import Setup
from wildtable.grid.walls import WallData
from wildtable.refusal import Refusal
from wildtable.store.faults import raise_faults
from wildtable.store.scene import read_map, wall_limit_fault

_PLAIN_PARTS = ("title", "about", "rating", "wall", "picture")


def close_amends(game: Game) -> None:
    """Withdraw every offer to reroll, compose or parry, as is needed before an edit.

    Taking one goes back to before the last command, which would wipe out whatever was edited since.
    """
    game.recall = None
    game.offers = tuple(offer for offer in game.offers if not offer.fleeting)


def revised(game: Game, changes: Mapping[str, object]) -> Game:
    """Return the same scene with parts of its setup replaced. `content` and `tables` must be valid already."""
    close_amends(game)
    setup = Setup(cast(SetupData, {**game.setup.data, **_validated(game.setup, changes)}), game.setup)
    moved = load_state.load(setup, game.dump() | {"open_doors": _open_doors(game, setup)})
    for creature in moved.creatures:
        name = game.board.name(square_of(creature))
        try:
            square = moved.board.square(name)
        except Refusal as refusal:
            raise Refusal(f"Move {creature.name} first: {refusal}") from None
        if not moved.board.enterable(square):
            raise Refusal(f"Move {creature.name} first: {no_room_for(moved, creature, square)}")
        place(moved, creature, square)
        creature.hp = min(creature.hp, creature.sheet.max_hp)
    return moved


def _validated(setup: Setup, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return the changes as a setup stores them, or refuse them with all of their faults."""
    reader = shapes.reader(setup.books)
    known = [key for key in setup.data if key != "system"]
    valid = dict(changes)
    for key, value in changes.items():
        if key not in known:
            reader.fault(key, f"is not a part of a scene that can be changed.{did_you_mean(key, known)}")
        elif key == "map":
            valid[key] = read_map(reader, value if isinstance(value, str) else "\n".join(value))
        elif key == "house_rules":
            valid[key] = reader.table(shapes.house_shapes(setup.books), value, key, fill=False)
        elif key == "wall" and isinstance(value, list) and len(value) <= limits.WALL_SEGMENTS:
            old = set(map(id, setup.data["wall"]))  # reading thousands of them again would slow every stroke
            valid[key] = [
                wall if id(wall) in old else reader.table([shapes.Wall], wall, f"wall {number}")
                for number, wall in enumerate(value, 1)
            ]
        elif key in _PLAIN_PARTS:
            valid[key] = reader.table(
                [shapes.FileHeader, shapes.SceneFields], {"system": setup.book.name, key: value}, ""
            )[key]
    if not reader.faults and (fault := wall_limit_fault(valid.get("wall", []))):
        reader.fault("wall", fault)
    raise_faults(reader, "The scene")
    return valid


def _open_doors(game: Game, setup: Setup) -> list[int]:
    """Return the indexes of the open doors among the new walls. A door that wasn't edited stays as play left it."""
    old, new, opened = game.setup.data["wall"], setup.data["wall"], set(game.open_doors)
    was_open = {_door_key(old[door]): door in opened for door in game.setup.doors}
    return [door for door in setup.doors if was_open.get(_door_key(new[door]), new[door]["open"])]


def _door_key(door: WallData) -> tuple[object, ...]:
    return door["open"], *map(tuple, door["points"])
