"""The content that players may know of, and so be offered or have suggested to them."""

from functools import lru_cache
from typing import Any

from msgspec import json

from wildtable.core.creature import Sheet
from wildtable.core.names import fold
from wildtable.core.setup import Setup
from wildtable.store.content import Content, named_by, shipped


@lru_cache(maxsize=2)
def players_content(
    setup: Setup, open_sheets: tuple[Sheet, ...], secret_sheets: tuple[Sheet, ...], in_sight: bytes, anywhere: bytes
) -> Content:
    """No foes, no entry marked `secret`, and no homebrew that a foe has, unless an open sheet has it too.

    `in_sight` is JSON that names the conditions and things that the players can see, and `anywhere` those that
    the scene holds.
    """
    content: Content = setup.data["content"]
    foes = [*content.get("foe", []), *[sheet.fields for sheet in secret_sheets], json.decode(anywhere)]
    theirs = _keys(named_by(foes, content)) - _keys(shipped(tuple(setup.books)))
    open_to_all = {
        kind: [entry for entry in entries if not entry.get("secret") and (kind, fold(entry["name"])) not in theirs]
        for kind, entries in content.items()
        if kind != "foe"
    }
    sources: list[Any] = [*open_to_all.values(), *[sheet.fields for sheet in open_sheets], json.decode(in_sight)]
    known = _keys(open_to_all) | _keys(named_by(sources, content))
    return {
        kind: [each for each in entries if (kind, fold(each["name"])) in known] for kind, entries in content.items()
    }


def _keys(content: Content) -> set[tuple[str, str]]:
    return {(kind, fold(entry["name"])) for kind, entries in content.items() for entry in entries}
