"""Splits notation into tokens, and knows where each one stood."""

import re
from typing import Final

from wildtable.dice.errors import DiceError
from wildtable.dice.limits import MAX_LENGTH, MAX_NUMBER

END: Final = ""

_WORDS: Final = "min max mi ma kh kl dh dl ph pl ro rr cs !! != >= <= =="
# Spaces may fall anywhere but inside a number: `1d20 5` is a slip, not a d205.
_TOKEN: Final = re.compile(
    "|".join(["[0-9]+", r"\[[^][]*\]", *[r"\s*".join(word) for word in _WORDS.split()], r"\S"]), re.IGNORECASE
)
_UNTIDY: Final = re.compile(r"[^!-<>-@a-z{}]")
_SYNONYMS: Final = {"==": "=", "−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="}


def _tidy(token: str) -> str:
    if token[0] == "[":
        return token
    token = "".join(token.split()).lower()
    return _SYNONYMS.get(token, token)


def is_number(token: str) -> bool:
    return "0" <= token < ":"


class Tokens:
    """A cursor over the tokens of one text. `next` is the token under it, and `END` after the last."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise DiceError(f"These dice are {len(text):,} characters long; the limit is {MAX_LENGTH:,}.")
        found: list[str] = _TOKEN.findall(text)
        self.text = text
        self.all = [_tidy(token) for token in found] if _UNTIDY.search(text) else found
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
        return DiceError(message, self.text, self._position(self.index if index is None else index))

    def expected(self, what: str) -> DiceError:
        """Return the error for finding the next token where `what` should be."""
        if self.next == END:
            return self.error(f"The dice end too soon: expected {what}.")
        place = self._position(self.index) + 1
        return self.error(f"Expected {what} at character {place} of the dice, but found {self.next!r}.")

    def _position(self, index: int) -> int:
        starts = [match.start() for match in _TOKEN.finditer(self.text)]
        return starts[index] if index < len(starts) else len(self.text.rstrip())
