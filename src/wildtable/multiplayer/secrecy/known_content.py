"""The content that players may know of, and so be offered or have suggested to them."""

from functools import lru_cache

from msgspec import json

from wildtable.core.creature import Sheet
from wildtable.core.names import fold
from wildtable.core.plain_data import ContentData
from wildtable.core.setup import Setup
from wildtable.store.content import named_by, shipped_content


@lru_cache(maxsize=2)
def players_content(
    setup: Setup, open_sheets: tuple[Sheet, ...], secret_sheets: tuple[Sheet, ...], in_sight: bytes, anywhere: bytes
) -> ContentData:
    """Return the content less foes, entries marked `secret`, and homebrew that only a foe has.

    `in_sight` is JSON that names the conditions and things that the players can see, and `anywhere` names all that
    the scene holds. They are bytes so that the result can be cached.
    """
    content = setup.data["content"]
    foes = [*content.get("foe", []), *[sheet.fields for sheet in secret_sheets], json.decode(anywhere)]
    foes_homebrew = _keys(named_by(foes, content)) - _keys(shipped_content(tuple(setup.books)))
    public = {
        kind: [each for each in entries if not each.get("secret") and (kind, fold(each["name"])) not in foes_homebrew]
        for kind, entries in content.items()
        if kind != "foe"
    }
    sources = [*public.values(), *[sheet.fields for sheet in open_sheets], json.decode(in_sight)]
    known = _keys(public) | _keys(named_by(sources, content))
    return {
        kind: [each for each in entries if (kind, fold(each["name"])) in known] for kind, entries in content.items()
    }


def _keys(content: ContentData) -> set[tuple[str, str]]:
    return {(kind, fold(entry["name"])) for kind, entries in content.items() for entry in entries}
