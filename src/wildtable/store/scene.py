"""From a scene file to a game, or to a list of all that is wrong with it."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

from wildtable.core import catalog, limits, load_state, shapes
from wildtable.core.catalog import Book
from wildtable.core.errors import did_you_mean
from wildtable.core.game import Game
from wildtable.core.names import fold
from wildtable.core.schema import Reader, Shapes, defaults, fields_of
from wildtable.core.setup import Setup
from wildtable.grid.board import SYMBOLS
from wildtable.grid.squares import column_name
from wildtable.refusal import Refusal
from wildtable.store.content import Content, differing, lacking, overlay, read_entries, shipped, take_content
from wildtable.store.faults import FAULTS_SHOWN, noting, raise_faults, read_sound, refusal_of
from wildtable.store.files import read_toml

FOG = "fog"  # a mark in the scene's state, since play may switch it
OPEN_FIELD = ["." * 20] * 20
WALL_LENGTH = 100_000  # squares in all; a wall round every square of the largest map comes to less

Opener = Callable[[str], dict[str, Any]]
Adapter = Callable[[dict[str, Any], Any], dict[str, Any]]


def read_scene(path: Path | str) -> Game:
    path = Path(path)
    return build_scene(read_toml(path), str(path), lambda pack: read_toml(path.parent / pack))


def restore(setup_data: dict[str, Any], state_data: dict[str, Any]) -> Game:
    """A game as a campaign stored it."""
    return load_state.load(Setup(setup_data), state_data)


def build_scene(
    written: dict[str, Any], name: str = "scene", open_pack: Opener | None = None, adapt: Adapter | None = None
) -> Game:
    """A game from a scene's tables. `name` is the file as a refusal should call it.

    `adapt` is given the setup's data and the creatures' fields, and may change the setup before anybody is placed.
    A faulty part gives way to its default, so that the parts after it are checked too.
    """
    books, reader, tables = open_books(written, name)
    content = take_content(reader, books, tables)
    creatures = [
        (place, read_sound(reader, shapes.creature_shapes(books), entry, place, fill=False))
        for place, entry in read_entries(reader, "creature", tables.pop("creature", []), limits.CREATURES)
    ]
    house = read_sound(reader, shapes.house_shapes(books), tables.pop("house_rules", {}), "house_rules", fill=False)
    own = {
        key: read_sound(reader, [shape], tables.pop(key, {}), key) or defaults([shape])
        for key, shape in shapes.table_shapes(books).items()
    }
    top = _read_top(reader, books, tables)
    rows = read_map(reader, top["map"]) if top else []
    if top and (excess := excess_of(top["wall"])):
        reader.fault("wall", excess)
        top = None
    under = _under(reader, books, top, open_pack) if top else None
    if top is None or under is None:
        raise refusal_of(reader, name)

    data = {
        "system": books[0].name,
        "modules": [book.name for book in books[1:]],
        **{key: top[key] for key in ("title", "about", "rating", "wall", "picture")},
        "map": rows or OPEN_FIELD,
        "house_rules": house or {},
        "content": overlay(under, content, top["hide"]),
        "tables": own,
    }
    setup = Setup(adapt(data, [fields for _, fields in creatures]) if adapt else data)
    check_content(reader, setup, content)
    if top["packs"]:
        from_packs = differing(overlay(under, {}, top["hide"]), shipped(tuple(books)))
        check_content(reader, setup, lacking(from_packs, content))
    for key, table in own.items():
        with noting(reader, key):
            setup.verify(key, table)
    game = Game(setup)
    game.mark(FOG, top["fog"])
    for place, fields in creatures:
        with noting(reader, place):
            if fields and rows and len(reader.faults) <= FAULTS_SHOWN:
                add_creature(game, fields)
    raise_faults(reader, name)
    return game


def _under(reader: Reader, books: list[Book], top: dict[str, Any], open_pack: Opener | None) -> Content | None:
    """The shipped content with the scene's packs over it, or None if a pack is faulty."""
    under = shipped(tuple(books))
    for pack in top["packs"]:
        try:
            if open_pack is None:
                raise Refusal(f"“{pack}” is a file beside the scene, which isn't here. Load the pack by itself.")
            under = overlay(under, *read_pack(open_pack(pack), pack, books, under))
        except Refusal as refusal:
            reader.faults += [f"packs: {line}" for line in str(refusal).splitlines()]
            return None
    _check_hidden(reader, top["hide"], under)
    return under


