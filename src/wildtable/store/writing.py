"""Scenes and packs as TOML files that a person would be glad to edit."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import tomlkit

from wildtable.core import shapes
from wildtable.core.catalog import Book
from wildtable.core.game import Game
from wildtable.core.names import fold
from wildtable.core.roster import free_squares
from wildtable.core.schema import FieldType, Shapes, defaults, field_type, fields_of, is_shape
from wildtable.refusal import Refusal
from wildtable.store.content import Content, by_name, differing, lacking, named_by, overlay, shipped
from wildtable.store.homebrew import Pack, only_known
from wildtable.store.scene import FOG, build_scene

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def file_name(name: str, suffix: str = ".toml") -> str:
    """Anybody's name for a thing, as a file's that every system takes: letters, digits and hyphens."""
    stem = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name)))[:50].strip("-") or "untitled"
    return f"{stem}{'-1' if _WINDOWS_DEVICE.fullmatch(stem) else ''}{suffix}"


def write_scene(game: Game, title: str = "") -> str:
    """The scene as it is laid out now, with all the content that doesn't ship.

    A scene file is a beginning: wounds, conditions, the dead and any fight stay in the campaign.
    """
    books, data = game.setup.books, game.setup.data
    usual = shipped(tuple(books))
    hide = list(dict.fromkeys(e["name"] for entries in lacking(usual, data["content"]).values() for e in entries))
    walls = [wall | {"open": index in game.open_doors} for index, wall in enumerate(data["wall"])]
    document = _heading(books, title or data["title"], data["about"], hide)
    document |= brief(
        [shapes.SceneFields], {"rating": data["rating"], "picture": data["picture"], "fog": FOG in game.marks}
    )
    document["map"] = tomlkit.string("".join(f"\n{row}" for row in data["map"]) + "\n", multiline=True)
    document["house_rules"] = data["house_rules"]
    document |= {name: brief([shape], data["tables"][name]) for name, shape in shapes.table_shapes(books).items()}
    document["creature"] = list(_creatures(game))
    document |= content_tables(books, differing(data["content"], overlay(usual, {}, hide)))
    return dumps(document) + "".join(map(_wall, walls))


def _wall(wall: dict[str, Any]) -> str:
    """An imported map has thousands, too many for tomlkit. Their values are the same in JSON as in TOML."""
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in brief([shapes.Wall], wall).items()]
    return "".join(["\n[[wall]]\n", *lines])


def write_pack(books: Sequence[Book], pack: Pack, beside: Content) -> str:
    """A file that stands alone: with what it names from the content `beside` it, and only the modules that it needs."""
    usual = shipped(tuple(books))
    known = {word for key in by_name(usual) for word in key}
    document = _heading(books, pack.title, pack.about, [name for name in pack.hide if fold(name) in known])
    document |= content_tables(books, overlay(named_by(pack.content, beside), pack.content, []))
    for module in books[1:]:
        with suppress(Refusal):
            fewer = document | {"modules": [name for name in document["modules"] if name != module.name]}
            build_scene({key: value for key, value in fewer.items() if value})
            document = fewer
    return dumps(document)


def _heading(books: Sequence[Book], title: str, about: str, hide: list[str]) -> dict[str, Any]:
    modules = [book.name for book in books[1:]]
    return {"system": books[0].name, "modules": modules, "title": title[:200], "about": about, "hide": hide}


def _creatures(game: Game) -> Iterator[dict[str, Any]]:
    """The living. A file gives each a square of its own, so one who shares a square, as a rider does, steps aside."""
    forms, taken = shapes.sheet_shapes(game.setup.books), set[int]()
    for creature in game.creatures:
        if not creature.dead:
            near = free_squares(game, creature.at, len(taken) + 1) if creature.at in taken else []
            taken.add(square := next((square for square in near if square not in taken), creature.at))
            placing = {"name": creature.name, "side": creature.side, "at": game.board.name(square)}
            yield placing | only_known(forms, creature.sheet.fields)


def content_tables(books: Sequence[Book], content: Content) -> dict[str, Any]:
    """A foe keeps every field that it gives, since what it leaves out may follow from the others."""
    return {
        kind: [entry if kind == "foe" else brief(forms, entry) for entry in content.get(kind, [])]
        for kind, forms in shapes.content_shapes(books).items()
    }


def brief(forms: Shapes, table: dict[str, Any]) -> dict[str, Any]:
    """Without what reading it back will fill in, and with its name first."""
    usual, fields = defaults(forms), fields_of(forms)
    given = [name for name in fields if name in table and (name not in usual or table[name] != usual[name])]
    return {name: _brief(fields[name].form, table[name]) for name in given}


def _brief(form: FieldType, value: Any) -> Any:
    if value is not None and is_shape(form.base):
        return value if form.base.__struct_config__.omit_defaults else brief([form.base], value)
    if value is not None and form.origin is list:
        return [_brief(field_type(form.args[0]), item) for item in value]
    return value


def dumps(document: dict[str, Any]) -> str:
    """TOML has no null, and an empty part says nothing."""
    return tomlkit.dumps({key: _without_none(value) for key, value in document.items() if value})


def _without_none(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_none(value) for key, value in data.items() if value is not None}
    return [_without_none(item) for item in data] if isinstance(data, list | tuple) else data
