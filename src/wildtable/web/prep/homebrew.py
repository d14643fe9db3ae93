"""Homebrew: packs, the Designer's own content, house rules and modules."""

from collections.abc import Iterator
from typing import Any

from fastapi import APIRouter, HTTPException, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct
from msgspec.structs import replace

from wildtable.core import catalog, shapes
from wildtable.core.names import fold
from wildtable.core.setup import Setup
from wildtable.refusal import Refusal
from wildtable.store.content import Content, by_name, overlay, shipped
from wildtable.store.homebrew import Homebrew, as_written
from wildtable.store.json_schema import published, table_schema
from wildtable.store.writing import content_tables, file_name, write_pack
from wildtable.web.access import Designer
from wildtable.web.prep.shared import TOML, page, tidy_name, uploaded, view

router = APIRouter()


class PackFile(Struct):
    file: str


class Named(Struct):
    kind: str
    name: str


class Saving(Struct):
    kind: str
    entry: dict[str, Any]
    was: str = ""


class Hiding(Struct):
    name: str
    hidden: bool = True


class HouseRule(Struct):
    name: str
    value: Any


class Switch(Struct):
    name: str
    on: bool


@router.get("/prep/homebrew")
async def homebrew_page(request: Designer) -> Response:
    return page(request, "homebrew")


@router.get("/api/prep/homebrew")
async def homebrew(request: Designer) -> Response:
    setup, brew = request.table.game.setup, request.table.homebrew.current
    entries = list(_entries(setup, brew))
    packs = [
        {"file": pack.file, "title": pack.title, "about": pack.about, "hide": pack.hide}
        | {"counts": {kind: len(some) for kind, some in pack.content.items() if some}}
        for pack in brew.packs
    ]
    names = {kind: [entry["name"] for entry in some] for kind, some in setup.data["content"].items() if kind != "foe"}
    names["condition"] = [name for name, condition in setup.conditions.items() if condition.giveable]
    return view(
        request,
        game={"name": setup.book.name, "title": setup.book.title},
        schemas={kind: table_schema(forms) for kind, forms in shapes.content_shapes(setup.books).items()},
        suggestions=names | {"skill": setup.rules.skills},
        entries=entries,
        packs=packs,
    )


def _entries(setup: Setup, brew: Homebrew) -> Iterator[dict[str, Any]]:
    """All that the open scene has or hides, each with where it comes from and who hides it."""
    usual, written = by_name(shipped(tuple(setup.books))), as_written(setup.data)
    everything: Content = overlay(setup.data["content"], written, [])
    sources = {key: "ships" if usual.get(key) == entry else "scene" for key, entry in by_name(written).items()}
    hiders: dict[tuple[str, str], str] = {}
    for pack in [*brew.packs, brew.own]:
        source, hidden = "yours" if pack is brew.own else pack.file, {fold(name) for name in pack.hide}
        hiders |= {key: source for key in sources if hidden & set(key)}
        for key in by_name(pack.content):
            sources[key] = source
            hiders.pop(key, None)
        everything = overlay(everything, pack.content, [])
    for kind, entries in content_tables(setup.books, everything).items():
        for entry in entries:
            key = kind, fold(entry["name"])
            yield {"kind": kind, "entry": entry, "source": sources.get(key, "scene"), "hidden_by": hiders.get(key)}


@router.post("/api/prep/packs/load")
async def load_pack(request: Designer, name: str = "pack.toml") -> Response:
    name = tidy_name(name)
    written = await uploaded(request, name, "pack")
    request.table.homebrew.load_pack(written, name)
    return request.ok()


@router.post("/api/prep/packs/remove")
async def remove_pack(request: Designer) -> Response:
    asked = await request.body(PackFile)
    request.table.homebrew.remove_pack(asked.file)
    return request.ok()


@router.get("/api/prep/packs/export")
async def export_pack(request: Designer, file: str | None = None) -> Response:
    """The pack that came from that file, or else the Designer's own content."""
    brewing = request.table.homebrew
    own = replace(brewing.current.own, title=f"{request.room.name} homebrew")
    pack = own if file is None else brewing.pack(file)
    if not any(pack.content.values()) and not pack.hide:
        raise Refusal("There is nothing to export yet. Make or hide something first.")
    text = await run_in_threadpool(write_pack, request.table.game.setup.books, pack, brewing.current.added)
    return request.download(text, file_name(pack.file.removesuffix(".toml") or pack.title), TOML)


@router.post("/api/prep/content/save")
async def save(request: Designer) -> Response:
    asked = await request.body(Saving)
    return request.ok(name=request.table.homebrew.save(asked.kind, asked.entry, asked.was))


@router.post("/api/prep/content/delete")
async def delete(request: Designer) -> Response:
    asked = await request.body(Named)
    request.table.homebrew.delete(asked.kind, asked.name)
    return request.ok()


@router.post("/api/prep/content/hide")
async def hide(request: Designer) -> Response:
    asked = await request.body(Hiding)
    request.table.homebrew.hide(asked.name, asked.hidden)
    return request.ok()


@router.get("/api/prep/schema")
async def schema(request: Designer, file: str = "") -> Response:
    """GAME.scene.json or GAME.pack.json, to save beside one's own files."""
    schemas = published()
    if file not in schemas:
        raise HTTPException(404, f"The schemas are {', '.join(schemas)}.")
    return request.download(schemas[file], file, "application/schema+json")


@router.get("/prep/rules")
async def rules_page(request: Designer) -> Response:
    return page(request, "rules")


@router.get("/api/prep/rules")
async def rules(request: Designer) -> Response:
    setup = request.table.game.setup
    modules = [
        {"name": book.name, "title": book.title, "about": book.about, "on": book in setup.books}
        for book in catalog.books()
        if book.module
    ]
    schema = table_schema(shapes.house_shapes(setup.books))
    return view(request, game=setup.book.title, schema=schema, values=setup.house, modules=modules)


@router.post("/api/prep/rules/set")
async def set_house_rule(request: Designer) -> Response:
    asked = await request.body(HouseRule)
    request.table.homebrew.set_house_rule(asked.name, asked.value)
    return request.ok()


@router.post("/api/prep/modules/set")
async def set_module(request: Designer) -> Response:
    asked = await request.body(Switch)
    request.table.homebrew.set_module(asked.name, asked.on)
    return request.ok()