def open_books(written: dict[str, Any], name: str) -> tuple[list[Book], Reader, dict[str, Any]]:
    """The books that a file names, a reader for the rest of it, and its tables with their keys tidied."""
    reader = Reader()
    tables = reader.keyed(written, "")
    heading = reader.table(
        [shapes.FileHeader], {key: tables[key] for key in ("system", "modules") if key in tables}, ""
    )
    raise_faults(reader, name)
    books = []
    for index, book_name in enumerate(dict.fromkeys([heading["system"], *sorted(heading["modules"])])):
        with noting(reader, "modules" if index else "system"):
            books.append(book := catalog.book(book_name))
            if book.module != (index > 0):
                raise Refusal(f"{book.title} is a module: list it in modules." if book.module else "that is a game.")
    raise_faults(reader, name)
    return books, shapes.reader(books), tables


def read_pack(written: dict[str, Any], name: str, books: list[Book], under: Content) -> tuple[Content, list[str]]:
    """A pack's content and what it hides, for a scene that uses `books` and already has `under`."""
    needed, _, tables = open_books({"system": books[0].name} | Reader().keyed(written, ""), name)
    reader = shapes.reader(books)
    for book in needed:
        if book not in books:
            reader.fault("", f"is a pack for {book.title}, which this scene doesn't use.")
    raise_faults(reader, name)
    content = take_content(reader, books, tables)
    hide = (_read_top(reader, books, tables, scene=False) or {}).get("hide", [])
    _check_hidden(reader, hide, under)
    raise_faults(reader, name)
    return content, hide


def _read_top(reader: Reader, books: list[Book], tables: dict[str, Any], scene: bool = True) -> dict[str, Any] | None:
    forms: Shapes = [shapes.FileHeader, shapes.SceneFields] if scene else [shapes.FileHeader]
    known = [*fields_of(forms), *shapes.content_shapes(books)]
    known += ["creature", "house_rules", *shapes.table_shapes(books)] if scene else []
    for key in [key for key in tables if key not in known]:
        reader.unknown(key, known, "")
        del tables[key]
    return read_sound(reader, forms, tables, "")


def _check_hidden(reader: Reader, hide: list[str], content: Content) -> None:
    known = [*content, *(entry["name"] for entries in content.values() for entry in entries)] if hide else []
    folded = {fold(name) for name in known}
    for name in hide:
        if fold(name) not in folded:
            reader.fault("hide", f"there is nothing called “{name}” to hide.{did_you_mean(name, known)}")


def check_content(reader: Reader, setup: Setup, content: Content) -> None:
    """Find the faults that show only beside other entries, such as a name that nothing has."""
    for kind, entries in content.items():
        for entry in entries:
            if len(reader.faults) > FAULTS_SHOWN:
                return
            with noting(reader, f"{kind} “{entry['name']}”"):
                setup.verify(kind, entry)


def add_creature(game: Game, written: dict[str, Any]) -> None:
    """Put a creature on the board from its valid fields, starting from the foe that it is `like`."""
    fields = {**(game.setup.entry("foe", written["like"]) if "like" in written else {}), **written}
    fields.pop("like", None)
    game.add(fields.pop("name"), fields.pop("side"), game.board.square(fields.pop("at")), fields)


def excess_of(walls: list[dict[str, Any]]) -> str:
    """Why these walls are too many or too long for one map, or "" if they aren't."""
    spans = [max(abs(x2 - x1), abs(y2 - y1)) for wall in walls for (x1, y1), (x2, y2) in pairwise(wall["points"])]
    if len(spans) > limits.WALL_SEGMENTS:
        return f"a map has at most {limits.WALL_SEGMENTS:,} wall segments."
    return f"a map's walls are at most {WALL_LENGTH:,} squares long in all." if sum(spans) > WALL_LENGTH else ""


def read_map(reader: Reader, text: str) -> list[str]:
    """The rows of a map, without the indentation and trailing spaces that editors leave. No rows if it is faulty."""
    known_faults = len(reader.faults)
    rows = [row.strip() for row in text.strip().splitlines()]
    if not rows:
        return OPEN_FIELD
    if len(rows) > limits.MAP_SIDE or len(rows[0]) > limits.MAP_SIDE:
        reader.fault("map", f"is {len(rows[0])} by {len(rows)} squares, and the limit is {limits.MAP_SIDE} each way.")
        return []
    for number, row in enumerate(rows, 1):
        if strange := [column for column, symbol in enumerate(row[: limits.MAP_SIDE]) if symbol not in SYMBOLS]:
            square, known = f"{column_name(strange[0])}{number}", " ".join(SYMBOLS)
            reader.fault("map", f"{square} is “{row[strange[0]]}”, which is none of the map's squares: {known}")
        elif len(row) != len(rows[0]):
            reader.fault("map", f"row {number} has {len(row)} squares, and row 1 has {len(rows[0])}.")
    return rows if len(reader.faults) == known_faults else []
