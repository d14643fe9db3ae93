"""The map editor's page, and the routes behind it. Each change answers with the scene as it then stands."""

from collections.abc import Callable

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from wildtable.core import limits
from wildtable.core.game import Game
from wildtable.grid.warming import warm
from wildtable.multiplayer.cache_warming import warm_view
from wildtable.refusal import Refusal
from wildtable.store.pictures import (
    PICTURE_BYTES,
    as_background,
    as_token,
    is_stored,
    picture_size,
    store_picture,
    stored_name,
)
from wildtable.web.access import Designer, SeatRequest
from wildtable.web.maps.change import CreatureChange, Revision, TerrainChange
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
from wildtable.web.maps.map_updates import as_update
from wildtable.web.maps.terrain_changes import (
    AlignPicture,
    DrawWall,
    EraseWalls,
    PaintSquares,
    RemovePicture,
    ResizeMap,
    with_background,
)
from wildtable.web.page_undo import TRACK_PAGE_CHANGES, OwnHistory, PageHistory

router = APIRouter(dependencies=[TRACK_PAGE_CHANGES])

_TERRAIN_CHANGES = PaintSquares | DrawWall | EraseWalls | ResizeMap | AlignPicture | RemovePicture
_CREATURE_CHANGES = AddFoes | MoveCreature | RemoveCreature | SetHidden | RemoveTokenPicture | PlaceParty | SetFog
_CHANGES = _TERRAIN_CHANGES | _CREATURE_CHANGES
_LARGEST_CHANGE = 12 * limits.MAP_SIDE**2  # bytes: the name of every square


def _scene_reply(request: SeatRequest, scene: int, history: PageHistory) -> Response:
    since = request.http.query_params.get("since", "")
    return request.json(as_update(editor_scene(request.table, scene, history), since))


def _warm(game: Game, is_open: bool) -> None:
    if is_open:
        warm_view(game)
    else:
        warm(game.setup.layout, game.open_doors)


async def _revised(request: SeatRequest, scene: int, revise: Callable[[Game], Revision | None]) -> Revision | None:
    """Work out a change to a scene's map in a thread, along with all that is needed to show the result."""

    def work(inputs: tuple[Game, bool]) -> Revision | None:
        game, is_open = inputs
        if revision := revise(game):
            _warm(revision.game, is_open)
        return revision

    return await request.in_thread(
        lambda: (request.table.scenes.game(scene), scene == request.table.scenes.current), work
    )


def _commit(request: SeatRequest, scene: int, revision: Revision | None) -> None:
    if revision:
        table = request.table
        table.commit(table.campaign.new_entry("edit", revision.text, "designer", scene), revision.game)


@router.get("/maps")
async def editor_page(request: Designer, scene: int | None = None) -> Response:
    scenes = request.table.scenes
    scene = scenes.current if scene is None else scene
    if scene not in scenes.names:
        raise Refusal("That scene is not in the campaign.")
    return request.render("maps/editor.html", scene=scene, scenes=scenes, longest_side=limits.MAP_SIDE)


@router.get("/api/maps/scene")
async def read_scene(request: Designer, history: OwnHistory, scene: int, known: str = "") -> Response:
    """Answer with the scene, or with an empty object if `known` is still its stamp."""
    if known == history_stamp(request.table):
        return request.json({})
    if scene != request.table.scenes.current:
        await run_in_threadpool(_warm, await run_in_threadpool(request.table.scenes.game, scene), False)
    return _scene_reply(request, scene, history)


@router.post("/api/maps/change")
async def change_scene(request: Designer, history: OwnHistory, scene: int) -> Response:
    change: TerrainChange | CreatureChange = await request.body(_CHANGES, _LARGEST_CHANGE)  # type: ignore[arg-type]
    if isinstance(change, TerrainChange):
        _commit(request, scene, await _revised(request, scene, change.revision))
    else:
        copy = request.table.scenes.game(scene)
        change.dry_run(copy)
        await run_in_threadpool(_warm, copy, scene == request.table.scenes.current)
        change.apply(request.table, scene)
    return _scene_reply(request, scene, history)


@router.post("/api/maps/undo")
async def undo_change(request: Designer, history: OwnHistory, scene: int, redo: bool = False) -> Response:
    if warm_caches := request.room.warming_job(request.seat, "redo" if redo else "undo"):
        await run_in_threadpool(warm_caches)
    if not next_edit(history, scene, redo=redo):
        raise Refusal(f"The editor has nothing to {'redo' if redo else 'undo'}: it steps only over its own changes.")
    history.step(redo=redo)
    return _scene_reply(request, scene, history)


@router.post("/api/maps/background")
async def set_background(request: Designer, history: OwnHistory, scene: int, name: str = "The file") -> Response:
    data = await request.upload_to(as_background, PICTURE_BYTES, name)
    old = request.table.scenes.game(scene).setup.data["picture"]
    was_missing = bool(old and not is_stored(request.table.campaign, old["file"]))
    revision = await _revised(
        request, scene, lambda game: with_background(game, stored_name(data), picture_size(data, name), was_missing)
    )
    store_picture(request.table.campaign, data)
    _commit(request, scene, revision)
    return _scene_reply(request, scene, history)


@router.post("/api/maps/token")
async def set_token(
    request: Designer, history: OwnHistory, scene: int, creature: str, alike: bool = False, name: str = "The file"
) -> Response:
    data = await request.upload_to(as_token, PICTURE_BYTES, name)
    file = store_picture(request.table.campaign, data)
    request.table.edit(
        f"Give {creature} a picture", lambda game: give_picture(game, creature, file, alike), scene=scene
    )
    return _scene_reply(request, scene, history)
