"""Respelling the stored dice that are now refused as ambiguous, so that they keep the meaning that they had."""

import re
from typing import Any

_PROSE = ("name", "about", "title", "rating", "ruling", "icon", "picture", "side", "turn")
_DICE_WORD = re.compile(r"(?:\w*:)?(?:max|min|[-+*/<>=,(){}0-9])*d[0-9F]\S*")
_COUNTED_POOL = re.compile(
    r"(?<![\w)])\d*d(?:\d+|%|F)[a-z!<>=\d]*cs[<>=]*-?\d+(?:[kd][hl]\d+)*(?![\w)])", re.IGNORECASE
)
_ONE_DIE = re.compile(r"1?d|.*[dp][hl]|.*k[hl]?1?(?![hl\d])", re.IGNORECASE)
_BRACED = re.compile(r"\{([^{},]*)\}(?=\s*[<>=])")
_BARE_KEEP = re.compile(r"(?<=[\d!%F])k(?=\s*[<>])", re.IGNORECASE)
_TAKES_DICE = re.compile(r"\b(?:damage|heal|temp|area|overtime|resist)\b", re.IGNORECASE)


def respell_stored_dice(record: Any) -> None:
    """In tidy notation only one spelling has changed: one die with `cs`, such as `1d20cs>19+5`, gains brackets.

    Any book may keep dice under any key, so every text that is not prose is looked at.
    """
    for key, value in list(record.items() if isinstance(record, dict) else enumerate(record)):
        if isinstance(value, dict | list):
            respell_stored_dice(value)
        elif isinstance(value, str) and "cs" in value and key not in _PROSE and _is_dice(value):
            record[key] = _bracket_counts(value)


def _is_dice(text: str) -> bool:
    without_labels = re.sub(r"\[[^]]*\]", "", text)
    return _DICE_WORD.fullmatch(without_labels) is not None


def respell_recalled_command(state: dict[str, Any]) -> None:
    """The command that is kept for a reroll is read again whenever its state is."""
    if state["recall"]:
        state["recall"]["command"] = _respell_command(state["recall"]["command"])


def respell_held_commands(queue: dict[str, Any]) -> None:
    for held in queue["held"]:
        held["text"] = _respell_command(held["text"])


def _respell_command(text: str) -> str:
    """A command holds its dice as they were typed, so `{6d10}>=8` and `4d6k>3` may be among them."""
    if not _TAKES_DICE.search(text) or text.lower().startswith("note "):
        return text
    return _bracket_counts(_BARE_KEEP.sub("k1", _BRACED.sub(r"(\1)", text)))


def _bracket_counts(text: str) -> str:
    return _COUNTED_POOL.sub(lambda pool: f"({pool[0]})" if _ONE_DIE.match(pool[0]) else pool[0], text)
