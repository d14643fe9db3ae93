"""Sheets and character files."""

from fastapi import APIRouter, Response

from wildtable.core.building.desk import Growth
from wildtable.core.errors import Refusal, listing
from wildtable.core.roster import unused_name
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
async def characters(visit: Seated) -> Response:
    sides: dict[str, list[PrintedSheet]] = {}
    for creature in sorted(visit.game.creatures, key=lambda each: not each.sheet.player):
        if visit.reads(creature):
            sides.setdefault(creature.side, []).append(sheet_of(visit.game, creature))
    return visit.render("characters/list.html", sides=sides, builds=visit.seat.role != "spectator")


@router.get("/characters/sheet")
async def sheet(visit: Seated, name: str = "") -> Response:
    game, creature = visit.game, visit.creature(name)
    own = visit.controls(creature)
    grows = own and bool(Growth(game, creature).steps({}))
    return visit.render("characters/sheet.html", sheet=sheet_of(game, creature), grows=grows, exports=own)


@router.get("/characters/export")
async def export(visit: Player, name: str = "") -> Response:
    creature = visit.creature(name)
    if not visit.controls(creature):
        raise Refusal(f"{creature.name} is not yours to export.")
    text = write_character(visit.game.setup, creature)
    return visit.download(text.encode(), file_name(creature.name), "application/toml")


@router.post("/api/characters/import")
async def import_(visit: Joining, file: str = "The file") -> Response:
    """The Designer may import anybody. Others may import only what they could have built."""
    written = parse_toml(await visit.upload(FILE_BYTES), file)
    desk = desks.workshop(visit, starting=False)
    character, content = read_character(written, file, desk.setup)
    if visit.seat.designer:
        character["name"] = unused_name(visit.game, character["name"])
        return arrive(visit, character, content)
    character["player"] = True
    brought = [entry["name"] for entries in content.values() for entry in entries]
    if why := f"This table doesn't have {listing(brought)}." if brought else desk.unready(desk.read(character)):
        raise Refusal(f"{file}: {why} The Designer can import {character['name']} for you.")
    return arrive(visit, desk.finish(desk.read(character)))
