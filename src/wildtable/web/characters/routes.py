"""The routes for the list of characters, their sheets, and character files."""

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from wildtable.core.building.wizard import GrowthWizard
from wildtable.core.errors import listing
from wildtable.core.roster import unused_name
from wildtable.refusal import Refusal
from wildtable.store.characters import read_character, write_character
from wildtable.store.files import FILE_BYTES, parse_toml
from wildtable.store.writing import file_name
from wildtable.web.access import Joining, Player, Seated
from wildtable.web.characters import wizards
from wildtable.web.characters.scene_changes import add_character
from wildtable.web.characters.sheet import PrintedSheet, printed_sheet
from wildtable.web.pages import Link

NAV = [Link("Characters", "/characters")]
router = APIRouter()
router.include_router(wizards.router)


@router.get("/characters")
async def list_page(request: Seated) -> Response:
    sides: dict[str, list[PrintedSheet]] = {}
    for creature in sorted(request.game.creatures, key=lambda each: not each.sheet.player):
        if request.reads(creature):
            sides.setdefault(creature.side, []).append(printed_sheet(request.game, creature))
    return request.render("characters/list.html", sides=sides, can_build=request.seat.role != "spectator")


@router.get("/characters/sheet")
async def sheet_page(request: Seated, name: str = "") -> Response:
    game, creature = request.game, request.creature(name)
    own = request.controls(creature)
    can_grow = own and bool(GrowthWizard(game, creature).steps({}))
    return request.render(
        "characters/sheet.html", sheet=printed_sheet(game, creature), can_grow=can_grow, can_export=own
    )


@router.get("/characters/export")
async def export_character(request: Player, name: str = "") -> Response:
    creature = request.creature(name)
    if not request.controls(creature):
        raise Refusal(f"{creature.name} is not yours to export.")
    text = write_character(request.game.setup, creature)
    return request.download(text.encode(), file_name(creature.name), "application/toml")


@router.post("/api/characters/import")
async def import_character(request: Joining, file: str = "The file") -> Response:
    """Add the character in a file. The Designer may import any, and others only one that they could have built."""
    written = await run_in_threadpool(parse_toml, await request.upload(FILE_BYTES), file)
    wizard = wizards.creature_wizard(request, starting=False)
    character, content = read_character(written, file, wizard.setup)
    if request.seat.designer:
        character["name"] = unused_name(request.game, character["name"])
        return add_character(request, character, content)
    character["player"] = True
    brought = [entry["name"] for entries in content.values() for entry in entries]
    why = (
        f"This table doesn't have {listing(brought)}."
        if brought
        else wizard.finish_refusal(wizard.read_draft(character))
    )
    if why:
        raise Refusal(f"{file}: {why} The Designer can import {character['name']} for you.")
    return add_character(request, wizard.finish(wizard.read_draft(character)))
