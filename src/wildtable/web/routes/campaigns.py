"""The start page: beginning, opening and restoring campaigns."""

from functools import cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response
from msgspec import Struct

from wildtable.core import catalog
from wildtable.core.errors import Refusal, hint
from wildtable.store.files import read_toml
from wildtable.store.scene import build_scene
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


def _samples(book: catalog.Book) -> dict[str, Path]:
    return {path.stem: path for path in sorted(book.files("scenes"), key=lambda path: path.stem != "sample")}


@cache
def _books() -> dict[str, list[dict[str, Any]]]:
    shelves: dict[str, list[dict[str, Any]]] = {"games": [], "modules": []}
    for book in catalog.books():
        written = {id: read_toml(path) for id, path in _samples(book).items()}
        scenes = [{"id": id, "title": s.get("title", id), "about": s.get("about", "")} for id, s in written.items()]
        described = {"name": book.name, "title": book.title, "about": book.about, "scenes": scenes}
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
    samples = _samples(catalog.book(asked.game))
    if asked.scene and asked.scene not in samples:
        raise Refusal(f"That game has no scene called “{asked.scene}”.{hint(asked.scene, samples)}")
    path = samples.get(asked.scene)
    written: dict[str, Any] = read_toml(path) if path else {"system": asked.game}
    written["modules"] = list(dict.fromkeys([*written.get("modules", []), *asked.modules]))
    opener = (lambda pack: read_toml(path.parent / pack)) if path else None
    visit.house.begin(build_scene(written, "The scene", opener), asked.name)
    return visit.json({"ok": True})


@router.post("/api/campaigns/open")
async def open_campaign(visit: Designer) -> Response:
    id, house = (await visit.body(Named)).id, visit.house
    try:
        house.open(id)
    except Refusal:
        if house.trouble and house.trouble["id"] == id:
            return visit.json({"ok": False, **house.trouble}, 400)
        raise
    return visit.json({"ok": True})


@router.post("/api/campaigns/restore")
async def restore(visit: Designer) -> Response:
    visit.house.restore((await visit.body(Named)).id)
    return visit.json({"ok": True})
