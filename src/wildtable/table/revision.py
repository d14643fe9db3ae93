"""Putting a scene in play on a changed setup."""

from typing import Any

from wildtable.core import limits, load_state, shapes
from wildtable.core.errors import did_you_mean
from wildtable.core.game import Game
from wildtable.core.setup import Setup
from wildtable.refusal import Refusal
from wildtable.store.faults import raise_faults
from wildtable.store.scene import excess_of, read_map

_CHECKED_HERE = ("title", "about", "rating", "wall", "picture")


def close_amends(game: Game) -> None:
    """A reroll goes back to before the last command, which would wipe out whatever was edited since."""
    game.recall = None
    game.offers = tuple(offer for offer in game.offers if not offer.fleeting)


def revised(game: Game, changes: dict[str, Any]) -> Game:
    """The same scene with parts of its setup replaced. `content` and `tables` must be valid already."""
    close_amends(game)
    setup = Setup(game.setup.data | _valid(game.setup, changes))
    moved = load_state.load(setup, game.dump() | {"open_doors": _open_doors(game, setup)})
    for creature in moved.creatures:
        square = game.board.name(creature.at)
        try:
            creature.at = moved.board.square(square)
        except Refusal as refusal:
            raise Refusal(f"Move {creature.name} first: {refusal}") from None
        if not moved.board.enterable(creature.at):
            raise Refusal(f"Move {creature.name} first: {moved.unfit(creature.at)}")
        creature.hp = min(creature.hp, creature.sheet.max_hp)
    return moved


def _valid(setup: Setup, changes: dict[str, Any]) -> dict[str, Any]:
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
        elif key in _CHECKED_HERE:
            valid[key] = reader.table(
                [shapes.FileHeader, shapes.SceneFields], {"system": setup.book.name, key: value}, ""
            )[key]
    if not reader.faults and (excess := excess_of(valid.get("wall", []))):
        reader.fault("wall", excess)
    raise_faults(reader, "The scene")
    return valid


def _open_doors(game: Game, setup: Setup) -> list[int]:
    """Doors go by their place in the list of walls. Those that weren't edited stay as play has left them."""
    was_open = {_identity(wall): index in game.open_doors for index, wall in enumerate(game.setup.data["wall"])}
    return [index for index, wall in enumerate(setup.data["wall"]) if was_open.get(_identity(wall), wall["open"])]


def _identity(wall: dict[str, Any]) -> tuple[object, ...]:
    return wall["kind"], wall["open"], *map(tuple, wall["points"])
