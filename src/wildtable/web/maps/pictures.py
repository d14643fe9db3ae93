"""Serving pictures: to the Designer whole, and to everyone else only as far as the party has seen."""

from functools import lru_cache

from fastapi import APIRouter, HTTPException, Response

from wildtable.multiplayer.views.links import FogOnPicture, explored_digits, picture_version, tile_version
from wildtable.store.campaign import Campaign
from wildtable.store.pictures import WEBP, stored_picture
from wildtable.store.tiles import BackgroundPicture
from wildtable.web.access import Designer, Seated
from wildtable.web.maps.tile_renderer import TileRenderer

router = APIRouter(prefix="/api/maps")

_MISSING = "There is no such picture."


@lru_cache(maxsize=1)
def _renderer(campaign: Campaign, file: str) -> TileRenderer:
    return TileRenderer(_picture_bytes(campaign, file))


def _picture_bytes(campaign: Campaign, file: str) -> bytes:
    data = stored_picture(campaign, file)
    if data is None:
        raise HTTPException(404, _MISSING)
    return data


def _reply(data: bytes, cacheable: bool) -> Response:
    """Answer with a picture. A browser may cache it only if it is the version that its address names."""
    return Response(data, media_type=WEBP, headers={"cache-control": "private, max-age=86400"} if cacheable else None)


@router.get("/tile")
async def background_tile(request: Seated, x: int, y: int, v: str = "") -> Response:
    """Answer with a tile of the open scene's background, with only the squares that the seat has seen."""
    setup = request.table.game.setup.data
    backdrop = BackgroundPicture.of(setup)
    tile = next((tile for tile in backdrop.tiles() if (tile.x, tile.y) == (x, y)), None) if backdrop else None
    if backdrop is None or tile is None:
        raise HTTPException(404, _MISSING)
    known = request.room.known
    digits, fog = explored_digits(tile, known.explored_map.rows), FogOnPicture.of(known)
    if request.seat.designer and v != tile_version(backdrop, tile, digits, fog):  # unless viewing as a player
        digits, fog = explored_digits(tile, setup["map"]), None
    data = await _renderer(request.table.campaign, backdrop.file).tile(backdrop, tile, digits, fog)
    return _reply(data, v == tile_version(backdrop, tile, digits, fog))


@router.get("/token")
async def token_picture(request: Seated, name: str, v: str = "") -> Response:
    """Answer with the picture of a creature that the seat sees."""
    creature = request.sees(name)
    file = creature.sheet.fields.get("picture", "") if creature else ""
    return _reply(_picture_bytes(request.table.campaign, file), v == picture_version(file))


@router.get("/picture")
async def whole_picture(request: Designer, file: str) -> Response:
    return _reply(_picture_bytes(request.table.campaign, file), True)
