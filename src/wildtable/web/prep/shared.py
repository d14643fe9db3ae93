"""What the preparation pages share: their frame, uploaded files, and taking back the last change."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from wildtable.core.errors import Refusal
from wildtable.store.checking import Kind, kind_of
from wildtable.store.files import FILE_BYTES, parse_toml
from wildtable.web.access import Designer, Visit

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


def page(visit: Visit, section: str) -> Response:
    name = visit.room.name if section != "campaign" or visit.house.room else "Import a campaign"
    return visit.render("prep/page.html", section=section, sections=_SECTIONS, heading=name)


def view(visit: Visit, **parts: Any) -> Response:
    """A page's data, with the latest change if it is one that these pages make."""
    campaign = visit.table.campaign
    last = campaign.entry(campaign.cursor)
    prepared = last.number > 0 and last.kind in ("scene", "edit")
    change = {"text": last.text, "serial": last.serial} if prepared else None
    return visit.json({**parts, "last": change, "limit": FILE_BYTES})


def tidy_name(name: str) -> str:
    return " ".join(name.split())[-LONGEST_FILE_NAME:]


async def uploaded(visit: Visit, name: str, wanted: Kind) -> dict[str, Any]:
    """The tables of the TOML file that is the request's body."""
    written = await run_in_threadpool(parse_toml, await visit.upload(FILE_BYTES), name)
    if not written:
        raise Refusal(f"{name} has nothing in it.")
    if (kind := kind_of(written)) != wanted:
        raise Refusal(f"{name} is a {kind}, not a {wanted}. {_WHERE[kind]}.")
    return written


@router.post("/api/prep/undo")
async def undo(visit: Designer) -> Response:
    """Only the change that the page showed, and not a move that somebody has made since."""
    change, campaign = await visit.body(Change), visit.table.campaign
    if campaign.entry(campaign.cursor).serial != change.serial:
        raise Refusal("Something else has happened since. Undo at the table, one step at a time.")
    return visit.ok(undone=visit.table.undo().text)
