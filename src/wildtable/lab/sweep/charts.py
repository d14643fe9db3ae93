"""The scales and marks of a sweep's charts. The templates draw them."""

# Not compiled: templates read its attributes.

from math import ceil, floor, log10
from typing import NamedTuple

from wildtable.lab.results import Estimate

MOST_SERIES = 6


class Scale(NamedTuple):
    """An axis that begins and ends on round numbers."""

    ticks: list[float]

    @classmethod
    def spanning(cls, low: float, high: float, whole: bool = False) -> "Scale":
        rough = max((high - low) / 5, 1 if whole else 0.01)
        step = next(n * 10.0 ** floor(log10(rough)) for n in (1, 2, 5, 10) if n * 10.0 ** floor(log10(rough)) >= rough)
        first = floor(round(low / step, 6))
        return cls([number * step for number in range(first, max(first + 1, ceil(round(high / step, 6))) + 1)])

    @classmethod
    def around(cls, estimates: list[Estimate]) -> "Scale":
        return cls.spanning(min(each.low for each in estimates), max(each.high for each in estimates))

    def at(self, value: float, start: float, end: float) -> float:
        """Return a value's position on an axis that is drawn from `start` to `end`."""
        return round(start + (end - start) * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 1)


class Mark(NamedTuple):
    label: str | int | float  # its value on the chart's main axis
    series: int
    estimate: Estimate


class Chart(NamedTuple):
    title: str
    is_rate: bool  # It is shown as a percentage.
    scale: Scale
    x_scale: Scale | None  # for lines along a numeric axis; None for a row to each label
    marks: list[Mark]
