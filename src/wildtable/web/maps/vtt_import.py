"""Importing a Universal VTT map as a new scene of the campaign."""

from pathlib import PurePosixPath

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from wildtable.multiplayer.secrecy.fog import set_fog
from wildtable.store.pictures import store_picture, stored_name
from wildtable.store.vtt import MAP_BYTES, Unclosed, read_vtt
from wildtable.table.scenes import LONGEST_NAME
from wildtable.web.access import Designer
from wildtable.web.maps.replies import ImportedScene

router = APIRouter()


@router.get("/maps/import")
async def import_page(request: Designer) -> Response:
    return request.render("maps/import.html", game=request.table.game.setup.book.title, most_bytes=MAP_BYTES)


@router.post("/api/maps/import")
async def import_map(
    request: Designer, name: str = "Map", unclosed: Unclosed | None = None, fog: bool = True
) -> Response:
    """Add a scene that has the uploaded map, and the open scene's game and modules."""
    setup = request.table.game.setup.data
    imported = await request.upload_to(read_vtt, MAP_BYTES, name, unclosed)
    game = await run_in_threadpool(
        imported.scene, setup["system"], stored_name(imported.picture or b""), setup["modules"]
    )
    set_fog(game, fog)
    if imported.picture:
        store_picture(request.table.campaign, imported.picture)
    scene = request.table.scenes.add(game, PurePosixPath(name).stem.strip()[:LONGEST_NAME] or "Map")
    return request.json(ImportedScene(scene=scene, summary=imported.summary()))
