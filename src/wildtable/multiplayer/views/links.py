"""The addresses that a view gives for sheets and pictures.

A picture's address changes whenever the picture does, and tells nothing of what is in it.
"""

import hashlib
import secrets
from functools import lru_cache
from urllib.parse import urlencode

from wildtable.core.creature import Creature
from wildtable.core.setup import Setup
from wildtable.multiplayer.secrecy.explored_map import UNEXPLORED
from wildtable.multiplayer.views.view_types import MapPicture, PictureTile
from wildtable.store.campaign import Campaign
from wildtable.store.pictures import is_stored
from wildtable.store.tiles import BackgroundPicture, Tile

_SALT = secrets.token_bytes(16)


@lru_cache(maxsize=1024)  # each view asks for every creature's
def sheet_url(name: str) -> str:
    return f"/characters/sheet?{urlencode({'name': name})}"


def picture_version(*ingredients: object) -> str:
    """Return a short hash of all that a picture is made from, for its address."""
    return hashlib.blake2b(repr(ingredients).encode(), key=_SALT, digest_size=6).hexdigest()


def explored_digits(tile: Tile, rows: list[str]) -> str:
    """Return a digit for each of a tile's squares: "0" if `rows` has it as unexplored, or else "1"."""
    return "".join(["0" if symbol == UNEXPLORED else "1" for symbol in tile.part_of(rows)])


def map_picture(campaign: Campaign, setup: Setup, rows: list[str]) -> MapPicture | None:
    """Return the tiles of the open scene's picture, for a seat that knows the map as `rows`."""
    backdrop = BackgroundPicture.of(setup.data)
    if not backdrop or not is_stored(campaign, backdrop.file):
        return None
    tiles = []
    for tile in backdrop.tiles():
        digits = explored_digits(tile, rows)
        if "1" in digits:
            url = f"/api/maps/tile?x={tile.x}&y={tile.y}&v={picture_version(backdrop, digits)}"
            tiles.append(PictureTile(tile.x, tile.y, tile.width, tile.height, url))
    return MapPicture(tiles)


def token_url(campaign: Campaign, creature: Creature) -> str | None:
    """Return the address of a creature's picture. The creature must be in the open scene, with its true sheet."""
    file = creature.sheet.fields.get("picture", "")
    if not is_stored(campaign, file):
        return None
    return f"/api/maps/token?{urlencode({'name': creature.name, 'v': picture_version(file)})}"
