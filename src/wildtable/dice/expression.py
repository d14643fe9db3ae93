"""Dice expressions and their rolls, which are all that the rest of the program uses of this package."""

import random
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Final

from wildtable.dice.errors import DiceError
from wildtable.dice.nodes import Node
from wildtable.dice.parser import Parser
from wildtable.dice.record import Part
from wildtable.dice.source import RandomSource, RecordingSource, ReplaySource, Source

if TYPE_CHECKING:
    from fractions import Fraction

_MOST_TOTALS_CACHED: Final = 512  # an expression caches its own counts up to this many totals
_random: Final = random.random


class Expression:
    """Dice that have been read and can always be rolled. Make one with `parse`; it never changes."""

    def __init__(self, written: str) -> None:
        parser = Parser(written)
        self.written = written
        self.root: Node = parser.read()
        self.dice = parser.dice  # the most that a roll starts with
        self.constant = parser.dice == 0
        self._text = ""
        self._counts: list[tuple[int, int]] | None = None

    def __repr__(self) -> str:
        return f"parse({self.text!r})"

    def __str__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Callable[[str], "Expression"], tuple[str]]:
        return parse, (self.written,)

    @property
    def text(self) -> str:
        """Tidy notation: `4D6 k3` is `4d6kh3`."""
        if not self._text:
            self._text = self.root.notation({})
        return self._text

    def meaning(self) -> str:
        """Return the expression in plain words: "four 6-sided dice (keep the highest 3) plus 2"."""
        return self.root.meaning()

    def total(self, source: Source) -> int:
        """Roll and return the total, without recording the faces."""
        return self.root.roll(source, None)

    def roll(self, source: Source) -> "Roll":
        """Roll with the faces of `source`, and record them."""
        recorder = RecordingSource(source)
        return Roll(self, self.root.roll(recorder, None), recorder.faces)

    def counts(self) -> list[tuple[int, int]]:
        """Return each possible total, rising, with its exact weight. The list is shared: don't change it."""
        if self._counts is not None:
            return self._counts
        counts = _count(self.root)
        if len(counts) <= _MOST_TOTALS_CACHED:
            self._counts = counts
        return counts

    def lowest(self) -> int:
        """Return the lowest total that can be rolled."""
        span = self.root.span()
        return span.low if span.tight else self.counts()[0][0]

    def highest(self) -> int:
        """Return the highest total that can be rolled."""
        span = self.root.span()
        return span.high if span.tight else self.counts()[-1][0]

    def resized(self, sides: dict[int, int]) -> "Expression":
        """Return the same expression with other dice: `2d6!+1` with `{6: 4}` is `2d4!+1`.

        A die stays as it is if its new size would make it endless, and all do if the result couldn't be rolled.
        """
        try:
            return parse(self.root.notation(sides))
        except DiceError:
            return self


class Roll:
    """One roll: its `total`, and its `faces` in the order that they were asked for."""

    def __init__(self, expression: Expression, total: int, faces: list[int]) -> None:
        self.expression = expression
        self.total = total
        self.faces = faces

    def __repr__(self) -> str:
        return f"<Roll {self.shown} = {self.total}>"

    def __reduce__(self) -> tuple[type["Roll"], tuple[Expression, int, list[int]]]:
        return Roll, (self.expression, self.total, self.faces)

    @property
    def parts(self) -> list[Part]:
        """The roll piece by piece, for a page to style. Most rolls are never shown, so it is made on demand."""
        parts: list[Part] = []
        self.expression.root.roll(ReplaySource(self.faces), parts)
        return parts

    @property
    def shown(self) -> str:
        """The roll as plain text, without its total: `4d6kh3 (5, ~1~, 3, 6) + 2`."""
        return "".join([part["text"] for part in self.parts])


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read dice notation, or raise `DiceError`."""
    return Expression(text)


def roll(text: str, seed: int | None = None) -> Roll:
    """Roll once. The same seed gives the same roll."""
    expression = parse(text)
    source = RandomSource(_random if seed is None else random.Random(seed).random)
    return Roll(expression, expression.root.roll(source, None), source.faces)


def rolls(text: str, seed: int | None = None) -> Iterator[Roll]:
    """Roll again and again, without end. The first is `roll(text, seed)`."""
    expression = parse(text)
    next_random = random.Random(seed).random
    while True:
        source = RandomSource(next_random)
        yield Roll(expression, expression.total(source), source.faces)


def distribution(text: str) -> dict[int, "Fraction"]:
    """Return the exact chance of every possible total, in rising order."""
    from wildtable.dice.odds.chances import chances

    return chances(parse(text).counts())


def clear_caches() -> None:
    """Forget every expression and its odds, as if the program had just started."""
    parse.cache_clear()
    _count.cache_clear()


@lru_cache(maxsize=4)
def _count(root: Node) -> list[tuple[int, int]]:
    from wildtable.dice.odds.evaluate import exact_counts

    return exact_counts(root)
