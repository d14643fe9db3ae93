"""The routes for homebrew: packs, the Designer's own content, and the published schemas."""

from collections.abc import Iterator
from mimetypes import guess_type

from fastapi import APIRouter, HTTPException, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct
from msgspec.structs import replace

from wildtable.core import shapes
from wildtable.core.forms import form_fields
from wildtable.core.names import fold
from wildtable.core.plain_data import Fields
from wildtable.core.setup import Setup
from wildtable.store.content import by_name, overlay, shipped_content
from wildtable.store.files import FILE_BYTES
from wildtable.store.homebrew import Homebrew, Pack, content_without_homebrew
from wildtable.store.json_schema import published_schemas, table_schema
from wildtable.store.pictures import PICTURE_BYTES, as_token, store_picture, stored_picture
from wildtable.store.writing import content_tables, file_name, without_pictures, write_pack
from wildtable.web.access import Designer
from wildtable.web.page_undo import TRACK_PAGE_CHANGES, OwnHistory
from wildtable.web.prep.common import TOML_MEDIA_TYPE, read_uploaded_toml, render_section, tidy_file_name
from wildtable.web.prep.homebrew_changes import change_homebrew
from wildtable.web.prep.replies import (
    ContentRow,
    ContentSaved,
    DeletedHomebrew,
    GameName,
    HomebrewPage,
    PackCard,
    PictureStored,
)
from wildtable.web.undo_types import UndoSteps

router = APIRouter(dependencies=[TRACK_PAGE_CHANGES])


class RemovePackRequest(Struct):
    file: str


class DeleteRequest(Struct):
    kind: str
    name: str


class SaveRequest(Struct):
    kind: str
    entry: Fields
    was: str = ""  # the name of the Designer's own entry that this one replaces


class RestoreHomebrewRequest(Struct):
    number: int


class HideRequest(Struct):
    name: str
    hidden: bool = True


@router.get("/prep/homebrew")
async def homebrew_page(request: Designer) -> Response:
    return render_section(request, "homebrew")


@router.get("/api/prep/homebrew")
async def list_homebrew(request: Designer, history: OwnHistory) -> Response:
    steps, setup, homebrew = history.steps(), request.table.game.setup, request.table.homebrew.current
    return request.json(await run_in_threadpool(_homebrew_page, setup, homebrew, steps))


def _homebrew_page(setup: Setup, homebrew: Homebrew, steps: UndoSteps) -> HomebrewPage:
    suggestions, kinds = _suggestions(setup), shapes.content_shapes(setup.books)
    return HomebrewPage(
        game=GameName(setup.book.name, setup.book.title),
        entries=list(_content_rows(setup, homebrew)),
        packs=[_pack_card(pack) for pack in homebrew.packs],
        deleted=[DeletedHomebrew(each.kind or "pack", each.name, each.number) for each in reversed(homebrew.deleted)],
        forms={kind: form_fields(parts, suggestions) for kind, parts in kinds.items()},
        schemas={kind: table_schema(parts) for kind, parts in kinds.items()},
        suggestions=suggestions,
        last=steps.undo,
        redo=steps.redo,
        limit=FILE_BYTES,
    )


def _suggestions(setup: Setup) -> dict[str, list[str]]:
    """Return the names that one entry may refer to, by their kind."""
    names = {kind: [entry["name"] for entry in some] for kind, some in setup.data["content"].items() if kind != "foe"}
    names["condition"] = [name for name, condition in setup.conditions.items() if condition.giveable]
    names["skill"] = list(setup.rules.skills)
    return names


def _pack_card(pack: Pack) -> PackCard:
    counts = {kind: len(entries) for kind, entries in pack.content.items() if entries}
    return PackCard(file=pack.file, title=pack.title, about=pack.about, hide=pack.hide, counts=counts)


