"""Building a game from a scene file, or listing all that is wrong with the file."""

from collections.abc import Callable, Container, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from wildtable.core import catalog, limits, load_state, shapes
from wildtable.core.catalog import Book
from wildtable.core.errors import did_you_mean
from wildtable.core.game import Game
from wildtable.core.marks import SceneMark, all_of_it
from wildtable.core.names import fold
from wildtable.core.plain_data import ContentData, Fields, SetupData, StateData
from wildtable.core.schema import Reader, Shapes, defaults, fields_of
from wildtable.core.setup import Setup
from wildtable.grid.ground import SYMBOLS
from wildtable.grid.squares import column_name
from wildtable.grid.walls import WallData
from wildtable.refusal import Refusal
from wildtable.store.content import (
    ContentKey,
    differing,
    left_out_of,
    list_entries,
    missing_from,
    overlay,
    pop_content,
    shipped_content,
)
from wildtable.store.faults import (
    fault_lines,
    has_too_many_faults,
    raise_faults,
    read_if_valid,
    refusal_as_fault,
    refusal_of,
)
from wildtable.store.files import read_toml

FOG_MARK = SceneMark("fog", bool, False, players_see=all_of_it)
"""Whether the scene is under fog. It is in the scene's state rather than its setup, since play may switch it."""

OPEN_FIELD = ["." * 20] * 20
WALL_LENGTH = 100_000  # squares in all; a wall round every square of the largest map comes to less

PackReader = Callable[[str], dict[str, Any]]
"""Takes a pack's file name as a scene writes it, and returns the pack's tables."""
SetupAdapter = Callable[[SetupData, object], SetupData]


def read_scene(path: Path | str) -> Game:
    """Build a game from a scene file, with the packs that it names beside it."""
    path = Path(path)
    return build_scene(read_toml(path), str(path), lambda pack: read_toml(path.parent / pack))


def load_stored(setup_data: SetupData, state_data: StateData) -> Game:
    """Return a game from the data that a campaign stores."""
    return load_state.load(Setup(setup_data), state_data)


def build_scene(
    written: dict[str, Any],
    name: str = "scene",
    read_pack_file: PackReader | None = None,
    adapt: SetupAdapter | None = None,
) -> Game:
    """Build a game from a scene's tables. `name` is the file as a refusal should call it.

    `adapt` is given the setup's data and the creatures' fields, and may change the setup before anybody is placed.
    A faulty part is replaced by its default, so that the parts after it are checked too.
    """
    books, reader, tables = read_books(written, name)
    all_tables = dict(tables)
    content = pop_content(reader, books, tables)
    left_out = left_out_of(content, all_tables) if reader.faults else set()
    creatures = [
        (place, read_if_valid(reader, shapes.creature_shapes(books), entry, place, fill=False))
        for place, entry in list_entries(reader, "creature", tables.pop("creature", []), limits.CREATURES)
    ]
    house = read_if_valid(reader, shapes.house_shapes(books), tables.pop("house_rules", {}), "house_rules", fill=False)
    book_tables = {
        key: read_if_valid(reader, [shape], tables.pop(key, {}), key) or defaults([shape])
        for key, shape in shapes.table_shapes(books).items()
    }
    top = _read_top_level(reader, books, tables)
    rows = read_map(reader, top["map"]) if top else []
    if top and (fault := wall_limit_fault(top["wall"])):
        reader.fault("wall", fault)
        top = None
    under = _content_under_scene(reader, books, top, read_pack_file) if top else None
    if top is None or under is None:
        raise refusal_of(reader, name)

    data: SetupData = {
        "system": books[0].name,
        "modules": [book.name for book in books[1:]],
        "title": top["title"],
        "about": top["about"],
        "rating": top["rating"],
        "wall": top["wall"],
        "picture": top["picture"],
        "map": rows or OPEN_FIELD,
        "house_rules": house or {},
        "content": overlay(under, content, top["hide"]),
        "tables": book_tables,
    }
    setup = Setup(adapt(data, [fields for _, fields in creatures]) if adapt else data)
    check_content(reader, setup, content, left_out)
    if top["packs"]:
        from_packs = differing(overlay(under, {}, top["hide"]), shipped_content(tuple(books)))
        check_content(reader, setup, missing_from(from_packs, content), left_out)
    for key, table in book_tables.items():
        with refusal_as_fault(reader, key, left_out):
            setup.verify(key, table)
    game = Game(setup)
    FOG_MARK.set(game, top["fog"])
    for place, fields in creatures:
        with refusal_as_fault(reader, place, left_out):
            if fields and rows and not has_too_many_faults(reader):
                _add_creature(game, fields)
    raise_faults(reader, name)
    return game


def _content_under_scene(
    reader: Reader, books: list[Book], top: Fields, read_pack_file: PackReader | None
) -> ContentData | None:
    """Return the shipped content with the scene's packs over it, or None if a pack is faulty."""
    under = shipped_content(tuple(books))
    for pack in top["packs"]:
        try:
            if read_pack_file is None:
                raise Refusal(f"“{pack}” is a file beside the scene, which isn't here. Load the pack by itself.")
            under = overlay(under, *read_pack(read_pack_file(pack), pack, books, under))
        except Refusal as refusal:
            reader.faults += [f"packs: {line}" for line in fault_lines(refusal)]
            return None
    _check_hidden(reader, top["hide"], under)
    return under


