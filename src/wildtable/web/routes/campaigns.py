"""The start page: beginning, opening and restoring campaigns."""

from functools import cache
from typing import Any

from fastapi import APIRouter, Response
from msgspec import Struct

from wildtable.core import catalog
from wildtable.core.errors import Refusal
from wildtable.store.scene import build_scene
from wildtable.web import samples
from wildtable.web.access import Designer
from wildtable.web.house import House

router = APIRouter()


class Beginning(Struct, forbid_unknown_fields=True):
    game: str
    modules: list[str] = []
    scene: str = ""
    name: str = ""


class Named(Struct):
    id: str


@cache
def _books() -> dict[str, list[dict[str, Any]]]:
    shelves: dict[str, list[dict[str, Any]]] = {"games": [], "modules": []}
    for book in catalog.books():
        described = {"name": book.name, "title": book.title, "about": book.about, "scenes": samples.cards(book)}
        shelves["modules" if book.module else "games"].append(described)
    return shelves


def _choices(house: House) -> dict[str, Any]:
    return {"campaigns": house.campaigns(), "trouble": house.trouble, **_books()}


@router.get("/start")
async def start(visit: Designer) -> Response:
    return visit.render("start.html", **_choices(visit.house))


@router.get("/api/campaigns")
async def campaigns(visit: Designer) -> Response:
    return visit.json(_choices(visit.house))


@router.post("/api/campaigns/new")
async def begin(visit: Designer) -> Response:
    asked = await visit.body(Beginning)
    book = catalog.book(asked.game)
    written = samples.written(book, asked.scene) if asked.scene else {"system": book.name}
    modules = list(dict.fromkeys([*written.get("modules", []), *asked.modules]))
    visit.house.begin(build_scene(written | {"modules": modules}, "The scene"), asked.name)
    return visit.ok()


@router.post("/api/campaigns/open")
async def open_campaign(visit: Designer) -> Response:
    id, house = (await visit.body(Named)).id, visit.house
    try:
        house.open(id)
    except Refusal:
        if house.trouble and house.trouble["id"] == id:
            return visit.json({"ok": False, **house.trouble}, 400)
        raise
    return visit.ok()


@router.post("/api/campaigns/restore")
async def restore(visit: Designer) -> Response:
    visit.house.restore((await visit.body(Named)).id)
    return visit.ok()
