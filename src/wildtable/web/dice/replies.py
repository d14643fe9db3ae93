"""The JSON that the dice page's routes answer with."""

from typing import Self

from msgspec import UNSET, Struct, UnsetType

from wildtable.dice.summary import Bin, Series, Summary, percent


class DiceReading(Struct):
    """An expression's `meaning` in words, or else its `fault` and a `pointer` to the place of the fault."""

    meaning: str | UnsetType = UNSET
    fault: str | UnsetType = UNSET
    pointer: str | UnsetType = UNSET


class DiceReadings(Struct):
    readings: list[DiceReading]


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

    @classmethod
    def of(cls, summary: Summary, refusals: list[str | None]) -> Self:
        return cls(summary["bins"], [_with_percents(series) for series in summary["series"]], refusals)


def _with_percents(series: Series) -> ChartSeries:
    percents = Percents([*map(percent, series["chances"])], [*map(percent, series["at_least"])])
    return ChartSeries(**series, percents=percents)
