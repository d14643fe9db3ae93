"""Reading JSON from outside, with a refusal in our own words that names the field and the cause."""

import re
from collections.abc import Callable
from typing import TypeVar

import msgspec

from wildtable.core.errors import listing
from wildtable.refusal import Refusal

T = TypeVar("T")

_LONGEST_QUOTE = 60
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table of keys and values",
    "null": "null",
}
_BOUNDS = {"<=": "at most", ">=": "at least", "<": "less than", ">": "more than", "": "exactly"}
_UNITS = {"str": "characters"}


def _kinds(names: str) -> str:
    return listing([_KINDS.get(name, "text") for name in names.split(" | ")], "or")


def _found(name: str) -> str:
    return "a number with a point" if name == "float" else _kinds(name)


def _quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"


def _length(kind: str, bound: str, size: str) -> str:
    unit = _UNITS.get(kind, "items")
    return f"should have {_BOUNDS[bound]} {size} {unit.removesuffix('s') if size == '1' else unit}"


# msgspec tells what is wrong only in a message. These are its messages, each with our words for the same thing.
_CAUSES: dict[str, Callable[..., str]] = {
    r"Expected `(.+?)`, got `(\w+)`": lambda wanted, found: f"should be {_kinds(wanted)}, not {_found(found)}",
    r"Expected `\w+` ([<>]=?) (\S+?)(?:\.0)?": lambda bound, number: f"should be {_BOUNDS[bound]} {number}",
    r"Expected `(\w+)` of length ([<>]=|) ?(\d+)(?:, got \d+)?": _length,
    r"Object missing required field `(.*)`": lambda key: f"has no {_quoted(key)}",
    r"Object contains unknown field `(.*)`": lambda key: f"has {_quoted(key)}, which is not a known key",
    r"Invalid (?:enum )?value '?(.*?)'?": lambda value: f"is {_quoted(value)}, which is not one of the choices",
    r".* out of range": lambda: "is too large a number",
}


def decode_json(data: bytes, shape: type[T], subject: str, *, strict: bool = True) -> T:
    """Read JSON as that shape. A refusal begins with `subject`, such as a file's name."""
    try:
        return msgspec.json.decode(data, type=shape, strict=strict)
    except msgspec.ValidationError as error:
        raise Refusal(f"{subject}: {_wrong_value(str(error))}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refusal(f"{subject}: {_wrong_syntax(str(error), data)}.") from None
    except RecursionError:
        raise Refusal(f"{subject}: its brackets are nested too deeply.") from None


def _wrong_value(message: str) -> str:
    place = re.search(r" - at (?:`key` in )?`\$\.?([^`]*)`$", message)
    field = _quoted(place[1].replace("[...]", "")) if place and place[1] else "it"
    for pattern, words in _CAUSES.items():
        if found := re.fullmatch(pattern, message[: place.start()] if place else message, re.DOTALL):
            return f"{field} {words(*found.groups())}"
    return f"{field} has a value that doesn't fit there"


def _wrong_syntax(message: str, data: bytes) -> str:
    place = re.search(r"byte (\d+)", message)
    if "utf-8" in message.lower():
        return "it is not UTF-8 text"
    if place is None:
        return "it breaks off before its end" if data.strip() else "it is empty"
    if not data.lstrip().startswith((b"{", b"[")):
        return "it is not JSON"
    line = data.count(b"\n", 0, int(place[1])) + 1
    return f"it stops being JSON on line {line}"
