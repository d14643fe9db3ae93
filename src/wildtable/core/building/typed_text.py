"""Reading the text that is typed into a builder's forms, and writing a field's value as such text."""

# Not compiled: play never loads it.

import json
import re
import tomllib

from wildtable.core.names import keyword
from wildtable.refusal import Refusal

# A comma before three digits isn't read as a decimal point, since it may mark thousands.
_KEYPAD_NUMBER = re.compile(r"\d{1,9}\.?|\d{0,9}(\.\d{1,9}|,\d\d?)")


def read_value(label: str, text: str) -> object:
    """Read a value as a scene file would write it, or a number as a phone's keypad gives it. Empty text is None."""
    if _KEYPAD_NUMBER.fullmatch(text.strip()):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else number
    try:
        return tomllib.loads(f"value = {text}")["value"] if text.strip() else None
    except (ValueError, RecursionError):
        raise Refusal(f"{label}: “{text[:60]}” is not a number, or a value as a scene file would write it.") from None


def read_words(text: str) -> list[str]:
    """Read a list of words or names with commas between them."""
    return [word.strip() for word in text.split(",") if word.strip()]


def read_keyword(text: str, noun: str, example: str) -> str:
    """Read a name that a player makes up for a skill or a part, and refuse one that a command couldn't spell."""
    word = keyword(text)
    if not word:
        raise Refusal(f"Give the {noun} a name, such as {example}.")
    if '"' in word:
        raise Refusal(f"A {noun}'s name has no double quotes, since it is typed in commands.")
    return word


def as_text(value: object) -> str:
    """Write a value so that `read_words` reads it back if it is a list of words, and `read_value` if it isn't."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return _as_toml(value)


def _as_toml(value: object) -> str:
    if isinstance(value, dict):
        pairs = [f"{_as_toml(key)} = {_as_toml(item)}" for key, item in value.items() if item is not None]
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(_as_toml(item) for item in value)}]"
    return json.dumps(value, ensure_ascii=False)
