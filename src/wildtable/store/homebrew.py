"""A campaign's homebrew for one game, and how it is applied to a scene's setup.

The setup keeps a note of what the homebrew changed, so that its next version can start from the scene as written.
"""

from collections.abc import Sequence
from functools import reduce

from msgspec import Struct, field

from wildtable.core import catalog, shapes
from wildtable.core.catalog import Book
from wildtable.core.names import fold
from wildtable.core.plain_data import ContentData, Fields, HomebrewNote, SetupData
from wildtable.core.schema import Shapes, defaults, fields_of
from wildtable.store.content import by_name, differing, missing_from, named_by, overlay, shipped_content
from wildtable.store.renaming import Rename


class Pack(Struct, frozen=True, omit_defaults=True):
    """Valid content, with the names of what it hides."""

    file: str = ""
    title: str = ""
    about: str = ""
    content: ContentData = field(default_factory=dict)
    hide: list[str] = field(default_factory=list)


class Deleted(Struct, frozen=True):
    """An entry of the Designer's own, or a pack, that was deleted. The history still holds it."""

    kind: str  # a kind of content, or "" for a pack
    name: str  # for a pack, its file
    number: int = 0  # of the last history entry that has it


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
    renames: list[Rename] = field(default_factory=list)  # oldest first, for the scenes that have yet to follow them
    deleted: list[Deleted] = field(default_factory=list)

    @property
    def added(self) -> ContentData:
        """All of its content, hidden or not."""
        return reduce(lambda under, pack: overlay(under, pack.content, []), [*self.packs, self.own], ContentData())

    def is_applied_to(self, data: SetupData) -> bool:
        """Return whether a setup has this version of the homebrew."""
        return serial_applied_to(data) == self.serial

    def renames_since(self, serial: int) -> list[Rename]:
        return [rename for rename in self.renames if rename.serial > serial]

    def applied_to(self, data: SetupData, in_use: object) -> SetupData:
        """Return a setup's data with this homebrew in place of any other.

        An entry that would be removed stays, as a secret, while `in_use` or the remaining content names it.
        """
        modules = sorted(name for name in {*data["modules"], *self.modules} if self.modules.get(name, True))
        books = books_of(data["system"], modules)
        written = _after_switching_modules(
            content_without_homebrew(data), books_of(data["system"], data["modules"]), books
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


def serial_applied_to(data: SetupData) -> int:
    """Return the serial of the homebrew that a setup has, or 0 if it has none."""
    return _note_of(data)["serial"]


def after_rename(data: SetupData, rename: Rename) -> SetupData:
    """Return a setup's data with an entry under its new name, which holders need even if it has been deleted since.

    If the scene has an entry of the old name without the homebrew, that stays, and its content goes on naming it.
    """
    content, tables, note = data["content"], data["tables"], _note_of(data)
    entries, old, new = by_name(content), (rename.kind, fold(rename.old)), (rename.kind, fold(rename.new))
    if old in entries and new not in entries:
        content = overlay(content, {rename.kind: [entries[old] | {"name": rename.new}]}, [])
        note = note | {"added": [*note["added"], new]}
    if old != new and old not in by_name(content_without_homebrew(data)):
        books = books_of(data["system"], data["modules"])
        content = rename.in_content(books, missing_from(content, {rename.kind: [{"name": rename.old}]}))
        tables = {name: rename.in_table([shape], tables[name]) for name, shape in shapes.table_shapes(books).items()}
        note = note | {"beneath": rename.in_content(books, note["beneath"])}
    return data | {"content": content, "tables": tables, "homebrew": note}


def _note_of(data: SetupData) -> HomebrewNote:
    return data.get("homebrew", HomebrewNote(serial=0, added=[], beneath={}))


def books_of(system: str, modules: Sequence[str]) -> tuple[Book, ...]:
    return tuple(catalog.book(name) for name in [system, *modules])


def content_without_homebrew(data: SetupData) -> ContentData:
    """Return a setup's content without the campaign's homebrew."""
    note = _note_of(data)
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
