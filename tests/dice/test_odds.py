"""Exact odds against three witnesses: every sequence of faces, icepool, and many rolls."""

from collections import Counter
from fractions import Fraction
from itertools import islice
from math import gcd, sqrt

import icepool
import pytest
from hypothesis import HealthCheck, assume, example, given, settings
from hypothesis import strategies as st

from wildtable.dice import DiceError, distribution, parse, rolls

seeded = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))


def joined(*parts):
    return st.tuples(*[st.just(part) if isinstance(part, str) else part for part in parts]).map(
        lambda pieces: "".join(map(str, pieces))
    )


def one_of(*words):
    return st.sampled_from(words)


conditions = joined(one_of("", "<", ">", "<=", ">="), st.integers(1, 4))
keeps = joined(one_of("kh", "kl", "dh", "dl"), st.integers(0, 3))
finite = keeps | joined(one_of("ro", "cs"), conditions) | joined(one_of("min", "max"), st.integers(1, 4))
repeating = one_of("!", "!!") | joined(one_of("rr", "e", "!!"), conditions)


def expressions(modifiers):
    counts = one_of("0", "1", "2", "3", "4", "(1d3)", "(1d3-1)")
    pools = joined(counts, one_of("d2", "d3", "d4", "d6", "dF"), st.lists(modifiers, max_size=3).map("".join))
    terms = pools | pools | st.integers(0, 5).map(str)
    operators = one_of("+", "-", "*", "/", "*50+", ">=", "<", "=", "!=")
    groups = joined("{", st.lists(terms, min_size=2, max_size=3).map(",".join), "}", st.just("") | keeps)
    return pools | joined("(", terms, ")", operators, "(", terms, ")") | groups


def odds_if_admitted(text):
    try:
        return distribution(text)
    except DiceError:
        assume(False)


def from_icepool(die):
    return {total: chance for total, chance in zip(die.outcomes(), die.probabilities(), strict=True) if chance}


@settings(seeded, max_examples=300)
@given(text=expressions(finite))
def test_odds_equal_trying_every_face(brute_force, text):
    odds = odds_if_admitted(text)
    expected = brute_force(text, most=1500)
    assume(expected)
    assert list(odds.items()) == sorted(expected.items())


@pytest.mark.parametrize(
    "text",
    [
        *["2d2!", "2d2!kh3", "2d2!kl3", "2d2!dl1", "2d2!dh2dl1", "2d2e1kh2", "2d3!!kl1", "1d3!ro1", "1d3ro1!kh2"],
        *["(1d2)d2!kh2", "3d2kh2!", "3d2kh2!kl3", "2d2!!ro1", "2dF!", "2dF!!kh1", "1d3min3!", "1d2!cs=1", "2d2!kh2ro1"],
        *["3d3dl3!!", "{1000000,1d3,1d4}kh2", "(1d2*3)d3", "4d3kh3ro1kl2", "7d3dl1", "3d4min99ro>50kh2"],
    ],
)
def test_explosions_and_odd_orders_equal_trying_every_face(brute_force, text):
    assert distribution(text) == brute_force(text, most=200_000)


@st.composite
def pools_in_both(draw):
    number, sides = draw(st.integers(1, 14)), draw(one_of(2, 3, 4, 6, 8, 12, 20))
    face, plain = draw(st.integers(2, sides)), icepool.d(sides)
    each = {
        "": lambda: plain,
        f"ro<{face}": lambda: plain.reroll(range(1, face), depth=1),
        f"rr{face}": lambda: plain.reroll([face], depth="inf"),
        f"min{face}": lambda: plain.clip(face),
        f"max{face}": lambda: plain.clip(None, face),
        f"cs>={face}": lambda: plain.map(lambda shown: int(shown >= face)),
    }
    if number * sides <= 24:
        each["!!"] = lambda: plain.explode(depth=20)
        each[f"!!{face}"] = lambda: plain.explode([face], depth=20)
    modifier = draw(one_of(*each))
    low = draw(st.integers(0, number - 1))
    high = draw(st.integers(0, number - 1 - low))
    kept = [0] * low + [1] * (number - low - high) + [0] * high
    return f"{number}d{sides}{modifier}dl{low}dh{high}", each[modifier]().pool(kept).sum()


