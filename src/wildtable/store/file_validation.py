"""Telling scenes, packs and characters apart, and finding the faults of any of them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from wildtable.core import catalog, shapes
from wildtable.core.names import keyword
from wildtable.core.schema import fields_of
from wildtable.refusal import Refusal
from wildtable.store.characters import is_character, scene_for_character
from wildtable.store.database import is_campaign
from wildtable.store.faults import fault_lines
from wildtable.store.files import read_toml
from wildtable.store.scene import build_scene
from wildtable.store.scene_pictures import with_pictures

FileKind = Literal["scene", "pack", "character"]


def kind_of(written: Mapping[str, object]) -> FileKind:
    """Return a file's kind. A pack has content or hides some, and has nothing that only a scene has."""
    keys = set(map(keyword, written))
    if is_character(written):
        return "character"
    if keys & {"creature", "house_rules", *fields_of([shapes.SceneFields])}:
        return "scene"
    return "pack" if keys & {"hide", *shapes.content_shapes(catalog.books())} else "scene"


def check_file(path: Path) -> FileKind:
    """Return what kind of file this is, if it is valid. Otherwise refuse it, with a line for each fault."""
    if is_campaign(path):
        raise Refusal(f"{path}: is a campaign, not a scene, pack or character file.")
    written = read_toml(path)
    kind = kind_of(written)
    if kind == "character":
        scene_for_character(written, str(path))
    elif kind == "pack" and "system" not in map(keyword, written):
        _check_for_some_game(written, str(path))
    else:
        with_pictures(build_scene(written, str(path), lambda pack: read_toml(path.parent / pack)), path)
    return kind


def _check_for_some_game(pack: dict[str, object], name: str) -> None:
    """A pack need not name its game. If it suits none, give its faults for the one that it suits best."""
    refusals, kinds = [], set(map(keyword, pack))
    games = [book for book in catalog.books() if not book.module]
    most_known = max(len(kinds & set(game.content)) for game in games)
    for game in [game for game in games if len(kinds & set(game.content)) == most_known]:
        try:
            build_scene(pack | {"system": game.name}, f"{name} (read as {game.title})")
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return
    raise min(refusals, key=lambda refusal: len(fault_lines(refusal)))
