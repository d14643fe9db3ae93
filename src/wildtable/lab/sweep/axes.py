"""One axis of a sweep, from `--vary PLACE=VALUES`: the place in a scene that it changes, and its values."""

# Not compiled: it reads annotations.

import re
import tomllib
from copy import deepcopy
from typing import Any

from wildtable.core import shapes
from wildtable.core.errors import did_you_mean
from wildtable.core.game import Game
from wildtable.core.names import fold, keyword, straighten
from wildtable.core.schema import FieldType, Reader, Shapes, field_type, fields_of, is_shape
from wildtable.lab.sweep.plan import MOST_VARIANTS, SceneTables
from wildtable.refusal import Refusal

CREATURE, SIDE, HOUSE = "creature", "side", "house_rules"

_RANGE = re.compile(r"(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})(?:\s+by\s+(\d{1,9}))?")
_VARY = re.compile(r'((?:"[^"]*"|[^="])+?)(\+?)=(.*)', re.DOTALL)
_EXAMPLE = "Write PLACE=VALUES, such as Pip.hp=10,15,20 or foes.speed=20..40 by 5."


def with_usual_keys(data: Any) -> Any:
    """Return a file's tables with every key in its usual spelling."""
    if isinstance(data, dict):
        return {keyword(key): with_usual_keys(value) for key, value in data.items()}
    return [with_usual_keys(item) for item in data] if isinstance(data, list) else data


class Axis:
    def __init__(self, text: str, game: Game) -> None:
        """`game` is the scene as it is written."""
        found = _VARY.fullmatch(straighten(text))
        if not found:
            raise Refusal(_EXAMPLE)
        self.setup = game.setup
        self.adds = bool(found[2])  # `+=` adds to a list, in place of replacing it.
        self.name = f"{found[1].strip()} +" if self.adds else found[1].strip()
        self.kind, self.owners, forms, path = _owners(game, _split(found[1], "."))
        self.path, self.form = _resolve_path(forms, path)
        if self.adds and self.form.origin is not list:
            raise Refusal(f"+= adds to a list, and {self.path[-1]} is not one.")
        self.values = [self._validated(value) for value in self._parse_values(found[3].strip())]
        self.labels = [_label(value) for value in self.values]
        self.numeric = not any(isinstance(label, str) for label in self.labels)
        if len(set(self.labels)) < len(self.labels):
            raise Refusal("A value is given twice.")

    def _parse_values(self, text: str) -> list[Any]:
        if text.startswith("["):
            try:
                return list(tomllib.loads(f"values = {text}")["values"] or self._parse_values(""))
            except (tomllib.TOMLDecodeError, RecursionError):
                raise Refusal('The values in brackets are not a TOML array, such as [1, 2] or ["a", "b"].') from None
        values: list[Any] = []
        for word in _split(text, ","):
            if not word:
                raise Refusal(f"A value is missing. {_EXAMPLE}")
            values += _range(found) if (found := _RANGE.fullmatch(word)) else [_parse_word(self.form, word)]
            if len(values) > MOST_VARIANTS:
                raise Refusal(f"That is more values than the limit of {MOST_VARIANTS:,}.")
        return values

    def _validated(self, value: Any) -> Any:
        reader = Reader()
        valid = None if value is None else reader.value(self.form, value, self.path[-1])
        if reader.faults:
            raise Refusal(" ".join(reader.faults))
        return valid

    def overlaps(self, other: "Axis") -> bool:
        """Return whether this axis would overwrite all that an earlier one sets."""
        within = other.path[: len(self.path)] == self.path and set(other.owners) <= set(self.owners)
        return self.kind == other.kind and within and not self.adds

    def write_value(self, tables: SceneTables, index: int) -> None:
        """Write one of its values into a scene's tables."""
        for owner in self.owners:
            node = self._table(tables, owner)
            for key in self.path[:-1]:
                node = node.setdefault(key, {}) if isinstance(node, dict) else _entry_named(node, key, owner)
            last, value = self.path[-1], deepcopy(self.values[index])
            node[last] = [*_as_list(node.get(last)), *(value or [])] if self.adds else value

    def _table(self, tables: SceneTables, owner: str) -> Any:
        if not owner:
            return _with_defaults(tables.setdefault(self.kind, {}), self.setup.house if self.kind == HOUSE else {})
        table = self._entry(tables, self.kind, owner)
        if like := table.pop("like", None):
            _with_defaults(table, self._entry(tables, "foe", like))
        return table

    def _entry(self, tables: SceneTables, kind: str, name: str) -> dict[str, Any]:
        """Return the scene's own entry. If it has none, a copy of the pack's or the shipped one is added first."""
        entries: list[dict[str, Any]] = tables.setdefault(kind, [])
        if not any(fold(entry["name"]) == fold(name) for entry in entries):
            entries.append(deepcopy(self.setup.entry(kind, name)))
        return _entry_named(entries, name, kind)