def _content_rows(setup: Setup, homebrew: Homebrew) -> Iterator[ContentRow]:
    """Yield every entry that the open scene has or hides, with where it comes from and what hides it."""
    as_shipped, written = by_name(shipped_content(tuple(setup.books))), content_without_homebrew(setup.data)
    everything = overlay(setup.data["content"], written, [])
    sources = {key: "ships" if as_shipped.get(key) == entry else "scene" for key, entry in by_name(written).items()}
    hidden_by: dict[tuple[str, str], str] = {}
    for pack in [*homebrew.packs, homebrew.own]:
        source, hidden = "yours" if pack is homebrew.own else pack.file, {fold(name) for name in pack.hide}
        hidden_by |= {key: source for key in sources if hidden & set(key)}
        for key in by_name(pack.content):
            sources[key] = source
            hidden_by.pop(key, None)
        everything = overlay(everything, pack.content, [])
    for kind, entries in content_tables(setup.books, everything).items():
        for entry in entries:
            key = kind, fold(entry["name"])
            yield ContentRow(kind=kind, entry=entry, source=sources.get(key, "scene"), hidden_by=hidden_by.get(key))


@router.post("/api/prep/packs/load")
async def load_pack(request: Designer, name: str = "pack.toml") -> Response:
    name = tidy_file_name(name)
    written = await read_uploaded_toml(request, name, "pack")
    await change_homebrew(request, lambda planner: planner.load_pack(written, name))
    return request.ok()


@router.post("/api/prep/packs/remove")
async def remove_pack(request: Designer) -> Response:
    asked = await request.body(RemovePackRequest)
    await change_homebrew(request, lambda planner: planner.remove_pack(asked.file))
    return request.ok()


@router.get("/api/prep/packs/export")
async def export_pack(request: Designer, file: str | None = None) -> Response:
    """Download the pack that was loaded from `file`. Without one, download the Designer's own content as a pack."""
    editor = request.table.homebrew
    own = editor.current.own
    own = replace(own, title=f"{request.room.name} homebrew", content=without_pictures(own.content))
    pack = own if file is None else editor.pack(file)
    text = await run_in_threadpool(write_pack, request.table.game.setup.books, pack, editor.current.added)
    return request.download(text, file_name(pack.file.removesuffix(".toml") or pack.title), TOML_MEDIA_TYPE)


@router.post("/api/prep/content/save")
async def save(request: Designer) -> Response:
    asked = await request.body(SaveRequest)
    change = await change_homebrew(request, lambda planner: planner.save(asked.kind, asked.entry, asked.was))
    return request.json(ContentSaved(name=change.name))


@router.post("/api/prep/content/delete")
async def delete(request: Designer) -> Response:
    asked = await request.body(DeleteRequest)
    await change_homebrew(request, lambda planner: planner.delete(asked.kind, asked.name))
    return request.ok()


@router.post("/api/prep/content/restore")
async def restore(request: Designer) -> Response:
    """Bring back a deleted entry or a removed pack."""
    number = (await request.body(RestoreHomebrewRequest)).number
    before = request.table.homebrew.before_deletion(number)
    await change_homebrew(request, lambda planner: planner.restore(number, before))
    return request.ok()


@router.post("/api/prep/content/picture")
async def upload_picture(request: Designer, name: str = "The file") -> Response:
    """Store a token's picture, and answer with the name that an entry's `picture` field gives it."""
    data = await request.upload_to(as_token, PICTURE_BYTES, tidy_file_name(name))
    return request.json(PictureStored(file=store_picture(request.table.campaign, data)))


@router.get("/api/prep/content/picture")
async def picture(request: Designer, file: str = "") -> Response:
    data = stored_picture(request.table.campaign, file)
    if data is None:
        raise HTTPException(404, "The campaign has no such picture.")
    return Response(data, media_type=guess_type(file)[0])


@router.post("/api/prep/content/hide")
async def hide(request: Designer) -> Response:
    asked = await request.body(HideRequest)
    await change_homebrew(request, lambda planner: planner.hide(asked.name, asked.hidden))
    return request.ok()


@router.get("/api/prep/schema")
async def download_schema(request: Designer, file: str = "") -> Response:
    """Download GAME.scene.json or GAME.pack.json, for an author to save beside their own files."""
    schemas = published_schemas()
    if file not in schemas:
        raise HTTPException(404, f"The schemas are {', '.join(schemas)}.")
    return request.download(schemas[file], file, "application/schema+json")
