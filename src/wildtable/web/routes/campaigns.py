"""The start page: beginning, opening and restoring campaigns."""

from functools import cache
from typing import Any

from fastapi import APIRouter, Response
from msgspec import Struct

from wildtable.core import catalog
from wildtable.refusal import Refusal
from wildtable.store.scene import build_scene
from wildtable.web import samples
from wildtable.web.access import Designer
from wildtable.web.server import Server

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


def _choices(server: Server) -> dict[str, Any]:
    return {"campaigns": server.campaigns(), "trouble": server.trouble, **_books()}


@router.get("/start")
async def start(request: Designer) -> Response:
    return request.render("start.html", **_choices(request.server))


@router.get("/api/campaigns")
async def campaigns(request: Designer) -> Response:
    return request.json(_choices(request.server))


@router.post("/api/campaigns/new")
async def begin(request: Designer) -> Response:
    asked = await request.body(Beginning)
    book = catalog.book(asked.game)
    written = samples.written(book, asked.scene) if asked.scene else {"system": book.name}
    modules = list(dict.fromkeys([*written.get("modules", []), *asked.modules]))
    request.server.begin(build_scene(written | {"modules": modules}, "The scene"), asked.name)
    return request.ok()


@router.post("/api/campaigns/open")
async def open_campaign(request: Designer) -> Response:
    id, server = (await request.body(Named)).id, request.server
    try:
        server.open(id)
    except Refusal:
        if server.trouble and server.trouble["id"] == id:
            return request.json({"ok": False, **server.trouble}, 400)
        raise
    return request.ok()


@router.post("/api/campaigns/restore")
async def restore(request: Designer) -> Response:
    request.server.restore((await request.body(Named)).id)
    return request.ok()
