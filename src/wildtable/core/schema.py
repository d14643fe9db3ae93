"""Reading TOML tables against msgspec shapes, to find every fault and say where it is.

Keys, and words from a fixed list, may be in any letter case. The result is plain data, which is what a campaign stores.
The rules read it as Structs, through `typed` and `Setup.definition`.
"""

import re
import types
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from wildtable.core import limits
from wildtable.core.errors import did_you_mean, listing
from wildtable.core.names import keyword, straighten
from wildtable.core.plain_data import Fields
from wildtable.dice import DiceError, parse
from wildtable.refusal import Refusal

T = TypeVar("T")
Shapes = Sequence[type[Struct]]

_BARE = re.compile(r"[-+\d.]+|true|false")  # what TOML writes without quotes

# Kinds of text that are more than a `str`.
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH, extra={"is": "name"})]
Keyword = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH, extra={"is": "keyword"})]
Dice = Annotated[str, Meta(extra={"is": "dice"}, examples=["1d8", "2d6+1"])]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]


def means(description: str) -> Meta:
    """Annotate a field with what it means, for editors, forms and the manual."""
    return Meta(description=description)


class FieldType(NamedTuple):
    """A field's annotation, taken apart."""

    annotation: Any
    base: Any  # without Annotated and None
    origin: Any
    args: tuple[Any, ...]
    meta: dict[str, Any]  # bounds, `description`, and `is` for the kinds of text above


class Field(NamedTuple):
    form: FieldType
    required: bool
    default: Callable[[], Any]


@cache
def field_type(annotation: Any) -> FieldType:
    base, meta = annotation, dict[str, Any]()
    while True:
        origin, args = get_origin(base), get_args(base)
        if origin is Annotated:
            base = args[0]
            for extra in args[1:]:
                given = {key: getattr(extra, key) for key in ("ge", "le", "min_length", "max_length", "description")}
                meta |= {key: value for key, value in given.items() if value is not None} | (extra.extra or {})
        elif origin in (Union, types.UnionType) and type(None) in args:
            base = Union[tuple(arg for arg in args if arg is not type(None))]  # noqa: UP007
        else:
            return FieldType(annotation, base, origin, args, meta)


@cache
def _fields(shapes: tuple[type[Struct], ...]) -> dict[str, Field]:
    found = {}
    for shape in shapes:
        for field in msgspec.structs.fields(shape):
            factory = field.default_factory
            default = (lambda value=field.default: value) if factory is msgspec.NODEFAULT else factory
            found[field.name] = Field(field_type(field.type), field.required, default)
    return found


def fields_of(shapes: Shapes) -> dict[str, Field]:
    """Return the fields of all the shapes together, by name."""
    return _fields(tuple(shapes))


def defaults(shapes: Shapes) -> Fields:
    """Return the default of each optional field, as plain data."""
    fields = fields_of(shapes)
    return {name: msgspec.to_builtins(field.default()) for name, field in fields.items() if not field.required}


def typed(value: object, shape: type[T]) -> T:
    """Return validated plain data as its shape, with defaults for what it leaves out. Other books' keys are ignored."""
    return value if isinstance(value, shape) else msgspec.convert(value, shape)


def is_shape(base: Any) -> bool:
    return isinstance(base, type) and issubclass(base, Struct)


