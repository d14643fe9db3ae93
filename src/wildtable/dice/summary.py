"""Odds as people read them: a few figures and the bars of a chart, for a terminal or a page."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate
from math import nextafter, sqrt
from typing import Final, TypedDict

from wildtable.dice.expression import Expression

_TAIL: Final = 10_000  # where there are too many totals to draw, the rarest 1 in this many at each end share a bar


class Bin(TypedDict):
    """The totals from `low` to `high`, drawn as one bar."""

    low: int
    high: int
    label: str


class Series(TypedDict):
    """One expression. `chances` and `at_least` have an item for each bin; `spread` is the standard deviation."""

    text: str
    meaning: str
    mean: float
    spread: float
    median: int
    lowest: int
    highest: int
    chances: list[float]
    at_least: list[float]


class Summary(TypedDict):
    bins: list[Bin]
    series: list[Series]


def summarize(expressions: list[Expression], bars: int = 40) -> Summary:
    """Return the odds of some expressions over the same bins, at most `bars` of them (4 or more), ready for JSON.

    A chance is 0.0 or 1.0 only if it is exactly that.
    """
    cumulatives = [_Cumulative(expression) for expression in expressions]
    bins = _bins(cumulatives, max(bars, 4))
    return {"bins": bins, "series": [cumulative.series(bins) for cumulative in cumulatives]}


def every_total(expressions: list[Expression], start: int, count: int) -> Summary:
    """Return a summary with one bin for each possible total: `count` bins in rising order, after the first `start`."""
    cumulatives = [_Cumulative(expression) for expression in expressions]
    bins = [_bin(total, total) for total in _totals_of(cumulatives)[start : start + count]]
    return {"bins": bins, "series": [cumulative.series(bins) for cumulative in cumulatives]}


def mean(expression: Expression) -> Fraction:
    """Return an expression's exact average total."""
    counts = expression.counts()
    return Fraction(sum([total * weight for total, weight in counts]), sum([weight for _, weight in counts]))


def percent(chance: float) -> str:
    """Return a chance as a percentage. What is possible is never 0%, nor what is uncertain 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.01%" if chance < 0.0001 else ">99.99%" if chance > 0.9999 else f"{chance:.2%}"


class _Cumulative:
    """An expression's totals, and the sum of the weights below each."""

    def __init__(self, expression: Expression) -> None:
        self.expression = expression
        self.counts = expression.counts()
        self.totals = [total for total, _ in self.counts]
        self.below = [0, *accumulate([weight for _, weight in self.counts])]
        self.denominator = self.below[-1]

    def total_at(self, weight: int) -> int:
        """Return the lowest total that has more than this weight at or below it."""
        return self.totals[bisect_right(self.below, weight) - 1]

    def chance(self, low: int, high: int) -> float:
        weight = self.below[bisect_right(self.totals, high)] - self.below[bisect_left(self.totals, low)]
        if weight in (0, self.denominator):
            return weight / self.denominator
        return min(max(weight / self.denominator, nextafter(0, 1)), nextafter(1, 0))

    def series(self, bins: list[Bin]) -> Series:
        sum_of_totals = sum([total * weight for total, weight in self.counts])
        sum_of_squares = sum([total * total * weight for total, weight in self.counts])
        return {
            "text": self.expression.text,
            "meaning": self.expression.meaning(),
            "mean": sum_of_totals / self.denominator,
            "spread": sqrt((sum_of_squares * self.denominator - sum_of_totals**2) / self.denominator**2),
            "median": self.total_at((self.denominator - 1) // 2),
            "lowest": self.totals[0],
            "highest": self.totals[-1],
            "chances": [self.chance(each["low"], each["high"]) for each in bins],
            "at_least": [self.chance(each["low"], max(each["low"], self.totals[-1])) for each in bins],
        }


def _totals_of(cumulatives: list[_Cumulative]) -> list[int]:
    return sorted({total for cumulative in cumulatives for total in cumulative.totals})


def _bins(cumulatives: list[_Cumulative], bars: int) -> list[Bin]:
    totals = _totals_of(cumulatives)
    if len(totals) <= bars:
        return [_bin(total, total) for total in totals]
    low = min([cumulative.total_at(cumulative.denominator // _TAIL) for cumulative in cumulatives])
    high = max(
        [
            cumulative.total_at(cumulative.denominator - 1 - cumulative.denominator // _TAIL)
            for cumulative in cumulatives
        ]
    )
    likely = totals[bisect_left(totals, low) : bisect_right(totals, high)]
    if len(likely) <= bars - 2:
        bins = [_bin(total, total) for total in likely]
    else:
        width = _round_up((high - low + 1) / (bars - 3))
        if low - totals[0] < width:
            low = totals[0]
        else:
            low -= low % width
        bins = [_bin(start, min(start + width - 1, totals[-1])) for start in range(low, high + 1, width)]
    start, stop = bisect_left(totals, bins[0]["low"]), bisect_right(totals, bins[-1]["high"])
    if start > 0:
        bins.insert(0, _bin(totals[0], totals[start - 1]))
    if stop < len(totals):
        bins.append(_bin(totals[stop], totals[-1]))
    return bins


def _round_up(width: float) -> int:
    """Return the next of 1, 2, 5, 10, 20, 50 and so on."""
    scale = 1
    while 5 * scale < width:
        scale *= 10
    return min([step * scale for step in (1, 2, 5) if step * scale >= width])


def _bin(low: int, high: int) -> Bin:
    return {"low": low, "high": high, "label": str(low) if low == high else f"{low} to {high}"}