@settings(seeded, max_examples=150)
@given(pools_in_both())
def test_pools_equal_icepool(pair):
    text, die = pair
    assert distribution(text) == from_icepool(die)


d = icepool.d
LARGER = {
    "60d10": lambda: 60 @ d(10),
    "20d6+20d8-20d20+4dF": lambda: 20 @ d(6) + 20 @ d(8) - 20 @ d(20) + 4 @ (d(3) - 2),
    "30d12kh15": lambda: d(12).highest(30, 15),
    "70d4dl1": lambda: d(4).highest(70, 69),
    "125d3dh2": lambda: d(3).lowest(125, 123),
    "15d2!!dl2": lambda: d(2).explode(depth=20).highest(15, 13),
    "8d6!": lambda: 8 @ d(6).explode(depth=20),
    "6d10!>=8": lambda: 6 @ d(10).explode([8, 9, 10], depth=20),
    "7d4!+7d6!": lambda: 7 @ d(4).explode(depth=20) + 7 @ d(6).explode(depth=20),
    "4d6!kh3": lambda: d(6).explode_to_pool(4, depth=20).highest(3).sum(),
    "3d6!>=5kl2": lambda: d(6).explode_to_pool(3, [5, 6], depth=20).lowest(2).sum(),
    "(5d10)d6": lambda: (5 @ d(10)) @ d(6),
    "(3d4)dF": lambda: (3 @ d(4)) @ (d(3) - 2),
    "5d20ro1+9d12ro<4": lambda: 5 @ d(20).reroll([1], depth=1) + 9 @ d(12).reroll([1, 2, 3], depth=1),
    "60d17": lambda: 60 @ d(17),
    "{1d4,1d6,1d8,2d6,1d8}kh3": lambda: icepool.highest(d(4), d(6), d(8), 2 @ d(6), d(8), keep=3),
}


@pytest.mark.parametrize("text", LARGER)
def test_larger_expressions_equal_icepool(text):
    odds = distribution(text)
    assert odds == from_icepool(LARGER[text]())
    assert all(gcd(chance.numerator, chance.denominator) == 1 for chance in odds.values())


@settings(seeded, max_examples=80)
@given(expressions(finite | repeating))
@example("d%")
@example("4d6rr1!>=5dl1")
def test_rolls_agree_with_their_odds(text):
    odds, times = odds_if_admitted(text), 1500
    seen = Counter(result.total for result in islice(rolls(text, seed=1), times))
    assert set(seen) <= set(odds)
    gap = 0.0
    for total, chance in odds.items():
        gap += seen[total] / times - float(chance)
        assert abs(gap) < 2.5 / sqrt(times)  # Kolmogorov and Smirnov's test, which fair dice fail 1 time in 100,000


@settings(seeded, max_examples=200)
@given(expressions(finite | repeating))
def test_the_extremes_and_the_tidy_text_agree_with_the_odds(text):
    odds, expression = odds_if_admitted(text), parse(text)
    assert (expression.lowest(), expression.highest()) == (min(odds), max(odds))
    assert distribution(expression.text) == odds


def test_chances_are_ordinary_fractions():
    odds = distribution("2d6")
    assert odds[7] == Fraction(1, 6)
    assert (str(odds[7]), hash(odds[7]), sum(odds.values())) == ("1/6", hash(Fraction(1, 6)), 1)
    assert distribution("0d6") == {0: 1}


def test_counts_are_rising_totals_with_integer_weights():
    assert parse("2d3*2").counts() == [(4, 1), (6, 2), (8, 3), (10, 2), (12, 1)]
