import pytest

from wildtable.dice import DiceError, distribution, parse, roll


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("100000000d20", "10,000"),
        ("6000d6+6000d6", "10,000"),
        ("(200d100)d6", "10,000"),
        ("1d1000001", "1,000,000"),
        ("1+" * 500 + "1", "1,000"),
        ("(" * 31 + "1" + ")" * 31, "30"),
        ("9" * 900, "1,000,000,000,000,000"),
        ("1d1000000*1d1000000*1d1000000", "1,000,000,000,000,000"),
        ("1d6" + "ro1" * 11, "10"),
        ("10d1000000rr>1", "200,000"),
    ],
    ids=lambda value: value[:20],
)
def test_too_big_to_read(text, limit):
    with pytest.raises(DiceError, match=f"the limit is {limit}\\.$"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1d1000000", "too many totals"),
        ("1d1000*1d1100", "too many totals"),
        ("5000d10cs>7", "fractions with too many digits"),
        ("1000d100", "too many digits in all"),
        ("1000d6kh500", "too much work"),
        ("20d20kh10ro1kh5", "too much work"),
        ("(1d3*300)d6ro5dl5dh5", "too much working memory"),
    ],
)
def test_too_big_for_odds_but_not_to_roll(text, reason):
    assert roll(text, seed=1).total > 0
    with pytest.raises(DiceError, match=f"{reason}; the limit is"):
        distribution(text)


@pytest.mark.parametrize(
    ("text", "totals"),
    [("1000d6", 5001), ("100d100", 9901), ("100d20kh50", 951), ("1000d6dl1", 4996), ("10d10!kh5", 46)],
)
def test_big_pools_are_admitted(text, totals):
    assert len(distribution(text)) == totals


@pytest.mark.parametrize(
    "text", ["1" + "*1" * 499, "-" * 998 + "1", "max(1," * 30 + "1" + ")" * 30, "(" * 30 + "1" + ")d1" * 30], ids=len
)
def test_the_longest_and_deepest_expressions_work_throughout(text):
    assert roll(text).total == 1
    assert roll(text).shown
    assert parse(text).meaning()
    assert distribution(text) == {1: 1}


def test_the_extremes_of_a_plain_sum_need_no_odds():
    expression = parse("5000d100-4000d20kh10+3")
    assert (expression.lowest(), expression.highest()) == (4803, 499_993)
