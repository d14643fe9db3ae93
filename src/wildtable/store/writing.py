"""Writing scenes and packs as tidy TOML files that are easy to edit by hand."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import tomlkit

from wildtable.core import shapes
from wildtable.core.catalog import Book
from wildtable.core.game import Game
from wildtable.core.names import fold
from wildtable.core.placement import free_squares, square_of
from wildtable.core.plain_data import ContentData, Fields
from wildtable.core.schema import FieldType, Shapes, defaults, field_type, fields_of, is_shape
from wildtable.grid.walls import WallData
from wildtable.refusal import Refusal
from wildtable.store.content import by_name, differing, missing_from, named_by, overlay, shipped_content
from wildtable.store.files import size_fault
from wildtable.store.homebrew import Pack, without_unknown_fields
from wildtable.store.scene import FOG_MARK, build_scene

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def file_name(name: str, suffix: str = ".toml") -> str:
    """Turn any name into a file name that every system accepts, of letters, digits and hyphens."""
    stem = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name)))[:50].strip("-") or "untitled"
    return f"{stem}{'-1' if _WINDOWS_DEVICE.fullmatch(stem) else ''}{suffix}"


def write_scene(game: Game, title: str = "", has_picture: Callable[[str], bool] = bool) -> str:
    """Return the scene as TOML, as it is laid out now, with all the content that doesn't ship.

    A scene file says only how a scene begins. Wounds, conditions, the dead and any fight stay in the campaign.
    A picture is named only if `has_picture` says that its file will come along.
    """
    books, data = game.setup.books, game.setup.data
    usual = shipped_content(tuple(books))
    hide = list(dict.fromkeys(e["name"] for entries in missing_from(usual, data["content"]).values() for e in entries))
    walls = [wall | {"open": index in game.open_doors} for index, wall in enumerate(data["wall"])]
    picture = data["picture"] if data["picture"] and has_picture(data["picture"]["file"]) else None
    document = _heading(books, title or data["title"], data["about"], hide)
    document |= without_defaults(
        [shapes.SceneFields], {"rating": data["rating"], "picture": picture, "fog": FOG_MARK.get(game)}
    )
    document["map"] = tomlkit.string("".join(f"\n{row}" for row in data["map"]) + "\n", multiline=True)
    document["house_rules"] = data["house_rules"]
    document |= {
        name: without_defaults([shape], data["tables"][name]) for name, shape in shapes.table_shapes(books).items()
    }
    document["creature"] = [_without_picture(creature, has_picture) for creature in _creatures(game)]
    document |= content_tables(
        books, without_pictures(differing(data["content"], overlay(usual, {}, hide)), has_picture)
    )
    return _importable(dumps(document) + "".join(map(_wall, walls)))


def without_pictures(content: ContentData, kept: Callable[[str], bool] = lambda _: False) -> ContentData:
    """Return content whose entries name no picture but those that are `kept`."""
    return {kind: [_without_picture(entry, kept) for entry in entries] for kind, entries in content.items()}


def _without_picture(fields: Fields, kept: Callable[[str], bool]) -> Fields:
    return {key: value for key, value in fields.items() if key != "picture" or (value and kept(value))}


def _wall(wall: WallData) -> str:
    """Return a wall as TOML. An imported map has too many for tomlkit, and their values read the same in JSON."""
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in without_defaults([shapes.Wall], wall).items()]
    return "".join(["\n[[wall]]\n", *lines])


def write_pack(books: Sequence[Book], pack: Pack, beside: ContentData) -> str:
    """Return a pack as TOML that works by itself.

    It includes what it names from the content `beside` it, and lists only the modules that it needs.
    """
    usual = shipped_content(tuple(books))
    known = {word for key in by_name(usual) for word in key}
    document = _heading(books, pack.title, pack.about, [name for name in pack.hide if fold(name) in known])
    content = content_tables(books, overlay(named_by(pack.content, beside), pack.content, []))
    if not any(content.values()) and not document["hide"]:
        raise Refusal("There is nothing to export yet. Make something first, or hide something that ships.")
    document |= content
    needed = [book.name for book in books[1:]]
    for module in books[1:]:
        with suppress(Refusal):
            fewer = [name for name in needed if name != module.name]
            build_scene({key: value for key, value in (document | {"modules": fewer}).items() if value})
            needed = fewer
    return _importable(dumps(document | {"modules": needed}))


def _importable(text: str) -> str:
    if fault := size_fault(text.encode()):
        raise Refusal(f"That file would be too large to be imported again: it {fault} Export the whole campaign.")
    return text


def _heading(books: Sequence[Book], title: str, about: str, hide: list[str]) -> dict[str, object]:
    modules = [book.name for book in books[1:]]
    return {"system": books[0].name, "modules": modules, "title": title[:200], "about": about, "hide": hide}


def _creatures(game: Game) -> Iterator[Fields]:
    """Yield the living. A file gives each its own square, so one who shares, as a rider does, is moved."""
    field_shapes, taken = shapes.sheet_shapes(game.setup.books), set[int]()
    for creature in game.creatures:
        if not creature.dead:
            own = square_of(creature)
            near = free_squares(game, own, len(taken) + 1) if own in taken else []
            taken.add(square := next((square for square in near if square not in taken), own))
            placing = {"name": creature.name, "side": creature.side, "at": game.board.name(square)}
            yield placing | without_unknown_fields(field_shapes, creature.sheet.fields)


def content_tables(books: Sequence[Book], content: ContentData) -> ContentData:
    """Return content as a file writes it, without default values.

    A foe keeps every field that it gives, since what it leaves out may follow from the others.
    """
    return {
        kind: [
            (without_unknown_fields if kind == "foe" else without_defaults)(field_shapes, entry)
            for entry in content.get(kind, [])
        ]
        for kind, field_shapes in shapes.content_shapes(books).items()
    }


def without_defaults(field_shapes: Shapes, table: Mapping[str, object]) -> Fields:
    """Return a table without the values that reading it back will fill in, and with its name first."""
    usual, fields = defaults(field_shapes), fields_of(field_shapes)
    given = [name for name in fields if name in table and (name not in usual or table[name] != usual[name])]
    return {name: _value_without_defaults(fields[name].form, table[name]) for name in given}


def _value_without_defaults(form: FieldType, value: Any) -> Any:
    if value is not None and is_shape(form.base):
        return value if form.base.__struct_config__.omit_defaults else without_defaults([form.base], value)
    if value is not None and form.origin is list:
        return [_value_without_defaults(field_type(form.args[0]), item) for item in value]
    return value


def dumps(document: Mapping[str, object]) -> str:
    """Return a document as TOML, leaving out its empty parts, and every None, which TOML can't write."""
    return tomlkit.dumps({key: _without_none(value) for key, value in document.items() if value})


def _without_none(data: object) -> object:
    if isinstance(data, dict):
        return {key: _without_none(value) for key, value in data.items() if value is not None}
    return [_without_none(item) for item in data] if isinstance(data, list | tuple) else data
