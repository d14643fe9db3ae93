"""A campaign's homebrew for one game, and how it is laid over a scene's setup.

The setup keeps a note of what the homebrew covered, so that the next version of it starts from the scene as written.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from msgspec import Struct, field

from wildtable.core import catalog, shapes
from wildtable.core.catalog import Book
from wildtable.core.schema import Shapes, defaults, fields_of
from wildtable.store.content import Content, by_name, differing, lacking, named_by, overlay, shipped


class Pack(Struct, frozen=True, omit_defaults=True):
    """Valid content, with the names of what it hides."""

    file: str = ""
    title: str = ""
    about: str = ""
    content: Content = field(default_factory=dict)
    hide: list[str] = field(default_factory=list)


class Homebrew(Struct, frozen=True, omit_defaults=True):
    """Later packs lie over earlier ones, and the Designer's `own` over all. An unset switch is each scene's to set."""

    serial: int = 0  # of the entry that last changed it
    packs: list[Pack] = field(default_factory=list)
    own: Pack = Pack()
    house_rules: dict[str, Any] = field(default_factory=dict)
    modules: dict[str, bool] = field(default_factory=dict)

    @property
    def added(self) -> Content:
        """All of its content, hidden or not."""
        return reduce(lambda under, pack: overlay(under, pack.content, []), [*self.packs, self.own], Content())

    def is_on(self, data: dict[str, Any]) -> bool:
        return bool(data.get("homebrew", {}).get("serial", 0) == self.serial)

    def laid_over(self, data: dict[str, Any], in_use: Any) -> dict[str, Any]:
        """A setup's data with this homebrew in place of any other.

        Whatever would vanish stays, as a secret, while `in_use` or the remaining content names it.
        """
        modules = sorted(name for name in {*data["modules"], *self.modules} if self.modules.get(name, True))
        books = books_of(data["system"], modules)
        written = _for_books(as_written(data), books_of(data["system"], data["modules"]), books)
        content, everything = written, overlay(_fit(data["content"], books), written, [])
        for pack in [*self.packs, self.own]:
            added = _fit(pack.content, books)
            content, everything = overlay(content, added, pack.hide), overlay(everything, added, [])
        tables = {
            name: defaults([shape]) | data["tables"].get(name, {}) for name, shape in shapes.table_shapes(books).items()
        }
        needed = named_by([in_use, content, tables], lacking(everything, content))
        secret = {kind: [e | {"secret": True} if "secret" in e else e for e in kept] for kind, kept in needed.items()}
        content = overlay(content, secret, [])
        covered = {
            "serial": self.serial,
            "added": list(by_name(lacking(content, written))),
            "beneath": differing(written, content),
        }
        house_rules = only_known(shapes.house_shapes(books), data["house_rules"] | self.house_rules)
        return data | {
            "modules": modules,
            "house_rules": house_rules,
            "content": content,
            "tables": tables,
            "homebrew": covered,
        }


def books_of(system: str, modules: Sequence[str]) -> tuple[Book, ...]:
    return tuple(catalog.book(name) for name in [system, *modules])


def as_written(data: dict[str, Any]) -> Content:
    """A setup's content without the campaign's homebrew."""
    covered = data.get("homebrew", {"added": [], "beneath": {}})
    added: Content = {}
    for kind, name in covered["added"]:
        added.setdefault(kind, []).append({"name": name})
    return overlay(lacking(data["content"], added), covered["beneath"], [])


def only_known(forms: Shapes, table: dict[str, Any]) -> dict[str, Any]:
    """Without the fields of modules that are off."""
    known = fields_of(forms)
    return {key: value for key, value in table.items() if key in known}


def _for_books(content: Content, old: tuple[Book, ...], new: tuple[Book, ...]) -> Content:
    """With what ships with the modules that came on, and without what shipped with those that went off."""
    if old == new:
        return content
    own, hidden = differing(content, shipped(old)), lacking(shipped(old), content)
    return overlay(lacking(shipped(new), hidden), _fit(own, new), [])


def _fit(content: Content, books: Sequence[Book]) -> Content:
    """Content that was read under other modules, with just the kinds and fields of these."""
    fitted = {}
    for kind, forms in shapes.content_shapes(books).items():
        usual = {} if kind == "foe" else defaults(forms)
        fitted[kind] = [usual | only_known(forms, entry) for entry in content.get(kind, [])]
    return fitted