class Reader:
    """Reads tables, and collects their faults. Don't use what it returns for a value that had a fault."""

    def __init__(self, elsewhere: Callable[[str], str] = lambda key: "") -> None:
        self.faults: list[str] = []
        self.elsewhere = elsewhere  # names the rulebooks that do have a key which is unknown here

    def fault(self, place: str, cause: str) -> None:
        self.faults.append(f"{place}: {cause}" if place else cause)

    def keyed(self, table: Fields, place: str) -> Fields:
        """Return the table with its keys in their usual spelling."""
        keyed: Fields = {}
        for written, value in table.items():
            if (key := keyword(written)) in keyed:
                self.fault(place, f"“{key}” is given twice, in different spellings.")
            keyed[key] = value
        return keyed

    def unknown(self, key: str, known: Sequence[str], place: str) -> None:
        if owners := self.elsewhere(key):
            self.fault(place, f"“{key}” belongs to {owners}, which this scene doesn't use.")
        else:
            self.fault(place, f"“{key}” is not a known key.{did_you_mean(key, known)}")

    def table(self, shapes: Shapes, table: Any, place: str, *, fill: bool = True) -> Fields:
        """Read a table that has the fields of all of `shapes`. With `fill`, add defaults for what it leaves out."""
        if not isinstance(table, dict):
            self.fault(place, f"should be a table of keys and values, not {_quote(table)}.")
            return {}
        fields, result = fields_of(shapes), {}
        for key, value in self.keyed(table, place).items():
            if key not in fields:
                self.unknown(key, list(fields), place)
            elif value is not None:
                result[key] = self.value(fields[key].form, value, f"{place}, {key}" if place else key)
        for key, field in fields.items():
            if key not in result and field.required:
                self.fault(place, f"“{key}” is missing.")
            elif key not in result and fill:
                result[key] = msgspec.to_builtins(field.default())
        return result

    def value(self, form: FieldType, value: Any, place: str) -> Any:
        if is_shape(form.base):
            return self.table([form.base], value, place, fill=not form.base.__struct_config__.omit_defaults)
        if form.origin is list:
            return self._list(form, value if isinstance(value, list) else [value], place)
        if form.origin is dict and isinstance(value, dict):
            keys, values = field_type(form.args[0]), field_type(form.args[1])
            self._measure(form, len(value), place)
            items = self.keyed(value, place).items()
            return {self.value(keys, k, place): self.value(values, v, f"{place}, {k}") for k, v in items}
        try:
            return msgspec.to_builtins(msgspec.convert(_tidied(form, value), form.annotation))
        except DiceError as error:
            self.fault(place, f"{_quote(value)} can't be rolled. {error}")
        except Refusal as refusal:
            self.fault(place, str(refusal))
        except msgspec.ValidationError:
            if form.origin is Literal and isinstance(value, str):
                self.fault(place, f"“{value}” is not one of the choices.{did_you_mean(value, form.args)}")
            else:
                quoted = isinstance(value, str) and form.base in (int, float, bool) and _BARE.fullmatch(value)
                advice = " Leave out the quotes." if quoted else ""
                self.fault(place, f"should be {_wanted(form)}, not {_quote(value)}.{advice}")
        return value

    def _list(self, form: FieldType, items: list[Any], place: str) -> list[Any]:
        if not self._measure(form, len(items), place):
            return []
        each = field_type(form.args[0])
        if is_shape(each.base):
            return [self.value(each, item, entry_place(place, index, item)) for index, item in enumerate(items)]
        return [self.value(each, item, place) for item in items]

    def _measure(self, form: FieldType, size: int, place: str) -> bool:
        least, most = form.meta.get("min_length", 0), form.meta.get("max_length", limits.LIST_ITEMS)
        if not least <= size <= most:
            self.fault(
                place, f"has {size:,} {'item' if size == 1 else 'items'}, and should have from {least} to {most:,}."
            )
        return bool(least <= size <= most)


def entry_place(kind: str, index: int, entry: Any) -> str:
    """Say where an entry is, by its name or else by its number: `weapon “Rapier”`, `weapon 3`."""
    names = [value for key, value in entry.items() if keyword(key) == "name"] if isinstance(entry, dict) else []
    return f"{kind} {_quote(names[0])}" if names and isinstance(names[0], str) else f"{kind} {index + 1}"


def read_field(reader: Reader, shapes: Shapes, name: str, value: Any, place: str) -> Any:
    """Read one field's value as a command gives it, where a list is words with commas and "none" is no value."""
    fields = fields_of(shapes)
    if name not in fields:
        reader.unknown(name, [*fields, "max_hp", "temp_hp"], place)
    elif isinstance(value, str) and value.lower() == "none" and not fields[name].required:
        return None
    else:
        form = fields[name].form
        if form.origin is list and isinstance(value, str):
            value = [word.strip(' "') for word in value.strip("[]").split(",")]
        value = reader.value(form, value, f"{place}, {name}")
    if reader.faults:
        raise Refusal(" ".join(reader.faults))
    return value


def _tidied(form: FieldType, value: Any) -> Any:
    kind = form.meta.get("is")
    if kind == "dice" and type(value) in (int, str):
        return parse(str(value)).text
    if isinstance(value, float) and not abs(value) <= limits.NUMBER:
        raise Refusal(f"{value} is not a number from {-limits.NUMBER:,} to {limits.NUMBER:,}.")
    if not isinstance(value, str):
        return value
    if kind == "keyword" or form.origin is Literal:
        return keyword(value)
    if kind == "name":
        name = " ".join(value.split())
        if '"' in straighten(name) or any(ord(letter) < 32 for letter in name):
            raise Refusal(f"{_quote(value)} can't be typed in a command: a name has no double quotes or control codes.")
        return name
    return value


def _wanted(form: FieldType) -> str:
    """Describe the values that a field takes, for a fault."""
    meta = form.meta
    if form.origin is Literal:
        return listing([_quote(choice) for choice in form.args], "or")
    if form.origin in (Union, types.UnionType):
        return listing([_wanted(field_type(arg)) for arg in form.args], "or")
    if form.base in (int, float):
        noun = "a whole number" if form.base is int else "a number"
        return f"{noun} from {meta['ge']:,} to {meta['le']:,}" if "ge" in meta and "le" in meta else noun
    if form.base is str and meta.get("is") == "dice":
        return 'dice, like "1d6"'
    if form.base is str:
        return (
            f"text of {meta.get('min_length', 0)} to {meta['max_length']:,} characters"
            if "max_length" in meta
            else "text"
        )
    return {bool: "true or false", dict: "a table of keys and values", tuple: f"a list of {len(form.args)} numbers"}[
        form.origin or form.base
    ]


def _quote(value: Any) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = text if len(text) <= 60 else f"{text[:57]}..."
    return f"“{text}”" if isinstance(value, str) else text
