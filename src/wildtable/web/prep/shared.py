"""What the preparation pages share: their frame, uploaded files, and taking back the last change."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from wildtable.refusal import Refusal
from wildtable.store.checking import Kind, kind_of
from wildtable.store.files import FILE_BYTES, parse_toml
from wildtable.web.access import Designer, SeatRequest

router = APIRouter()

TOML = "application/toml"
LONGEST_FILE_NAME = 120

_SECTIONS = {
    "scenes": ("Scenes", "/prep"),
    "homebrew": ("Homebrew", "/prep/homebrew"),
    "rules": ("House rules", "/prep/rules"),
    "campaign": ("Backups", "/prep/campaign"),
}
_WHERE = {"scene": "Add it under Scenes", "pack": "Load it under Homebrew", "character": "Import it under Characters"}


class Change(Struct):
    serial: int


def page(request: SeatRequest, section: str) -> Response:
    name = request.room.name if section != "campaign" or request.server.room else "Import a campaign"
    return request.render("prep/page.html", section=section, sections=_SECTIONS, heading=name)


def view(request: SeatRequest, **parts: Any) -> Response:
    """A page's data, with the latest change if it is one that these pages make."""
    campaign = request.table.campaign
    last = campaign.entry(campaign.cursor)
    prepared = last.number > 0 and last.kind in ("scene", "edit")
    change = {"text": last.text, "serial": last.serial} if prepared else None
    return request.json({**parts, "last": change, "limit": FILE_BYTES})


def tidy_name(name: str) -> str:
    return " ".join(name.split())[-LONGEST_FILE_NAME:]


async def uploaded(request: SeatRequest, name: str, wanted: Kind) -> dict[str, Any]:
    """The tables of the TOML file that is the request's body."""
    written = await run_in_threadpool(parse_toml, await request.upload(FILE_BYTES), name)
    if not written:
        raise Refusal(f"{name} has nothing in it.")
    if (kind := kind_of(written)) != wanted:
        raise Refusal(f"{name} is a {kind}, not a {wanted}. {_WHERE[kind]}.")
    return written


@router.post("/api/prep/undo")
async def undo(request: Designer) -> Response:
    """Only the change that the page showed, and not a move that somebody has made since."""
    change, campaign = await request.body(Change), request.table.campaign
    if campaign.entry(campaign.cursor).serial != change.serial:
        raise Refusal("Something else has happened since. Undo at the table, one step at a time.")
    return request.ok(undone=request.table.undo().text)
