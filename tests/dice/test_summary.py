import json
from itertools import pairwise

import pytest

from wildtable.dice import parse
from wildtable.dice.summary import percent, summarize


def test_the_figures_of_two_dice():
    summary = json.loads(json.dumps(summarize([parse("2d6")])))
    (series,) = summary["series"]
    assert [each["label"] for each in summary["bins"]] == [str(total) for total in range(2, 13)]
    assert (series["mean"], series["median"], series["lowest"], series["highest"]) == (7, 7, 2, 12)
    assert series["spread"] == pytest.approx((35 / 6) ** 0.5)
    assert (series["chances"][5], series["at_least"][8]) == (6 / 36, 6 / 36)


@pytest.mark.parametrize("bars", [4, 15, 40])
@pytest.mark.parametrize(
    "texts", [["7"], ["d%"], ["1000d6"], ["3d6!"], ["1d20*1d20"], ["-20d20", "1d4"], ["1d6*1000000", "30dF", "0"]]
)
def test_the_bars_hold_every_total_once(texts, bars):
    summary = summarize([parse(text) for text in texts], bars)
    assert len(summary["bins"]) <= bars
    assert all(left["high"] < right["low"] for left, right in pairwise(summary["bins"]))
    for series in summary["series"]:
        assert sum(series["chances"]) == pytest.approx(1)
        tails = [sum(series["chances"][index:]) for index in range(len(summary["bins"]))]
        assert series["at_least"] == pytest.approx(tails)


def test_the_barely_possible_is_never_shown_as_impossible():
    (series,) = summarize([parse("(1000d6)=6000")])["series"]
    assert [percent(chance) for chance in series["chances"]] == [">99.99%", "<0.01%"]
    assert [percent(chance) for chance in (0, 1 / 6, 1)] == ["0%", "16.67%", "100%"]
