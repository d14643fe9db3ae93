"""Importing a Universal VTT map as a new scene of the campaign."""

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from wildtable.multiplayer.secrecy.fog import set_fog
from wildtable.store.pictures import store_picture, stored_name
from wildtable.store.vtt import MAP_BYTES, Unclosed, read_vtt, scene_name
from wildtable.table.scenes import LONGEST_NAME
from wildtable.web.access import Designer
from wildtable.web.maps.replies import ImportedScene

router = APIRouter()


@router.get("/maps/import")
async def import_page(request: Designer) -> Response:
    return request.render(
        "maps/import.html", game=request.table.game.setup.book.title, most_bytes=MAP_BYTES, longest_name=LONGEST_NAME
    )


@router.post("/api/maps/import")
async def import_map(
    request: Designer,
    name: str = "Map",
    title: str = "",
    unclosed: Unclosed | None = None,
    fog: bool = True,
    shift_right: float = 0,
    shift_down: float = 0,
    ask_to_shift: bool = False,
) -> Response:
    """Add a scene that has the uploaded map, and the open scene's game and modules.

    With `ask_to_shift`, nothing is added if shifting the grid would join rooms, so that the caller can choose.
    """
    setup = request.table.game.setup.data
    imported = await request.upload_to(read_vtt, MAP_BYTES, name, unclosed, (shift_right, shift_down))
    reply = ImportedScene(summary=imported.summary(), notes=imported.notes, better_shift=imported.better_shift)
    if ask_to_shift and imported.better_shift:
        return request.json(reply)
    game = await run_in_threadpool(
        imported.scene, setup["system"], stored_name(imported.picture or b""), setup["modules"]
    )
    set_fog(game, fog)
    if imported.picture:
        store_picture(request.table.campaign, imported.picture)
    reply.scene = request.table.scenes.add(game, title.strip() or scene_name(name)[:LONGEST_NAME])
    return request.json(reply)
