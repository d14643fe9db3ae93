"""Scenes prepared ahead: adding, describing, opening, exporting and deleting them."""

from pathlib import PurePath
from typing import Any

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from wildtable.core import catalog, limits, shapes
from wildtable.core.health import DEATH
from wildtable.core.schema import Reader
from wildtable.store.faults import raise_faults
from wildtable.store.json_schema import table_schema
from wildtable.store.scene_pictures import BUNDLE_BYTES, bundle, open_bundle
from wildtable.store.writing import brief, file_name, write_scene
from wildtable.table import Table
from wildtable.table.party import strangers, travellers
from wildtable.web import samples
from wildtable.web.access import Designer
from wildtable.web.maps.ground import Side
from wildtable.web.prep.shared import TOML, page, tidy_name, uploaded, view

router = APIRouter()


class NewScene(Struct):
    """From a sample, or else a blank map. Without a game, it is the open scene's."""

    name: str = ""
    game: str = ""
    sample: str = ""
    width: Side = 20
    height: Side = 20


class Chosen(Struct):
    scene: int


class Naming(Chosen):
    name: str


class Opening(Chosen):
    party: bool = True
    stand_ins: bool = False


class Details(Chosen):
    details: dict[str, Any]


@router.get("/prep")
async def scenes_page(request: Designer) -> Response:
    return page(request, "scenes" if request.server.room else "campaign")


@router.get("/api/prep/scenes")
async def scenes(request: Designer) -> Response:
    table = request.table
    games = [
        {"name": book.name, "title": book.title, "samples": samples.cards(book)}
        for book in catalog.books()
        if not book.module
    ]
    cards = [_card(table, scene, name) for scene, name in table.scenes.names.items()]
    most = {"longest_side": limits.MAP_SIDE, "zip_limit": BUNDLE_BYTES}
    return view(request, scenes=cards, games=games, game=table.game.setup.book.name, **most)


def _card(table: Table, scene: int, name: str) -> dict[str, Any]:
    """From the stored data, since setting up every scene's rules and board would make a long list slow."""
    setup, state = table.campaign.snapshot(scene, table.campaign.cursor)
    creatures = [
        {"name": each["name"], "side": each["side"], "at": each["at"], "party": each["fields"].get("player", False)}
        for each in state["creatures"]
        if all(name != DEATH.name for name, *_ in each["effects"])
    ]
    shown = {key: setup[key] for key in ("system", "about", "rating", "map", "wall")}
    played = {"open": scene == table.scenes.current, "round": state["round"], "creatures": creatures}
    return {"id": scene, "name": name, **shown, **played}


@router.post("/api/prep/scenes/add")
async def add(request: Designer) -> Response:
    """It has the open scene's modules and house rules, if it is for the same game."""
    asked = await request.body(NewScene)
    setup = request.table.game.setup
    book = catalog.book(asked.game) if asked.game else setup.book
    blank = {"system": book.name, "map": "\n".join(["." * asked.width] * asked.height)}
    written: dict[str, Any] = samples.written(book, asked.sample) if asked.sample else blank
    if book is setup.book:
        modules = [*setup.data["modules"], *written.get("modules", [])]
        written = written | {
            "modules": modules,
            "house_rules": setup.data["house_rules"] | written.get("house_rules", {}),
        }
    game = request.table.homebrew.build_scene(written, "That scene")
    return request.ok(scene=request.table.scenes.add(game, asked.name.strip()))


@router.post("/api/prep/scenes/upload")
async def upload(request: Designer, name: str = "scene.toml") -> Response:
    """A scene file, or a zip of one with its pictures."""
    name = tidy_name(name)
    if name.lower().endswith(".zip"):
        illustrated = await request.upload_to(open_bundle, BUNDLE_BYTES, name)
        illustrated.keep(request.table.campaign)
        game = illustrated.game
    else:
        written = await uploaded(request, name, "scene")
        game = request.table.homebrew.build_scene(written, name)
    return request.ok(scene=request.table.scenes.add(game, game.setup.data["title"].strip() or PurePath(name).stem))


@router.post("/api/prep/scenes/copy")
async def copy(request: Designer) -> Response:
    scene, scenes = (await request.body(Chosen)).scene, request.table.scenes
    return request.ok(scene=scenes.add(scenes.game(scene), scenes.names[scene]))


@router.post("/api/prep/scenes/rename")
async def rename(request: Designer) -> Response:
    asked = await request.body(Naming)
    request.table.scenes.rename(asked.scene, asked.name)
    return request.ok()


@router.post("/api/prep/scenes/delete")
async def delete(request: Designer) -> Response:
    asked = await request.body(Chosen)
    request.table.scenes.delete(asked.scene)
    return request.ok()


@router.get("/api/prep/scenes/arrival")
async def arrival(request: Designer, scene: int) -> Response:
    """Who would travel to a scene, whom they would find there, and which way of opening it loses nobody."""
    here, there = request.table.game, request.table.scenes.game(scene)
    party, others = travellers(here, there), strangers(here, there)
    waiting = [name for name in request.table.scenes.waiting_in(scene) if there.find(name)]
    copies = [each.name for each in party if there.find(each.name)]
    played = any(not request.room.seats.owner(each, scene).designer for each in others)
    if waiting and (played or set(waiting) & set(copies)):
        way = "leave"
    else:
        way = "replace" if others and not played else "bring"
    names = {"party": [each.name for each in party], "strangers": [each.name for each in others]}
    return request.json(names | {"waiting": waiting, "copies": copies, "way": way, "fighting": here.fighting})


@router.post("/api/prep/scenes/open")
async def open_scene(request: Designer) -> Response:
    asked = await request.body(Opening)
    request.table.scenes.open(asked.scene, party=asked.party, stand_ins=asked.stand_ins)
    return request.ok()


@router.get("/api/prep/scenes/details")
async def details(request: Designer, scene: int) -> Response:
    """A scene's notes, and its books' own tables, with the schema of a form for them."""
    setup = request.table.scenes.game(scene).setup
    top, own = table_schema([shapes.FileHeader, shapes.SceneFields])["properties"], shapes.table_shapes(setup.books)
    properties = {key: top[key] for key in ("about", "rating")} | {key: table_schema([own[key]]) for key in own}
    values = {key: setup.data[key] for key in ("about", "rating")}
    values |= {key: table for key in own if (table := brief([own[key]], setup.data["tables"][key]))}
    return request.json({"schema": {"type": "object", "properties": properties, "required": []}, "details": values})


@router.post("/api/prep/scenes/details")
async def describe(request: Designer) -> Response:
    asked = await request.body(Details)
    table, given, reader = request.table, asked.details, Reader()
    setup = table.scenes.game(asked.scene).setup
    own = {
        key: reader.table([shape], given.get(key, {}), key) for key, shape in shapes.table_shapes(setup.books).items()
    }
    raise_faults(reader, "Not saved")
    for key, values in own.items():
        setup.verify(key, values)
    changes = {"about": given.get("about", ""), "rating": given.get("rating", ""), "tables": own}
    if any(setup.data[key] != value for key, value in changes.items()):
        table.revise(f"Change the details of {table.scenes.names[asked.scene]}", changes, scene=asked.scene)
    return request.ok()


@router.get("/api/prep/scenes/export")
async def export(request: Designer, scene: int) -> Response:
    game, name = request.table.scenes.game(scene), request.table.scenes.names[scene]
    text = await run_in_threadpool(write_scene, game, name)
    if zipped := bundle(request.table.campaign, game, file_name(name), text):
        return request.download(zipped, file_name(name, ".zip"), "application/zip")
    return request.download(text, file_name(name), TOML)
