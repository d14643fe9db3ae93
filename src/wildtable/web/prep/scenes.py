"""The routes that add, describe, open, export and delete a campaign's scenes."""

from functools import cache, partial
from pathlib import PurePath
from random import Random
from typing import cast

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Raw, Struct, defstruct
from msgspec.json import encode
from msgspec.structs import replace

from wildtable.core import catalog, limits, shapes
from wildtable.core.forms import form_fields
from wildtable.core.game import Game
from wildtable.core.health import DEATH
from wildtable.core.plain_data import Fields
from wildtable.core.schema import Reader, fields_of
from wildtable.grid.board import Board
from wildtable.grid.walls import WallData
from wildtable.multiplayer.cache_warming import warm_view
from wildtable.store.campaign import StoredScene
from wildtable.store.faults import raise_faults
from wildtable.store.files import FILE_BYTES
from wildtable.store.json_schema import table_schema
from wildtable.store.pictures import is_stored
from wildtable.store.scene_pictures import ZIP_BYTES, unzip_scene, zip_scene
from wildtable.store.writing import file_name, without_defaults, write_scene
from wildtable.table.party import arriving_party, bring_party, other_heroes
from wildtable.web import samples
from wildtable.web.access import Designer
from wildtable.web.maps.terrain_changes import MapSide
from wildtable.web.page_undo import TRACK_PAGE_CHANGES, OwnHistory
from wildtable.web.prep.common import TOML_MEDIA_TYPE, read_uploaded_toml, render_section, tidy_file_name
from wildtable.web.prep.replies import (
    CreatureDot,
    DeletedScene,
    GameSamples,
    SceneAdded,
    SceneArrival,
    SceneCard,
    SceneDetails,
    ScenesPage,
    WayToOpen,
)
from wildtable.web.prep.scene_cache import SceneCache

router = APIRouter(dependencies=[TRACK_PAGE_CHANGES])


class AddRequest(Struct):
    """Asks for a copy of a sample, or else for a blank map. The game is the open scene's unless another is named."""

    name: str = ""
    game: str = ""
    sample: str = ""
    width: MapSide = 20
    height: MapSide = 20


class SceneRequest(Struct):
    scene: int


class RenameRequest(SceneRequest):
    name: str


class OpenRequest(SceneRequest):
    party: bool = True
    stand_ins: bool = False


class DetailsRequest(SceneRequest):
    details: Fields


@router.get("/prep")
async def scenes_page(request: Designer) -> Response:
    return render_section(request, "scenes" if request.server.room else "campaign")


@router.get("/api/prep/scenes")
async def list_scenes(request: Designer, history: OwnHistory) -> Response:
    table = request.table
    names, current, deleted, steps = table.scenes.names, table.scenes.current, table.scenes.deleted, history.steps()
    cards = await _CARDS.of(request, names)
    page = ScenesPage(
        scenes=[replace(cards[scene], name=name, open=scene == current) for scene, name in names.items()],
        deleted=[DeletedScene(scene, name) for scene, name in deleted.items()],
        games=[GameSamples(book.name, book.title, samples.cards(book)) for book in catalog.books() if not book.module],
        game=table.game.setup.book.name,
        longest_side=limits.MAP_SIDE,
        zip_limit=ZIP_BYTES,
        last=steps.undo,
        redo=steps.redo,
        limit=FILE_BYTES,
    )
    return request.json(page)


def _scene_card(scene: int, stored: StoredScene) -> SceneCard:
    """Make a card from the stored data, since setting up every scene's rules would make a long list slow.

    What the scene index knows is left for the caller to fill in.
    """
    setup, state = stored
    living = [each for each in state["creatures"] if all(effect != DEATH.name for effect, *_ in each["effects"])]
    board = Board(setup["map"], [], False)
    return SceneCard(
        id=scene,
        name="",
        system=setup["system"],
        about=setup["about"],
        rating=setup["rating"],
        map=setup["map"],
        wall=cast(list[WallData], Raw(encode(setup["wall"]))),  # encoded once, since there may be thousands
        open=False,
        round=state["round"],
        creatures=[
            CreatureDot(
                each["name"], each["side"], each["at"], each["fields"].get("player", False), board.centre(each["at"])
            )
            for each in living
        ],
    )


_CARDS = SceneCache(_scene_card)


@router.post("/api/prep/scenes/add")
async def add(request: Designer) -> Response:
    """Add a scene. If it is for the open scene's game, it gets that scene's modules and house rules."""
    asked = await request.body(AddRequest)
    setup = request.table.game.setup
    book = catalog.book(asked.game) if asked.game else setup.book
    blank = {"system": book.name, "map": "\n".join(["." * asked.width] * asked.height)}
    written: Fields = samples.written(book, asked.sample) if asked.sample else blank
    if book is setup.book:
        modules = [*setup.data["modules"], *written.get("modules", [])]
        written = written | {
            "modules": modules,
            "house_rules": setup.data["house_rules"] | written.get("house_rules", {}),
        }
    game = request.table.homebrew.build_scene(written, "That scene")
    return request.json(SceneAdded(scene=request.table.scenes.add(game, asked.name.strip())))


