"""The figures behind the dice page's chart.

This is outside `web.dice` because another process works out heavy dice, and would import FastAPI with that package.
"""

from msgspec import Struct

from wildtable.dice import DiceError, parse
from wildtable.dice.summary import Bin, Series, percent, summarize


class Percents(Struct):
    """A series' chances, written out as percentages."""

    chances: list[str]
    at_least: list[str]


class ChartSeries(Struct):
    """One expression: the fields of `dice.summary.Series`, and its chances as text."""

    text: str
    meaning: str
    mean: float
    spread: float
    median: int
    lowest: int
    highest: int
    chances: list[float]
    at_least: list[float]
    percents: Percents


class DiceChart(Struct):
    bins: list[Bin]
    series: list[ChartSeries]  # one for each expression that wasn't refused
    refusals: list[str | None]  # one for each expression


def dice_chart(texts: list[str], bars: int) -> DiceChart:
    """Return the odds of some dice expressions, grouped into at most `bars` bins that they share."""
    refusals = [_refusal(text) for text in texts]
    charted = [parse(text) for text, refusal in zip(texts, refusals, strict=True) if not refusal]
    summary = summarize(charted, bars)
    return DiceChart(summary["bins"], [_with_percents(series) for series in summary["series"]], refusals)


def _with_percents(series: Series) -> ChartSeries:
    percents = Percents([*map(percent, series["chances"])], [*map(percent, series["at_least"])])
    return ChartSeries(**series, percents=percents)


def _refusal(text: str) -> str | None:
    try:
        parse(text).counts()
    except DiceError as error:
        return str(error)
    return None