def _with_defaults(table: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    table.update(deepcopy(defaults) | table)
    return table


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _entry_named(entries: list[dict[str, Any]], name: str, owner: str) -> dict[str, Any]:
    for entry in entries:
        if fold(entry.get("name", "")) == fold(name):
            return entry
    raise Refusal(
        f"{owner} has nothing called “{name}”.{did_you_mean(name, [entry.get('name', '') for entry in entries])}"
    )


def _split(text: str, mark: str) -> list[str]:
    """Split the text at each mark that is outside double quotes."""
    return [word.strip() for word in re.split(rf'{re.escape(mark)}(?=(?:[^"]*"[^"]*")*[^"]*$)', text)]


def _owners(game: Game, words: list[str]) -> tuple[str, list[str], Shapes, list[str]]:
    """Find the tables that a place begins with. Return their kind, names and shapes, and the place's other words."""
    books, first = game.setup.books, keyword(words[0])
    words = [word.strip('"') for word in words]
    content = shapes.content_shapes(books)
    single = {HOUSE: shapes.house_shapes(books)} | {key: [each] for key, each in shapes.table_shapes(books).items()}
    if len(words) < 2:
        raise Refusal(f"“{words[0]}” doesn't say whose field it is. {_EXAMPLE}")
    if first in single:
        return first, [""], single[first], words[1:]
    if first in content and len(words) > 2:
        return first, [game.setup.entry(first, words[1])["name"]], content[first], words[2:]
    only = first if first in (CREATURE, SIDE) and len(words) > 2 else ""
    name, *path = words[1:] if only else words
    one = [each.name for each in game.creatures if only != SIDE and fold(each.name) == fold(name)]
    side = [each.name for each in game.creatures if only != CREATURE and fold(each.side) == fold(name)]
    if one and side and one != side:
        raise Refusal(f"“{name}” is both a creature and a side. Begin with creature. or side.")
    if not one and not side:
        if first in content:
            raise Refusal(f"Name the {first} and its field: {first}.NAME.FIELD.")
        known = [*(each.name for each in game.creatures), *game.sides(), *single, *content]
        raise Refusal(f"“{name}” is no creature, side or kind of content here.{did_you_mean(name, known)}")
    return CREATURE, one or side, shapes.creature_shapes(books), path


def _resolve_path(forms: Shapes, words: list[str]) -> tuple[list[str], FieldType]:
    """Return the keys that lead to a field, and the field's type."""
    path: list[str] = []
    form: FieldType | None = None
    for word in words:
        if form is None or is_shape(form.base):
            fields = fields_of([form.base] if form else forms)
            fields = {name: field for name, field in fields.items() if name != "name"}
            if (word := keyword(word)) not in fields:
                raise Refusal(f"“{word}” is not a field that can vary here.{did_you_mean(word, fields)}")
            form = fields[word].form
        elif form.origin is dict:
            word, form = keyword(word), field_type(form.args[1])
        elif form.origin is list and is_shape(field_type(form.args[0]).base):
            word, form = fold(word), field_type(form.args[0])
        else:
            raise Refusal(f"{path[-1]} has no parts, so “{word}” can't follow it.")
        path.append(word)
    assert form is not None
    return path, form


def _range(found: re.Match[str]) -> range:
    values = range(int(found[1]), int(found[2]) + 1, int(found[3] or 1) or -1)
    if not values or values.step < 0:
        raise Refusal(f"“{found[0]}” holds no number. A range runs upwards, such as 10..30 by 5.")
    return values[: MOST_VARIANTS + 1]


def _parse_word(form: FieldType, word: str) -> Any:
    """Return the value that a scene file would hold for a word, in a field of that type."""
    if word.lower() == "none":
        return [] if form.origin is list else None
    if form.origin is list:
        return [_parse_word(field_type(form.args[0]), part) for part in _split(word, "+")]
    if form.base is str or word.startswith('"'):
        return word.strip('"')
    try:
        return tomllib.loads(f"value = {word.lower()}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        return word


def _label(value: Any) -> str | int | float:
    if isinstance(value, list):
        return " + ".join(str(_label(item)) for item in value) or "none"
    if isinstance(value, dict):
        return f"({', '.join(f'{key} {_label(item)}' for key, item in value.items() if item)})"
    return str(value).lower() if value is None or isinstance(value, bool) else value
