"""The addresses that a view gives for sheets and pictures.

A picture's address changes whenever the picture does, and tells nothing of what is in it.
"""

import hashlib
import secrets
from functools import lru_cache
from itertools import product
from typing import NamedTuple, Self
from urllib.parse import urlencode

from wildtable.core.creature import Creature
from wildtable.core.placement import square_of
from wildtable.core.setup import Setup
from wildtable.grid.board import Board
from wildtable.grid.square_parts import walls_across
from wildtable.multiplayer.secrecy.explored_map import UNEXPLORED
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge
from wildtable.multiplayer.views.view_types import MapPicture, PictureTile
from wildtable.store.campaign import Campaign
from wildtable.store.pictures import is_stored
from wildtable.store.tiles import BackgroundPicture, Tile

_SALT = secrets.token_bytes(16)
_NEARBY = 2  # squares around a tile, whose exploring may show the other side of a wall in it


class FogOnPicture(NamedTuple):
    """What decides which side of a wall the players see, in a square that the wall runs through."""

    board: Board
    rows: tuple[str, ...]
    viewers: frozenset[int]

    @classmethod
    def of(cls, known: PlayerKnowledge) -> Self | None:
        """Return None if the scene has no fog."""
        if known.explored is None:
            return None
        viewers = frozenset(square_of(each) for each in known.state.creatures if each.id in known.party)
        return cls(known.setup.board(known.explored.open_doors), tuple(known.explored_map.rows), viewers)

    def near(self, tile: Tile, digits: str) -> object:
        """Return what the cutting of a tile at its walls depends on, or None if there is nothing to cut."""
        walls = _hash_of_walls(self.board, tile, digits)
        if walls is None:
            return None
        beside_walls = sorted(square for square in self.viewers if walls_across(self.board, [square]))
        area = tile.with_margin(_NEARBY)
        viewers = [square for square in beside_walls if area.contains(*self.board.position(square))]
        return walls, viewers, explored_digits(area, list(self.rows))


@lru_cache(maxsize=128)
def _hash_of_walls(board: Board, tile: Tile, digits: str) -> int | None:
    places = product(range(tile.y, tile.y + tile.height), range(tile.x, tile.x + tile.width))
    explored = [board.square_at(x, y) for (y, x), digit in zip(places, digits, strict=True) if digit == "1"]
    walls = walls_across(board, explored)
    return hash(frozenset(walls)) if walls else None


@lru_cache(maxsize=1024)  # each view asks for every creature's
def sheet_url(name: str) -> str:
    return f"/characters/sheet?{urlencode({'name': name})}"


def picture_version(*ingredients: object) -> str:
    """Return a short hash of all that a picture is made from, for its address."""
    return hashlib.blake2b(repr(ingredients).encode(), key=_SALT, digest_size=6).hexdigest()


def explored_digits(tile: Tile, rows: list[str]) -> str:
    """Return a digit for each of a tile's squares: "0" if `rows` has it as unexplored, or else "1"."""
    return "".join(["0" if symbol == UNEXPLORED else "1" for symbol in tile.part_of(rows)])


def tile_version(backdrop: BackgroundPicture, tile: Tile, digits: str, fog: FogOnPicture | None) -> str:
    """Return the version of a tile that shows the squares whose digit is "1"."""
    return picture_version(backdrop, digits, fog and fog.near(tile, digits))


def map_picture(
    campaign: Campaign, setup: Setup, rows: list[str], known: PlayerKnowledge | None = None
) -> MapPicture | None:
    """Return the tiles of the open scene's picture, for a seat that knows the map as `rows`.

    `known` is given for any seat but the Designer's.
    """
    backdrop = BackgroundPicture.of(setup.data)
    if not backdrop or not is_stored(campaign, backdrop.file):
        return None
    tiles, fog = [], FogOnPicture.of(known) if known else None
    for tile in backdrop.tiles():
        digits = explored_digits(tile, rows)
        if "1" in digits:
            url = f"/api/maps/tile?x={tile.x}&y={tile.y}&v={tile_version(backdrop, tile, digits, fog)}"
            tiles.append(PictureTile(tile.x, tile.y, tile.width, tile.height, url))
    return MapPicture(tiles)


def token_url(campaign: Campaign, creature: Creature) -> str | None:
    """Return the address of a creature's picture. The creature must be in the open scene, with its true sheet."""
    file = creature.sheet.fields.get("picture", "")
    if not is_stored(campaign, file):
        return None
    return f"/api/maps/token?{urlencode({'name': creature.name, 'v': picture_version(file)})}"
