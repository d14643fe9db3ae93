"""A campaign's homebrew for one game, and how it is applied to a scene's setup.

The setup keeps a note of what the homebrew changed, so that its next version can start from the scene as written.
"""

from collections.abc import Sequence
from functools import reduce

from msgspec import Struct, field

from wildtable.core import catalog, shapes
from wildtable.core.catalog import Book
from wildtable.core.plain_data import ContentData, Fields, HomebrewNote, SetupData
from wildtable.core.schema import Shapes, defaults, fields_of
from wildtable.store.content import by_name, differing, missing_from, named_by, overlay, shipped_content


class Pack(Struct, frozen=True, omit_defaults=True):
    """Valid content, with the names of what it hides."""

    file: str = ""
    title: str = ""
    about: str = ""
    content: ContentData = field(default_factory=dict)
    hide: list[str] = field(default_factory=list)


class Homebrew(Struct, frozen=True, omit_defaults=True):
    """A campaign's packs, content, house rules and modules for one game.

    Later packs override earlier ones, and the Designer's `own` content overrides them all. A house rule or module that
    isn't set here is left to each scene.
    """

    serial: int = 0  # of the entry that last changed it
    packs: list[Pack] = field(default_factory=list)
    own: Pack = Pack()
    house_rules: Fields = field(default_factory=dict)
    modules: dict[str, bool] = field(default_factory=dict)

    @property
    def added(self) -> ContentData:
        """All of its content, hidden or not."""
        return reduce(lambda under, pack: overlay(under, pack.content, []), [*self.packs, self.own], ContentData())

    def is_applied_to(self, data: SetupData) -> bool:
        """Return whether a setup has this version of the homebrew."""
        return (data["homebrew"]["serial"] if "homebrew" in data else 0) == self.serial

    def applied_to(self, data: SetupData, in_use: object) -> SetupData:
        """Return a setup's data with this homebrew in place of any other.

        An entry that would be removed stays, as a secret, while `in_use` or the remaining content names it.
        """
        modules = sorted(name for name in {*data["modules"], *self.modules} if self.modules.get(name, True))
        books = _books_of(data["system"], modules)
        written = _after_switching_modules(
            content_without_homebrew(data), _books_of(data["system"], data["modules"]), books
        )
        content, everything = written, overlay(_fitted_to(data["content"], books), written, [])
        for pack in [*self.packs, self.own]:
            added = _fitted_to(pack.content, books)
            content, everything = overlay(content, added, pack.hide), overlay(everything, added, [])
        tables = {
            name: defaults([shape]) | data["tables"].get(name, {}) for name, shape in shapes.table_shapes(books).items()
        }
        needed = named_by([in_use, content, tables], missing_from(everything, content))
        secret = {kind: [e | {"secret": True} if "secret" in e else e for e in kept] for kind, kept in needed.items()}
        content = overlay(content, secret, [])
        note: HomebrewNote = {
            "serial": self.serial,
            "added": list(by_name(missing_from(content, written))),
            "beneath": differing(written, content),
        }
        house_rules = without_unknown_fields(shapes.house_shapes(books), data["house_rules"] | self.house_rules)
        return data | {
            "modules": modules,
            "house_rules": house_rules,
            "content": content,
            "tables": tables,
            "homebrew": note,
        }


def _books_of(system: str, modules: Sequence[str]) -> tuple[Book, ...]:
    return tuple(catalog.book(name) for name in [system, *modules])


def content_without_homebrew(data: SetupData) -> ContentData:
    """Return a setup's content without the campaign's homebrew."""
    note = data.get("homebrew", HomebrewNote(serial=0, added=[], beneath={}))
    added: ContentData = {}
    for kind, name in note["added"]:
        added.setdefault(kind, []).append({"name": name})
    return overlay(missing_from(data["content"], added), note["beneath"], [])


def without_unknown_fields(field_shapes: Shapes, table: Fields) -> Fields:
    """Return a table without the fields that none of the shapes has, such as those of a module that is off."""
    known = fields_of(field_shapes)
    return {key: value for key, value in table.items() if key in known}


def _after_switching_modules(content: ContentData, old: tuple[Book, ...], new: tuple[Book, ...]) -> ContentData:
    """Return content that gains what ships with the modules switched on, and loses that of those switched off."""
    if old == new:
        return content
    own, hidden = differing(content, shipped_content(old)), missing_from(shipped_content(old), content)
    return overlay(missing_from(shipped_content(new), hidden), _fitted_to(own, new), [])


def _fitted_to(content: ContentData, books: Sequence[Book]) -> ContentData:
    """Return content that was read under other modules, with just the kinds and fields of these."""
    fitted = {}
    for kind, field_shapes in shapes.content_shapes(books).items():
        usual = {} if kind == "foe" else defaults(field_shapes)
        fitted[kind] = [usual | without_unknown_fields(field_shapes, entry) for entry in content.get(kind, [])]
    return fitted
