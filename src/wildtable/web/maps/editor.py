"""The map editor's page, and the routes behind it. Each change answers with the scene as it then stands."""

from io import BytesIO
from math import ceil

from fastapi import APIRouter, Response
from PIL import Image

from wildtable.core import limits
from wildtable.refusal import Refusal
from wildtable.store.pictures import PICTURE_BYTES, as_background, as_token, is_stored, store_picture
from wildtable.store.tiles import BackgroundPicture
from wildtable.web.access import Designer, SeatRequest
from wildtable.web.maps.change import Change
from wildtable.web.maps.creature_changes import (
    AddFoes,
    MoveCreature,
    PlaceParty,
    RemoveCreature,
    RemoveTokenPicture,
    SetFog,
    SetHidden,
    give_picture,
)
from wildtable.web.maps.editor_scene import editor_scene, history_stamp, next_edit
from wildtable.web.maps.terrain_changes import (
    AlignPicture,
    DrawWall,
    EraseWalls,
    PaintSquares,
    RemovePicture,
    ResizeMap,
)

router = APIRouter()

_TERRAIN_CHANGES = PaintSquares | DrawWall | EraseWalls | ResizeMap | AlignPicture | RemovePicture
_CREATURE_CHANGES = AddFoes | MoveCreature | RemoveCreature | SetHidden | RemoveTokenPicture | PlaceParty | SetFog
_CHANGES = _TERRAIN_CHANGES | _CREATURE_CHANGES
_LARGEST_CHANGE = 12 * limits.MAP_SIDE**2  # bytes: the name of every square


def _scene_reply(request: SeatRequest, scene: int) -> Response:
    return request.json(editor_scene(request.table, scene))


@router.get("/maps")
async def editor_page(request: Designer, scene: int | None = None) -> Response:
    scenes = request.table.scenes
    scene = scenes.current if scene is None else scene
    if scene not in scenes.names:
        raise Refusal("That scene is not in the campaign.")
    return request.render("maps/editor.html", scene=scene, scenes=scenes, longest_side=limits.MAP_SIDE)


@router.get("/api/maps/scene")
async def read_scene(request: Designer, scene: int, known: str = "") -> Response:
    """Answer with the scene, or with an empty object if `known` is still its stamp."""
    return request.json({}) if known == history_stamp(request.table) else _scene_reply(request, scene)


@router.post("/api/maps/change")
async def change_scene(request: Designer, scene: int) -> Response:
    change: Change = await request.body(_CHANGES, _LARGEST_CHANGE)  # type: ignore[arg-type]
    change.apply(request.table, scene)
    return _scene_reply(request, scene)


@router.post("/api/maps/undo")
async def undo_change(request: Designer, scene: int, redo: bool = False) -> Response:
    table = request.table
    if not next_edit(table, scene, redo=redo):
        raise Refusal(f"The editor has nothing to {'redo' if redo else 'undo'}: the table has moved on since.")
    (table.redo if redo else table.undo)()
    return _scene_reply(request, scene)


@router.post("/api/maps/background")
async def set_background(request: Designer, scene: int, name: str = "The file") -> Response:
    """Set a scene's background.

    It lies where the old one did if it has the same shape, or if the old one's file is missing. Otherwise it is scaled
    to cover the map.
    """
    data = await request.upload_to(as_background, PICTURE_BYTES, name)
    table, (width, height) = request.table, Image.open(BytesIO(data)).size
    game = table.scenes.game(scene)
    old, file = BackgroundPicture.of(game.setup.data), store_picture(table.campaign, data)
    if old and (not is_stored(table.campaign, old.file) or abs(old.width / old.height * height / width - 1) < 0.01):
        place = dict(game.setup.data["picture"] or {})
    else:
        scale = min(max(game.board.width / width, game.board.height / height), limits.MAP_SIDE / max(width, height))
        place = {"width": ceil(width * scale * 1000) / 1000, "height": ceil(height * scale * 1000) / 1000}
    table.revise("Set the picture", {"picture": place | {"file": file}}, scene=scene)
    return _scene_reply(request, scene)


@router.post("/api/maps/token")
async def set_token(
    request: Designer, scene: int, creature: str, alike: bool = False, name: str = "The file"
) -> Response:
    data = await request.upload_to(as_token, PICTURE_BYTES, name)
    file = store_picture(request.table.campaign, data)
    request.table.edit(
        f"Give {creature} a picture", lambda game: give_picture(game, creature, file, alike), scene=scene
    )
    return _scene_reply(request, scene)
