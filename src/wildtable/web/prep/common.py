"""What the preparation pages have in common: their template, reading uploaded files, and undo and redo."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from wildtable.refusal import Refusal
from wildtable.store.file_validation import FileKind, kind_of
from wildtable.store.files import FILE_BYTES, parse_toml
from wildtable.web.access import Designer, SeatRequest
from wildtable.web.page_undo import OwnHistory, PageHistory
from wildtable.web.prep.replies import ChangeRedone, ChangeUndone

router = APIRouter()

TOML_MEDIA_TYPE = "application/toml"
LONGEST_FILE_NAME = 120

_SECTIONS = {
    "scenes": ("Scenes", "/prep"),
    "homebrew": ("Homebrew", "/prep/homebrew"),
    "rules": ("House rules", "/prep/rules"),
    "campaign": ("Backups", "/prep/campaign"),
}
_WHERE_IT_BELONGS = {
    "scene": "Add it under Scenes",
    "pack": "Load it under Homebrew",
    "character": "Import it under Characters",
}


class UndoRequest(Struct):
    serial: int


def render_section(request: SeatRequest, section: str) -> Response:
    """Render the page for one of the sections. Its script fills it in."""
    name = request.room.name if section != "campaign" or request.server.room else "Import a campaign"
    return request.render("prep/page.html", section=section, sections=_SECTIONS, heading=name)


def tidy_file_name(name: str) -> str:
    """Return an uploaded file's name with single spaces, cut at the front if it is too long."""
    return " ".join(name.split())[-LONGEST_FILE_NAME:]


async def read_uploaded_toml(request: SeatRequest, name: str, wanted: FileKind) -> dict[str, Any]:
    """Return the tables of the TOML file in the request's body, and refuse a file of another kind than `wanted`."""
    written = await run_in_threadpool(parse_toml, await request.upload(FILE_BYTES), name)
    if not written:
        raise Refusal(f"{name} has nothing in it.")
    if (kind := kind_of(written)) != wanted:
        raise Refusal(f"{name} is a {kind}, not a {wanted}. {_WHERE_IT_BELONGS[kind]}.")
    return written


@router.post("/api/prep/undo")
async def undo(request: Designer, history: OwnHistory) -> Response:
    """Undo the change that the page showed. It is refused if anything, such as a player's move, has happened since."""
    return request.json(ChangeUndone(undone=await _step(request, history, "undo")))


@router.post("/api/prep/redo")
async def redo(request: Designer, history: OwnHistory) -> Response:
    return request.json(ChangeRedone(redone=await _step(request, history, "redo")))


async def _step(request: SeatRequest, history: PageHistory, verb: str) -> str:
    """Undo or redo the change that the request names, and return its text."""
    change = await request.body(UndoRequest)
    if warm_caches := request.room.warming_job(request.seat, verb):
        await run_in_threadpool(warm_caches)
    return history.step(redo=verb == "redo", serial=change.serial).text
