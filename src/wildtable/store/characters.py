"""Character files: one creature's fields with all the content that they name, so that it works at any table."""

from collections.abc import Mapping
from typing import Any

from wildtable.core import limits, shapes
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.names import fold, keyword
from wildtable.core.plain_data import ContentData, Fields
from wildtable.core.schema import FieldType, Reader, Shapes, field_type, fields_of, is_shape
from wildtable.core.setup import Setup
from wildtable.refusal import Refusal
from wildtable.store.content import named_by, overlay, pop_content
from wildtable.store.faults import raise_faults, refusal_as_fault
from wildtable.store.homebrew import without_unknown_fields
from wildtable.store.scene import build_scene, check_content, read_books
from wildtable.store.writing import content_tables, dumps

FORMAT = 1


def is_character(written: Mapping[str, object]) -> bool:
    """Return whether a file's tables are those of a character file."""
    return any(keyword(key) == "character" for key in written)


def write_character(setup: Setup, creature: Creature) -> str:
    """Return a creature's sheet as TOML. Wounds, conditions and its place belong to the scene, and stay there."""
    fields = without_unknown_fields(shapes.sheet_shapes(setup.books), creature.sheet.fields)
    heading = {"format": FORMAT, "system": setup.book.name, "modules": setup.data["modules"]}
    tables = {"house_rules": setup.data["house_rules"], "character": {"name": creature.name, **fields}}
    named = named_by(fields, setup.data["content"])
    content = {kind: sorted(entries, key=lambda entry: entry["name"]) for kind, entries in named.items()}
    return dumps(heading | tables | content_tables(setup.books, content))


def scene_for_character(written: dict[str, Any], name: str) -> Game:
    """Return a scene that holds only a file's character, under the house rules that it was made with."""
    tables = _character_tables(written, name)
    setup = build_scene({key: tables[key] for key in ("system", "modules", "house_rules") if key in tables}, name).setup
    fields, content = _read(tables, name, setup)
    setup = Setup(setup.data | {"content": overlay(setup.data["content"], content, [])})
    _verify(setup, fields, content, name)
    game = Game(setup)
    game.add(fields.pop("name"), "allies", game.board.square_at(0, 0), fields)
    return game


def read_character(written: dict[str, Any], name: str, setup: Setup) -> tuple[Fields, ContentData]:
    """Return a character file's fields, and the entries that the table must gain for them.

    Where the table has a different entry by one of their names, it keeps its own, and the file's is renamed.
    """
    fields, content = _read(_character_tables(written, name), name, setup)
    fields, content = _rename_clashes(setup, fields, named_by(fields, content))
    new = {
        kind: fresh
        for kind, entries in content.items()
        if (fresh := [entry for entry in entries if fold(entry["name"]) not in setup.content.get(kind, {})])
    }
    _verify(Setup(setup.data | {"content": overlay(setup.data["content"], new, [])}), fields, new, name)
    return fields, new


def _character_tables(written: dict[str, Any], name: str) -> dict[str, object]:
    """Return a file's tables with their keys tidied, or refuse it if it is not a character file of our format."""
    reader = Reader()
    tables = reader.keyed(written, "")
    if "character" not in tables:
        reader.fault("", "is not a character file, since it has no [character] table.")
    elif isinstance(tables["character"], list):
        reader.fault("character", "should be one table, under [character] with single brackets.")
    if (version := tables.pop("format", FORMAT)) != FORMAT:
        advice = "Leave out the quotes." if isinstance(version, str) else "A higher one needs a later Wildtable."
        reader.fault("format", f"should be the number {FORMAT}, not {version!r}. {advice}")
    raise_faults(reader, name)
    return tables


def _read(tables: dict[str, object], name: str, setup: Setup) -> tuple[Fields, ContentData]:
    books, _, tables = read_books(tables, name)
    if books[0] is not setup.book:
        raise Refusal(f"{name}: is a character for {books[0].title}, and this scene plays {setup.book.title}.")
    reader = shapes.reader(setup.books)
    content = pop_content(reader, setup.books, tables)
    fields = reader.table(shapes.sheet_shapes(setup.books), tables["character"], "character", fill=False)
    known = ["system", "modules", "house_rules", "character"]
    for key in tables:
        if key not in known:
            reader.unknown(key, [*known, *content], "")
    raise_faults(reader, name)
    return fields, content


def _verify(setup: Setup, fields: Fields, content: ContentData, name: str) -> None:
    reader = Reader()
    check_content(reader, setup, content)
    raise_faults(reader, name)
    with refusal_as_fault(reader, "character"):
        setup.sheet({key: value for key, value in fields.items() if key != "name"})
    raise_faults(reader, name)


def _rename_clashes(setup: Setup, fields: Fields, content: ContentData) -> tuple[Fields, ContentData]:
    """Rename each entry that the table has a different one of, such as "Rapier" to "Pip's Rapier".

    That changes the entries that name it, so those may then need renaming too.
    """
    tries: dict[str, int] = {}
    while True:
        names = {
            keyword(entry["name"]): _name_with_owner(fields["name"], entry["name"], tries[keyword(entry["name"])])
            for entries in content.values()
            for entry in entries
            if keyword(entry["name"]) in tries
        }
        renamed, clashes = ContentData(), set()
        for kind, entries in content.items():
            for entry in entries:
                ours = _renamed(shapes.content_shapes(setup.books)[kind], entry, names)
                ours["name"] = names.get(keyword(entry["name"]), entry["name"])
                renamed.setdefault(kind, []).append(ours)
                if not _is_same_entry(ours, setup.content.get(kind, {}).get(fold(ours["name"]), ours)):
                    clashes.add(keyword(entry["name"]))
        if not clashes:
            return _renamed(shapes.sheet_shapes(setup.books), fields, names), renamed
        tries |= {word: tries.get(word, 0) + 1 for word in clashes}


def _is_same_entry(one: Fields, other: Fields) -> bool:
    """Return whether two entries are equal, apart from whether they are secret."""
    return one | {"secret": False} == other | {"secret": False}


def _name_with_owner(owner: str, name: str, attempt: int) -> str:
    number = f" {attempt}" if attempt > 1 else ""
    return f"{owner[:20].strip()}'s {name}"[: limits.NAME_LENGTH - len(number)].strip() + number


def _renamed(field_shapes: Shapes, table: Fields, names: dict[str, str]) -> Fields:
    """Return a table with the new `names` in those of its fields that refer to entries."""

    def within(form: FieldType, value: Any) -> Any:
        if value and is_shape(form.base):
            return _renamed([form.base], value, names)
        if value and form.origin is list:
            return [within(field_type(form.args[0]), item) for item in value]
        if value and form.meta.get("is") in ("name", "keyword") and (name := names.get(keyword(value))):
            return name if form.meta["is"] == "name" else keyword(name)
        return value

    return {
        key: value if key == "name" else within(fields_of(field_shapes)[key].form, value)
        for key, value in table.items()
    }