@router.post("/api/prep/scenes/upload")
async def upload(request: Designer, name: str = "scene.toml") -> Response:
    """Add the scene in an uploaded scene file, or in a zip of one with its pictures."""
    name = tidy_file_name(name)
    if name.lower().endswith(".zip"):
        unzipped = await request.upload_to(unzip_scene, ZIP_BYTES, name)
        unzipped.store_pictures(request.table.campaign)
        game = unzipped.game
    else:
        written = await read_uploaded_toml(request, name, "scene")
        game = await run_in_threadpool(request.table.homebrew.build_scene, written, name)
    title = game.setup.data["title"].strip() or PurePath(name).stem
    return request.json(SceneAdded(scene=request.table.scenes.add(game, title)))


@router.post("/api/prep/scenes/copy")
async def copy(request: Designer) -> Response:
    scene, scenes = (await request.body(SceneRequest)).scene, request.table.scenes
    return request.json(SceneAdded(scene=scenes.add(scenes.game(scene), scenes.names[scene])))


@router.post("/api/prep/scenes/rename")
async def rename(request: Designer) -> Response:
    asked = await request.body(RenameRequest)
    request.table.scenes.rename(asked.scene, asked.name)
    return request.ok()


@router.post("/api/prep/scenes/delete")
async def delete(request: Designer) -> Response:
    asked = await request.body(SceneRequest)
    request.table.scenes.delete(asked.scene)
    return request.ok()


@router.post("/api/prep/scenes/restore")
async def restore(request: Designer) -> Response:
    asked = await request.body(SceneRequest)
    request.table.scenes.restore(asked.scene)
    return request.ok()


@router.get("/api/prep/scenes/arrival")
async def arrival(request: Designer, scene: int) -> Response:
    """Say who would travel to a scene, who is there already, and which way of opening it loses nobody."""
    here, there = request.table.game, request.table.scenes.game(scene)
    party, others = arriving_party(here, there), other_heroes(here, there)
    waiting = [name for name in request.table.scenes.left_behind_in(scene) if there.find(name)]
    copies = [each.name for each in party if there.find(each.name)]
    way: WayToOpen
    others_have_players = any(not request.room.seats.owner(each, scene).designer for each in others)
    if waiting and (others_have_players or set(waiting) & set(copies)):
        way = "leave"
    else:
        way = "replace" if others and not others_have_players else "bring"
    reply = SceneArrival(
        party=[each.name for each in party],
        strangers=[each.name for each in others],
        waiting=waiting,
        copies=copies,
        way=way,
        fighting=here.fighting,
    )
    return request.json(reply)


@router.post("/api/prep/scenes/open")
async def open_scene(request: Designer) -> Response:
    asked = await request.body(OpenRequest)
    scenes = request.table.scenes
    await run_in_threadpool(_warm_opening, asked, scenes.game(scenes.current), scenes.game(asked.scene))
    request.table.scenes.open(asked.scene, party=asked.party, stand_ins=asked.stand_ins)
    return request.ok()


def _warm_opening(asked: OpenRequest, here: Game, there: Game) -> None:
    """Do the slow part of opening a large scene on copies. The scene's setup keeps the results."""
    warm_view(bring_party(here, there, Random(), asked.stand_ins) if asked.party else there)


@router.get("/api/prep/scenes/details")
async def get_details(request: Designer, scene: int) -> Response:
    setup = request.table.scenes.game(scene).setup
    tables = shapes.table_shapes(setup.books)
    details: Fields = {"about": setup.data["about"], "rating": setup.data["rating"]}
    details |= {
        key: table for key, shape in tables.items() if (table := without_defaults([shape], setup.data["tables"][key]))
    }
    shape = [_details_shape(tuple(tables.items()))]
    return request.json(SceneDetails(details=details, form=form_fields(shape), schema=table_schema(shape)))


@cache
def _details_shape(tables: tuple[tuple[str, type[Struct]], ...]) -> type[Struct]:
    """Return a shape that has a scene's notes and these tables of its books, none of them required."""
    scene_fields = fields_of([shapes.FileHeader, shapes.SceneFields])
    notes = [(key, scene_fields[key].form.annotation, "") for key in ("about", "rating")]
    return defstruct("Details", [*notes, *[(key, shape, None) for key, shape in tables]])


@router.post("/api/prep/scenes/details")
async def set_details(request: Designer) -> Response:
    asked = await request.body(DetailsRequest)
    table, given, reader = request.table, asked.details, Reader()
    setup = table.scenes.game(asked.scene).setup
    own = {
        key: reader.table([shape], given.get(key, {}), key) for key, shape in shapes.table_shapes(setup.books).items()
    }
    raise_faults(reader, "Not saved")
    for key, values in own.items():
        setup.verify(key, values)
    changes = {"about": given.get("about", ""), "rating": given.get("rating", ""), "tables": own}
    if any(setup.data.get(key) != value for key, value in changes.items()):
        table.revise(f"Change the details of {table.scenes.names[asked.scene]}", changes, scene=asked.scene)
    return request.ok()


@router.get("/api/prep/scenes/export")
async def export(request: Designer, scene: int) -> Response:
    game, name = request.table.scenes.game(scene), request.table.scenes.names[scene]
    campaign = request.table.campaign
    text = await run_in_threadpool(write_scene, game, name, partial(is_stored, campaign))
    if zipped := await run_in_threadpool(zip_scene, campaign, game, file_name(name), text):
        return request.download(zipped, file_name(name, ".zip"), "application/zip")
    return request.download(text, file_name(name), TOML_MEDIA_TYPE)
