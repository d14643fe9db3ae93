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
async def scenes_page(visit: Designer) -> Response:
    return page(visit, "scenes" if visit.house.room else "campaign")


@router.get("/api/prep/scenes")
async def scenes(visit: Designer) -> Response:
    table = visit.table
    games = [
        {"name": book.name, "title": book.title, "samples": samples.cards(book)}
        for book in catalog.books()
        if not book.module
    ]
    cards = [_card(table, scene, name) for scene, name in table.scenes.names.items()]
    most = {"longest_side": limits.MAP_SIDE, "zip_limit": BUNDLE_BYTES}
    return view(visit, scenes=cards, games=games, game=table.game.setup.book.name, **most)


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
async def add(visit: Designer) -> Response:
    """It has the open scene's modules and house rules, if it is for the same game."""
    asked = await visit.body(NewScene)
    setup = visit.table.game.setup
    book = catalog.book(asked.game) if asked.game else setup.book
    blank = {"system": book.name, "map": "\n".join(["." * asked.width] * asked.height)}
    written: dict[str, Any] = samples.written(book, asked.sample) if asked.sample else blank
    if book is setup.book:
        modules = [*setup.data["modules"], *written.get("modules", [])]
        written = written | {
            "modules": modules,
            "house_rules": setup.data["house_rules"] | written.get("house_rules", {}),
        }
    game = visit.table.homebrew.build_scene(written, "That scene")
    return visit.ok(scene=visit.table.scenes.add(game, asked.name.strip()))


@router.post("/api/prep/scenes/upload")
async def upload(visit: Designer, name: str = "scene.toml") -> Response:
    """A scene file, or a zip of one with its pictures."""
    name = tidy_name(name)
    if name.lower().endswith(".zip"):
        illustrated = await visit.upload_to(open_bundle, BUNDLE_BYTES, name)
        illustrated.keep(visit.table.campaign)
        game = illustrated.game
    else:
        written = await uploaded(visit, name, "scene")
        game = visit.table.homebrew.build_scene(written, name)
    return visit.ok(scene=visit.table.scenes.add(game, game.setup.data["title"].strip() or PurePath(name).stem))


@router.post("/api/prep/scenes/copy")
async def copy(visit: Designer) -> Response:
    scene, scenes = (await visit.body(Chosen)).scene, visit.table.scenes
    return visit.ok(scene=scenes.add(scenes.game(scene), scenes.names[scene]))


@router.post("/api/prep/scenes/rename")
async def rename(visit: Designer) -> Response:
    asked = await visit.body(Naming)
    visit.table.scenes.rename(asked.scene, asked.name)
    return visit.ok()


@router.post("/api/prep/scenes/delete")
async def delete(visit: Designer) -> Response:
    asked = await visit.body(Chosen)
    visit.table.scenes.delete(asked.scene)
    return visit.ok()


@router.get("/api/prep/scenes/arrival")
async def arrival(visit: Designer, scene: int) -> Response:
    """Who would travel to a scene, whom they would find there, and which way of opening it loses nobody."""
    here, there = visit.table.game, visit.table.scenes.game(scene)
    party, others = travellers(here, there), strangers(here, there)
    waiting = [name for name in visit.table.scenes.waiting_in(scene) if there.find(name)]
    copies = [each.name for each in party if there.find(each.name)]
    played = any(not visit.room.seats.owner(each, scene).designer for each in others)
    if waiting and (played or set(waiting) & set(copies)):
        way = "leave"
    else:
        way = "replace" if others and not played else "bring"
    names = {"party": [each.name for each in party], "strangers": [each.name for each in others]}
    return visit.json(names | {"waiting": waiting, "copies": copies, "way": way, "fighting": here.fighting})


@router.post("/api/prep/scenes/open")
async def open_scene(visit: Designer) -> Response:
    asked = await visit.body(Opening)
    visit.table.scenes.open(asked.scene, party=asked.party, stand_ins=asked.stand_ins)
    return visit.ok()


@router.get("/api/prep/scenes/details")
async def details(visit: Designer, scene: int) -> Response:
    """A scene's notes, and its books' own tables, with the schema of a form for them."""
    setup = visit.table.scenes.game(scene).setup
    top, own = table_schema([shapes.Heading, shapes.Ground])["properties"], shapes.table_shapes(setup.books)
    properties = {key: top[key] for key in ("about", "rating")} | {key: table_schema([own[key]]) for key in own}
    values = {key: setup.data[key] for key in ("about", "rating")}
    values |= {key: table for key in own if (table := brief([own[key]], setup.data["tables"][key]))}
    return visit.json({"schema": {"type": "object", "properties": properties, "required": []}, "details": values})


@router.post("/api/prep/scenes/details")
async def describe(visit: Designer) -> Response:
    asked = await visit.body(Details)
    table, given, reader = visit.table, asked.details, Reader()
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
    return visit.ok()


@router.get("/api/prep/scenes/export")
async def export(visit: Designer, scene: int) -> Response:
    game, name = visit.table.scenes.game(scene), visit.table.scenes.names[scene]
    text = await run_in_threadpool(write_scene, game, name)
    if zipped := bundle(visit.table.campaign, game, file_name(name), text):
        return visit.download(zipped, file_name(name, ".zip"), "application/zip")
    return visit.download(text, file_name(name), TOML)
