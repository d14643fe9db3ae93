"""Serving pictures: to the Designer whole, and to everyone else only as far as the party has seen."""

from functools import lru_cache

from fastapi import APIRouter, HTTPException, Response

from wildtable.store.campaign import Campaign
from wildtable.store.pictures import WEBP, kept
from wildtable.store.tiles import Backdrop
from wildtable.web.access import Designer, Seated
from wildtable.web.maps.painter import Painter
from wildtable.web.picture_links import shown, version

router = APIRouter(prefix="/api/maps")

_MISSING = "There is no such picture."


@lru_cache(maxsize=1)
def _painter(campaign: Campaign, file: str) -> Painter:
    return Painter(_kept(campaign, file))


def _kept(campaign: Campaign, file: str) -> bytes:
    data = kept(campaign, file)
    if data is None:
        raise HTTPException(404, _MISSING)
    return data


def _reply(data: bytes, lasting: bool) -> Response:
    """A browser may keep it only if it is what the address stands for."""
    return Response(data, media_type=WEBP, headers={"cache-control": "private, max-age=86400"} if lasting else None)


@router.get("/tile")
async def background_tile(request: Seated, x: int, y: int, v: str = "") -> Response:
    """A tile of the open scene's background, with only the squares that the seat has seen."""
    setup = request.table.game.setup.data
    backdrop = Backdrop.of(setup)
    tile = next((tile for tile in backdrop.tiles() if (tile.x, tile.y) == (x, y)), None) if backdrop else None
    if backdrop is None or tile is None:
        raise HTTPException(404, _MISSING)
    digits = shown(tile, request.room.known.chart.rows)
    if request.seat.designer and v != version(backdrop, digits):  # unless viewing as a player
        digits = shown(tile, setup["map"])
    data = await _painter(request.table.campaign, backdrop.file).tile(backdrop, tile, digits)
    return _reply(data, v == version(backdrop, digits))


@router.get("/token")
async def token_picture(request: Seated, name: str, v: str = "") -> Response:
    """The picture of a creature that the seat sees."""
    creature = request.sees(name)
    file = creature.sheet.fields.get("picture", "") if creature else ""
    return _reply(_kept(request.table.campaign, file), v == version(file))


@router.get("/picture")
async def whole_picture(request: Designer, file: str) -> Response:
    return _reply(_kept(request.table.campaign, file), True)