def read_books(written: dict[str, Any], name: str) -> tuple[list[Book], Reader, dict[str, object]]:
    """Return the books that a file names, a reader for the rest of it, and its tables with their keys tidied."""
    reader = Reader()
    tables = reader.keyed(written, "")
    heading = reader.table(
        [shapes.FileHeader], {key: tables[key] for key in ("system", "modules") if key in tables}, ""
    )
    raise_faults(reader, name)
    books = []
    for index, book_name in enumerate(dict.fromkeys([heading["system"], *sorted(heading["modules"])])):
        with refusal_as_fault(reader, "modules" if index else "system"):
            books.append(book := catalog.book(book_name))
            if book.module != (index > 0):
                raise Refusal(f"{book.title} is a module: list it in modules." if book.module else "that is a game.")
    raise_faults(reader, name)
    return books, shapes.reader(books), tables


def read_pack(
    written: dict[str, Any], name: str, books: list[Book], under: ContentData
) -> tuple[ContentData, list[str]]:
    """Return a pack's content and the names that it hides, for a scene that uses `books` and already has `under`."""
    needed, _, tables = read_books({"system": books[0].name} | Reader().keyed(written, ""), name)
    reader = shapes.reader(books)
    for book in needed:
        if book not in books:
            reader.fault("", f"is a pack for {book.title}, which this scene doesn't use.")
    raise_faults(reader, name)
    content = pop_content(reader, books, tables)
    hide = (_read_top_level(reader, books, tables, scene=False) or {}).get("hide", [])
    _check_hidden(reader, hide, under)
    raise_faults(reader, name)
    return content, hide


def _read_top_level(reader: Reader, books: list[Book], tables: dict[str, object], scene: bool = True) -> Fields | None:
    """Read the keys that are left at the top of a scene or pack, such as its title. Return None if any is faulty."""
    field_shapes: Shapes = [shapes.FileHeader, shapes.SceneFields] if scene else [shapes.FileHeader]
    known = [*fields_of(field_shapes), *shapes.content_shapes(books)]
    known += ["creature", "house_rules", *shapes.table_shapes(books)] if scene else []
    for key in [key for key in tables if key not in known]:
        reader.unknown(key, known, "")
        del tables[key]
    return read_if_valid(reader, field_shapes, tables, "")


def _check_hidden(reader: Reader, hide: list[str], content: ContentData) -> None:
    known = [*content, *(entry["name"] for entries in content.values() for entry in entries)] if hide else []
    folded = {fold(name) for name in known}
    for name in hide:
        if fold(name) not in folded:
            reader.fault("hide", f"there is nothing called “{name}” to hide.{did_you_mean(name, known)}")


def check_content(reader: Reader, setup: Setup, content: ContentData, left_out: Container[ContentKey] = ()) -> None:
    """Find the faults that show only beside other entries, such as a name that nothing has."""
    for kind, entries in content.items():
        for entry in entries:
            if has_too_many_faults(reader):
                return
            with refusal_as_fault(reader, f"{kind} “{entry['name']}”", left_out):
                setup.verify(kind, entry)


def _add_creature(game: Game, written: Fields) -> None:
    """Put a creature on the board from its valid fields, starting from the foe that it is `like`."""
    fields = {**(game.setup.entry("foe", written["like"]) if "like" in written else {}), **written}
    fields.pop("like", None)
    game.add(fields.pop("name"), fields.pop("side"), game.board.square(fields.pop("at")), fields)


def wall_limit_fault(walls: Sequence[WallData]) -> str:
    """Return why these walls are too many or too long for one map, or "" if they aren't."""
    spans = [max(abs(x2 - x1), abs(y2 - y1)) for wall in walls for (x1, y1), (x2, y2) in pairwise(wall["points"])]
    if len(spans) > limits.WALL_SEGMENTS:
        return f"a map has at most {limits.WALL_SEGMENTS:,} wall segments."
    return f"a map's walls are at most {WALL_LENGTH:,} squares long in all." if sum(spans) > WALL_LENGTH else ""


def read_map(reader: Reader, text: str) -> list[str]:
    """Return a map's rows without the indentation and trailing spaces that editors leave, or none if it is faulty."""
    known_faults = len(reader.faults)
    rows = [row.strip() for row in text.strip().splitlines()]
    if not rows:
        return OPEN_FIELD
    if len(rows) > limits.MAP_SIDE or len(rows[0]) > limits.MAP_SIDE:
        reader.fault("map", f"is {len(rows[0])} by {len(rows)} squares, and the limit is {limits.MAP_SIDE} each way.")
        return []
    for number, row in enumerate(rows, 1):
        if unknown := [column for column, symbol in enumerate(row[: limits.MAP_SIDE]) if symbol not in SYMBOLS]:
            square, known = f"{column_name(unknown[0])}{number}", " ".join(SYMBOLS)
            reader.fault("map", f"{square} is “{row[unknown[0]]}”, which is none of the map's squares: {known}")
        elif len(row) != len(rows[0]):
            reader.fault("map", f"row {number} has {len(row)} squares, and row 1 has {len(rows[0])}.")
    return rows if len(reader.faults) == known_faults else []
