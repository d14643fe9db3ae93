"""The map editor's page, and the routes behind it. Each change answers with the scene as it then stands."""

from io import BytesIO
from math import ceil

from fastapi import APIRouter, Response
from PIL import Image

from wildtable.core import limits
from wildtable.refusal import Refusal
from wildtable.store.pictures import PICTURE_BYTES, as_background, as_token, is_kept, keep
from wildtable.store.tiles import Backdrop
from wildtable.web.access import Designer, SeatRequest
from wildtable.web.maps.creatures import Add, Faceless, Fog, Hide, Move, Party, Remove, give_picture
from wildtable.web.maps.ground import Align, Bare, Change, Draw, Erase, Paint, Resize
from wildtable.web.maps.plan import edit_at, plan, stamp

router = APIRouter()

_CHANGES = Paint | Draw | Erase | Resize | Align | Bare | Add | Move | Remove | Hide | Faceless | Party | Fog
_LARGEST_CHANGE = 12 * limits.MAP_SIDE**2  # bytes: the name of every square


def _plan(request: SeatRequest, scene: int) -> Response:
    return request.json(plan(request.table, scene))


@router.get("/maps")
async def editor_page(request: Designer, scene: int | None = None) -> Response:
    scenes = request.table.scenes
    scene = scenes.current if scene is None else scene
    if scene not in scenes.names:
        raise Refusal("That scene is not in the campaign.")
    return request.render("maps/editor.html", scene=scene, scenes=scenes, longest_side=limits.MAP_SIDE)


@router.get("/api/maps/scene")
async def read_plan(request: Designer, scene: int, known: str = "") -> Response:
    """Nothing, if `known` is still its stamp."""
    return request.json({}) if known == stamp(request.table) else _plan(request, scene)


@router.post("/api/maps/change")
async def change_scene(request: Designer, scene: int) -> Response:
    change: Change = await request.body(_CHANGES, _LARGEST_CHANGE)  # type: ignore[arg-type]
    change.apply(request.table, scene)
    return _plan(request, scene)


@router.post("/api/maps/undo")
async def undo_change(request: Designer, scene: int, redo: bool = False) -> Response:
    table = request.table
    if not edit_at(table, scene, table.campaign.cursor + redo):
        raise Refusal(f"The editor has nothing to {'redo' if redo else 'undo'}: the table has moved on since.")
    (table.redo if redo else table.undo)()
    return _plan(request, scene)


@router.post("/api/maps/background")
async def set_background(request: Designer, scene: int, name: str = "The file") -> Response:
    """It takes the place of one that the scene names and lacks, or of one of its shape. Else it spans the map."""
    data = await request.upload_to(as_background, PICTURE_BYTES, name)
    table, (width, height) = request.table, Image.open(BytesIO(data)).size
    game = table.scenes.game(scene)
    old, picture = Backdrop.of(game.setup.data), {"file": keep(table.campaign, data)}
    if old and (not is_kept(table.campaign, old.file) or abs(old.width / old.height * height / width - 1) < 0.01):
        place = game.setup.data["picture"]
    else:
        scale = min(max(game.board.width / width, game.board.height / height), limits.MAP_SIDE / max(width, height))
        place = {"width": ceil(width * scale * 1000) / 1000, "height": ceil(height * scale * 1000) / 1000}
    table.revise("Set the picture", {"picture": place | picture}, scene=scene)
    return _plan(request, scene)


@router.post("/api/maps/token")
async def set_token(
    request: Designer, scene: int, creature: str, alike: bool = False, name: str = "The file"
) -> Response:
    data = await request.upload_to(as_token, PICTURE_BYTES, name)
    file = keep(request.table.campaign, data)
    request.table.edit(
        f"Give {creature} a picture", lambda game: give_picture(game, creature, file, alike), scene=scene
    )
    return _plan(request, scene)
