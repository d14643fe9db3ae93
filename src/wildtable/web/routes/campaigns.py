"""The start page: beginning, opening, restoring, renaming and deleting campaigns."""

from functools import cache

from fastapi import APIRouter, Response
from msgspec import Struct
from msgspec.structs import astuple

from wildtable.core import catalog
from wildtable.refusal import Refusal
from wildtable.store.scene import build_scene
from wildtable.web import samples
from wildtable.web.access import Designer
from wildtable.web.reply_types import BookCard, OpenRefused, StartChoices

router = APIRouter()


class NewCampaignBody(Struct, forbid_unknown_fields=True):
    game: str
    modules: list[str] = []
    scene: str = ""
    name: str = ""


class CampaignBody(Struct):
    id: str


class RenameCampaignBody(CampaignBody):
    name: str


@cache
def _book_cards(*, modules: bool) -> list[BookCard]:
    books = [book for book in catalog.books() if bool(book.module) == modules]
    return [BookCard(book.name, book.title, book.about, samples.blurbs(book)) for book in books]


@router.get("/start")
async def start(request: Designer) -> Response:
    return request.render("start.html")


@router.get("/api/campaigns")
async def campaigns(request: Designer) -> Response:
    server = request.server
    games, modules = _book_cards(modules=False), _book_cards(modules=True)
    return request.json(
        StartChoices(server.campaigns(), server.open_failure, games, modules, server.deleted_campaigns())
    )


@router.post("/api/campaigns/new")
async def begin(request: Designer) -> Response:
    body = await request.body(NewCampaignBody)
    book = catalog.book(body.game)
    written = samples.written(book, body.scene) if body.scene else {"system": book.name}
    modules = list(dict.fromkeys([*written.get("modules", []), *body.modules]))
    await request.server.begin_in_thread(build_scene(written | {"modules": modules}, "The scene"), body.name)
    return request.ok()


@router.post("/api/campaigns/open")
async def open_campaign(request: Designer) -> Response:
    body, server = await request.body(CampaignBody), request.server
    try:
        await server.open_in_thread(body.id)
    except Refusal:
        if server.open_failure and server.open_failure.id == body.id:
            return request.json(OpenRefused(*astuple(server.open_failure)), 400)
        raise
    return request.ok()


@router.post("/api/campaigns/restore")
async def restore(request: Designer) -> Response:
    body = await request.body(CampaignBody)
    await request.server.restore(body.id)
    return request.ok()


@router.post("/api/campaigns/rename")
async def rename(request: Designer) -> Response:
    body = await request.body(RenameCampaignBody)
    return request.ok(id=await request.server.rename(body.id, body.name))


@router.post("/api/campaigns/delete")
async def delete(request: Designer) -> Response:
    body = await request.body(CampaignBody)
    await request.server.delete(body.id)
    return request.ok()


@router.post("/api/campaigns/undelete")
async def undelete(request: Designer) -> Response:
    body = await request.body(CampaignBody)
    return request.ok(id=request.server.undelete(body.id))
