"""Where a view finds its pictures. An address changes whenever its picture does, and tells nothing of what is in it."""

import hashlib
import secrets
from typing import Any
from urllib.parse import urlencode

from wildtable.core.creature import Creature
from wildtable.core.setup import Setup
from wildtable.multiplayer.secrecy.explored_map import UNEXPLORED
from wildtable.store.campaign import Campaign
from wildtable.store.pictures import is_kept
from wildtable.store.tiles import Backdrop, Tile

_SALT = secrets.token_bytes(16)


def version(*what: object) -> str:
    return hashlib.blake2b(repr(what).encode(), key=_SALT, digest_size=6).hexdigest()


def shown(tile: Tile, rows: list[str]) -> str:
    """A digit for each of a tile's squares: "0" if `rows` has it as unexplored."""
    return "".join(["0" if symbol == UNEXPLORED else "1" for symbol in tile.part_of(rows)])


def background(campaign: Campaign, setup: Setup, rows: list[str]) -> dict[str, Any] | None:
    """The tiles of the open scene's picture, for a seat that knows the map as `rows`."""
    backdrop = Backdrop.of(setup.data)
    if not backdrop or not is_kept(campaign, backdrop.file):
        return None
    return {
        "tiles": [
            tile._asdict() | {"url": f"/api/maps/tile?x={tile.x}&y={tile.y}&v={version(backdrop, digits)}"}
            for tile in backdrop.tiles()
            if "1" in (digits := shown(tile, rows))
        ]
    }


def token(campaign: Campaign, creature: Creature) -> str | None:
    """For a creature of the open scene, with its true sheet."""
    file = creature.sheet.fields.get("picture", "")
    if not is_kept(campaign, file):
        return None
    return f"/api/maps/token?{urlencode({'name': creature.name, 'v': version(file)})}"
