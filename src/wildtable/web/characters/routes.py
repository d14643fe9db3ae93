"""Sheets and character files."""

from fastapi import APIRouter, Response

from wildtable.core.building.wizard import Growth
from wildtable.core.errors import listing
from wildtable.core.roster import unused_name
from wildtable.refusal import Refusal
from wildtable.store.characters import read_character, write_character
from wildtable.store.files import FILE_BYTES, parse_toml
from wildtable.store.writing import file_name
from wildtable.web.access import Joining, Player, Seated
from wildtable.web.characters import desks
from wildtable.web.characters.arrivals import arrive
from wildtable.web.characters.sheet import PrintedSheet, sheet_of
from wildtable.web.pages import Link

NAV = [Link("Characters", "/characters")]
router = APIRouter()
router.include_router(desks.router)


@router.get("/characters")
async def characters(request: Seated) -> Response:
    sides: dict[str, list[PrintedSheet]] = {}
    for creature in sorted(request.game.creatures, key=lambda each: not each.sheet.player):
        if request.reads(creature):
            sides.setdefault(creature.side, []).append(sheet_of(request.game, creature))
    return request.render("characters/list.html", sides=sides, builds=request.seat.role != "spectator")


@router.get("/characters/sheet")
async def sheet(request: Seated, name: str = "") -> Response:
    game, creature = request.game, request.creature(name)
    own = request.controls(creature)
    grows = own and bool(Growth(game, creature).steps({}))
    return request.render("characters/sheet.html", sheet=sheet_of(game, creature), grows=grows, exports=own)


@router.get("/characters/export")
async def export(request: Player, name: str = "") -> Response:
    creature = request.creature(name)
    if not request.controls(creature):
        raise Refusal(f"{creature.name} is not yours to export.")
    text = write_character(request.game.setup, creature)
    return request.download(text.encode(), file_name(creature.name), "application/toml")


@router.post("/api/characters/import")
async def import_(request: Joining, file: str = "The file") -> Response:
    """The Designer may import anybody. Others may import only what they could have built."""
    written = parse_toml(await request.upload(FILE_BYTES), file)
    desk = desks.workshop(request, starting=False)
    character, content = read_character(written, file, desk.setup)
    if request.seat.designer:
        character["name"] = unused_name(request.game, character["name"])
        return arrive(request, character, content)
    character["player"] = True
    brought = [entry["name"] for entries in content.values() for entry in entries]
    if why := f"This table doesn't have {listing(brought)}." if brought else desk.unready(desk.read(character)):
        raise Refusal(f"{file}: {why} The Designer can import {character['name']} for you.")
    return arrive(request, desk.finish(desk.read(character)))
