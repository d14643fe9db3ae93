"""Splits notation into tokens, and knows where each one stood.

Dice are read as people type them in a chat: a command such as `/r` before them is skipped, and a word after a space or
everything after a `#` is a label. Every label becomes a token in square brackets.
"""

import re
from typing import Final

from wildtable.dice.errors import DiceError
from wildtable.dice.limits import MAX_LENGTH, MAX_NUMBER

END: Final = ""
CHAT_COMMAND: Final = re.compile(r"\s*[/!]?r(?:oll)?(?=[\s(\[{0-9]|d[0-9%]|$)", re.IGNORECASE)

_WORDS: Final = "floor|round|ceil|abs|min|max|mi|ma|kh|kl|ks|dh|dl|ph|pl|ro|rr|cs"
# Spaces may fall anywhere but inside a number: `1d20 5` is a slip, not a d205.
_SPACED_WORD: Final = "|".join([r"\s*".join(word) for word in _WORDS.split("|")])
_NOTATION: Final = r"[0-9]+|\[[^][]*\]|#.*|!\s*!|[!<>=]\s*="
_TOKEN: Final = re.compile(rf"{_NOTATION}|{_WORDS}|\S")
_LETTER: Final = r"[^\W\d_]"
_WORD: Final = rf"{_LETTER}+(?:['’]{_LETTER}+)*"
_TOKEN_OR_LABEL: Final = re.compile(
    # One word of the notation, or else a label, whose later words may be any, or else a piece of several modifiers.
    rf"{_NOTATION}|(?:{_SPACED_WORD}|d(?=\s*f\b)|(?<=d\s)f|[dkexr])(?!{_LETTER})|d(?=f\b)"
    rf"|(?P<label>(?<=\s){_WORD}(?:\s+{_WORD}(?![\w'’]))*(?![\w'’]))|{_WORDS}|\S",
    re.IGNORECASE | re.DOTALL,
)
_INLINE_ROLL: Final = re.compile(r"(\s*\[\[)(.*)\]\]\s*", re.DOTALL)  # Roll20 and Foundry write [[1d20+5]]
_UNTIDY: Final = re.compile(r"[^!$-<>-@a-z{}]|^[/!r]")
_SYNONYMS: Final = {"==": "=", "−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="}
_NO_BRACKETS: Final = str.maketrans("[]", "()")


def _tidy(found: re.Match[str]) -> str:
    token = found[0]
    if token[0] == "[":
        return token
    if token[0] == "#" or found["label"]:
        return f"[{token.lstrip('#').translate(_NO_BRACKETS)}]"
    token = "".join(token.split()).lower()
    return _SYNONYMS.get(token, token)


def _find_tokens(text: str) -> list[re.Match[str]]:
    start, end = 0, len(text)
    if inline := _INLINE_ROLL.fullmatch(text):
        start, end = inline.span(2)
    if command := CHAT_COMMAND.match(text, start, end):
        start = command.end()
    return [found for found in _TOKEN_OR_LABEL.finditer(text, start, end) if found[0].strip() != "#"]


def is_number(token: str) -> bool:
    return "0" <= token < ":"


class Tokens:
    """A cursor over the tokens of one text. `next` is the token under it, and `END` after the last."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise DiceError(f"These dice are {len(text):,} characters long; the limit is {MAX_LENGTH:,}.")
        self.text = text
        # Most dice have no spaces, capitals or labels, and are split much sooner without looking for any.
        self.all: list[str] = (
            [_tidy(each) for each in _find_tokens(text)] if _UNTIDY.search(text) else _TOKEN.findall(text)
        )
        self.all.append(END)
        self.index = 0
        self.next = self.all[0]

    def take(self) -> str:
        token = self.next
        self.index += 1
        self.next = self.all[self.index]
        return token

    def peek(self, ahead: int) -> str:
        return self.all[min(self.index + ahead, len(self.all) - 1)]

    def number(self, what: str = "a number") -> int:
        if not is_number(self.next):
            raise self.expected(what)
        number = int(self.next)
        if number > MAX_NUMBER:
            raise self.error(f"This number is too big; the limit is {MAX_NUMBER:,}.")
        self.take()
        return number

    def since(self, start: int) -> str:
        """Return the tokens from `start` up to the cursor, for quoting in a message."""
        return "".join(self.all[start : self.index])

    def error(self, message: str, index: int | None = None) -> DiceError:
        """Return an error that points at the token at `index`, or else at the next one."""
        found = self._found(self.index if index is None else index)
        return DiceError(message, self.text, found.start() if found else len(self.text.rstrip()))

    def expected(self, what: str) -> DiceError:
        """Return the error for finding the next token where `what` should be."""
        found = self._found(self.index)
        if found is None:
            return self.error(f"The dice end too soon: expected {what}.")
        return self.error(f"Expected {what} at character {found.start() + 1} of the dice, but found {found[0]!r}.")

    def _found(self, index: int) -> re.Match[str] | None:
        found = _find_tokens(self.text)
        return found[index] if index < len(found) else None
