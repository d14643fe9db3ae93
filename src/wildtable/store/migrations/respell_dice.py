"""Respelling the stored dice that are now refused as ambiguous, so that they keep the meaning that they had."""

import re
import sqlite3
from typing import Any

import msgspec

from wildtable.store.records import compress, decompress

_SUSPECT = re.compile(rb"cs[<>=\d]|[k}] ?[<>=]", re.IGNORECASE)  # few records have this, and no others are decoded
_PROSE = ("name", "about", "title", "rating", "ruling", "icon", "picture", "side", "turn")
_DICE_WORD = re.compile(r"(?:\w*:)?(?:max|min|[-+*/<>=,(){}0-9])*d[0-9F]\S*")
_COUNTED_POOL = re.compile(
    r"(?<![\w)])\d*d(?:\d+|%|F)[a-z!<>=\d]*cs[<>=]*-?\d+(?:[kd][hl]\d+)*(?![\w)])", re.IGNORECASE
)
_ONE_DIE = re.compile(r"1?d|.*[dp][hl]|.*k[hl]?1?(?![hl\d])", re.IGNORECASE)
_BRACED = re.compile(r"\{([^{},]*)\}(?=\s*[<>=])")
_BARE_KEEP = re.compile(r"(?<=[\d!%F])k(?=\s*[<>])", re.IGNORECASE)
_TAKES_DICE = re.compile(r"\b(?:damage|heal|temp|area|overtime|resist)\b", re.IGNORECASE)


def respell_dice(connection: sqlite3.Connection) -> None:
    """Respell them in a file that still has format 1's tables."""
    connection.create_function("is_suspect", 1, lambda blob: bool(_SUSPECT.search(decompress(blob) or b"")))
    for table in ("setups", "shelves", "states", "secrets"):
        for row, blob in connection.execute(f"SELECT rowid, data FROM {table} WHERE is_suspect(data)").fetchall():
            old = decompress(blob) or b""
            record = msgspec.json.decode(old)
            if table != "secrets":
                _respell_fields(record)
            if isinstance(record, dict):
                _respell_commands(record)
            if (new := msgspec.json.encode(record)) != old:
                connection.execute(f"UPDATE {table} SET data = ? WHERE rowid = ?", (compress(new), row))
                if table == "setups":  # the hash only saves storing an equal setup twice, so it need just be unique
                    connection.execute("UPDATE setups SET hash = 'respelled ' || rowid WHERE rowid = ?", (row,))


def _respell_fields(record: Any) -> None:
    """In tidy notation only one spelling has changed: one die with `cs`, such as `1d20cs>19+5`, gains brackets.

    Any book may keep dice under any key, so every text that is not prose is looked at.
    """
    for key, value in list(record.items() if isinstance(record, dict) else enumerate(record)):
        if isinstance(value, dict | list):
            _respell_fields(value)
        elif isinstance(value, str) and "cs" in value and key not in _PROSE and _is_dice(value):
            record[key] = _bracket_counts(value)


def _is_dice(text: str) -> bool:
    without_labels = re.sub(r"\[[^]]*\]", "", text)
    return _DICE_WORD.fullmatch(without_labels) is not None


def _respell_commands(record: Any) -> None:
    """A state's command that is kept for a reroll, and the queue's held commands, are all read again later."""
    if record.get("recall"):
        record["recall"]["command"] = _respell_command(record["recall"]["command"])
    for held in record.get("held", []):
        held["text"] = _respell_command(held["text"])


def _respell_command(text: str) -> str:
    """A command holds its dice as they were typed, so `{6d10}>=8` and `4d6k>3` may be among them."""
    if not _TAKES_DICE.search(text) or text.lower().startswith("note "):
        return text
    return _bracket_counts(_BARE_KEEP.sub("k1", _BRACED.sub(r"(\1)", text)))


def _bracket_counts(text: str) -> str:
    return _COUNTED_POOL.sub(lambda pool: f"({pool[0]})" if _ONE_DIE.match(pool[0]) else pool[0], text)
