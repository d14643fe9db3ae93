"""The functions `floor`, `ceil`, `round` and `abs`. Inside the first three, division is exact rather than rounded."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from typing import Final

from wildtable.dice.nodes import Brackets, Node, Product, Span, Sum, Wrapper
from wildtable.dice.record import Part, text_part
from wildtable.dice.source import RecordingSource, ReplaySource, Source

Bounds = tuple[Fraction, Fraction]

_IN_WORDS: Final = {"floor": "rounded down", "ceil": "rounded up", "round": "rounded to the nearest, halves up"}


class Function(Node):
    def __init__(self, name: str, argument: Node) -> None:
        self.name = name
        self.argument = Brackets(argument)

    def notation(self, sides: dict[int, int]) -> str:
        return self.name + self.argument.notation(sides)


class Absolute(Function):
    def roll(self, source: Source, parts: list[Part] | None) -> int:
        if parts is not None:
            parts.append(text_part(self.name))
        return abs(self.argument.roll(source, parts))

    def meaning(self) -> str:
        return f"{self.argument.meaning()} without its sign"

    def span(self) -> Span:
        span = self.argument.span()
        ends = sorted([abs(span.low), abs(span.high)])
        return Span(0, ends[1], False) if span.low < 0 < span.high else Span(ends[0], ends[1], span.tight)


class Rounded(Function):
    def rounded(self, value: Fraction) -> int:
        if self.name == "round":
            return floor(value + Fraction(1, 2))
        return ceil(value) if self.name == "ceil" else floor(value)

    def roll(self, source: Source, parts: list[Part] | None) -> int:
        """Roll the argument in the usual way, for its faces and parts, and then work out its exact value from those."""
        if parts is not None:
            parts.append(text_part(self.name))
        recorder = RecordingSource(source)
        self.argument.roll(recorder, parts)
        replay = ReplaySource(recorder.faces)

        def rolled(node: Node) -> Span:
            total = node.roll(replay, None)
            return Span(total, total, True)

        return self.rounded(_exact_bounds(self.argument, rolled)[0])

    def meaning(self) -> str:
        return f"{self.argument.meaning()} ({_IN_WORDS[self.name]})"

    def span(self) -> Span:
        low, high = _exact_bounds(self.argument, lambda node: node.span())
        return Span(self.rounded(low), self.rounded(high), False)


def make_division_exact(node: Node) -> int:
    """Mark the divisions that only arithmetic separates from `node`, and return how many there are."""
    if isinstance(node, Wrapper):
        return make_division_exact(node.inner)
    if isinstance(node, Sum):
        return sum([make_division_exact(term) for _, term in node.terms])
    if not isinstance(node, Product):
        return 0
    node.exact = True
    factors = [1 if divides else make_division_exact(factor) for divides, factor in node.rest]
    return make_division_exact(node.first) + sum(factors)


def _exact_bounds(node: Node, span_of: Callable[[Node], Span]) -> Bounds:
    """Return bounds on some arithmetic in fractions, given bounds on each of its whole operands, from left to right."""
    if isinstance(node, Wrapper):
        return _exact_bounds(node.inner, span_of)
    if isinstance(node, Sum):
        low = high = Fraction(0)
        for sign, term in node.terms:
            least, most = _exact_bounds(term, span_of)
            low, high = (low + least, high + most) if sign > 0 else (low - most, high - least)
        return low, high
    if isinstance(node, Product):
        bounds = _exact_bounds(node.first, span_of)
        for divides, factor in node.rest:
            by = _reciprocal(span_of(factor)) if divides else _exact_bounds(factor, span_of)
            corners = [a * b for a in list(bounds) for b in list(by)]
            bounds = min(corners), max(corners)
        return bounds
    span = span_of(node)
    return Fraction(span.low), Fraction(span.high)


def _reciprocal(divisor: Span) -> Bounds:
    """A divisor is a whole number that is never 0, even if its bounds are on both sides of 0."""
    if divisor.low <= 0 <= divisor.high:
        return Fraction(-1), Fraction(1)
    return Fraction(1, divisor.high), Fraction(1, divisor.low)
