"""Dice as people type them in a chat, with the habits of other rollers."""

import re
from fractions import Fraction
from math import ceil, floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wildtable.dice import DiceError, distribution, parse
from wildtable.dice.read_modifiers import MODIFIERS


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("1d20 dex", "1d20[dex]"),
        ("2d6 DEX", "2d6[DEX]"),
        ("1d8 fire + 1d6 cold", "1d8[fire]+1d6[cold]"),
        ("1d20+5 to hit the ogre’s max", "1d20+5[to hit the ogre’s max]"),
        ("4d6 k hit", "4d6kh1[hit]"),
        ("2d20 kh dégâts", "2d20kh1[dégâts]"),
        ("2d6 ro1 min2 fire", "2d6ro1min2[fire]"),
        ("4 dF luck", "4dF[luck]"),
        ("4 d F", "4dF"),
        ("1 + dF", "1+1dF"),
        ("/r 1d20+5", "1d20+5"),
        ("/roll d20", "1d20"),
        ("!r 2d6", "2d6"),
        ("/r1d4", "1d4"),
        ("[[1d20+5]]", "1d20+5"),
        ("[[/r 1d6[cold] ]]", "1d6[cold]"),
        ("1d20+5 # attack 2 [left]", "1d20+5[attack 2 (left)]"),
        ("1d20#dex", "1d20[dex]"),
        ("1d20 #", "1d20"),
        ("FLOOR (1d6 / 2) + round(1d4/3) slow", "floor(1d6/2)+round(1d4/3)[slow]"),
        ("{1d20+5}>21", "(1d20+5)>21"),
        ("(1d20cs>19)+5", "(1d20cs>19)+5"),
        ("6d10cs>7+2", "6d10cs>7+2"),
    ],
)
def test_it_is_read_as_its_writer_meant(typed, tidy):
    assert parse(typed).text == tidy
    assert parse(tidy).text == tidy


@given(st.text("dkexrhlpmiasoc", min_size=1, max_size=6), st.sampled_from(["1d20", "2d6", "4d6kh3", "1d8+3"]))
def test_a_word_after_a_space_changes_no_chance_unless_it_is_one_modifier(word, dice):
    if word not in MODIFIERS:
        assert distribution(f"{dice} {word}") == distribution(dice)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("{6d10}>=8", ["6d10cs>=8", "(6d10)>=8"]),
        ("{3d20+5}>21", ["3d20cs>=16", "(3d20+5)>21"]),
        ("{3d20-1}<4", ["3d20cs<=5", "(3d20-1)<4"]),
        ("1d20cs>19+5", ["1d20+5", "(1d20cs>19)+5"]),
        ("2d20kh1cs20", ["2d20kh1", "(2d20kh1cs20)"]),
        ("4d6k>3", ["4d6ks>3", "(4d6kh1)>3"]),
        ("3d6>3", ["3d6cs>=3", "(3d6)>3"]),
        ("3d6<3", ["3d6cs<=3", "(3d6)<3"]),
    ],
)
def test_what_rollers_disagree_on_is_refused_with_a_spelling_for_each_meaning(typed, offered):
    with pytest.raises(DiceError) as refusal:
        parse(typed)
    assert re.findall(r"\b(?:write|or) (\S+)", str(refusal.value)) == offered
    assert len({tuple(distribution(spelling).items()) for spelling in offered}) == 2


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        ("2d8r<2", "write ro<2 to reroll once, or rr<=2 to"),
        ("1d20dex", "1d20 dex"),
        ("1d20 + dex", "found 'dex'"),
        ("/gmroll 1d20", "Expected"),
        ("ceil(max(1d6/2,1))", "straight round that division"),
        ("floor(1,2)", "one value"),
        ("ceil(1d6/1dF)", "divide by zero"),
    ],
)
def test_other_refusals(typed, phrase):
    with pytest.raises(DiceError, match=re.escape(phrase)):
        parse(typed)


def nearest(value):
    return floor(value + Fraction(1, 2))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("floor(1d6/2+1d4/2)", lambda a, b: floor(a / 2 + b / 2)),
        ("ceil(1d6/4*1d4)", lambda a, b: ceil(a / 4 * b)),
        ("ceil(-1d6/(1d4-5))", lambda a, b: ceil(-a / (b - 5))),
        ("round((1d6-4)/2-1d4/3)", lambda a, b: nearest((a - 4) / 2 - b / 3)),
        ("ceil(floor(1d6/2)/1d4)", lambda a, b: ceil(floor(a / 2) / b)),
        ("abs(1d6-1d4*2)", lambda a, b: abs(a - b * 2)),
        ("1d6ks>3+1d4ks<=2", lambda a, b: (a if a > 3 else 0) + (b if b <= 2 else 0)),
    ],
)
def test_functions_are_exact_in_rolls_odds_and_bounds(text, value, thrown, brute_force):
    totals = {(a, b): value(Fraction(a), Fraction(b)) for a in range(1, 7) for b in range(1, 5)}
    assert {faces: thrown(text, *faces).total for faces in totals} == totals
    assert distribution(text) == brute_force(text)
    span = parse(text).root.span()
    assert span.low <= parse(text).lowest() == min(totals.values()) <= max(totals.values()) <= span.high


@pytest.mark.parametrize(
    ("text", "words"), [("2d6ro<2", "less than 2"), ("3d6!>5", "more than 5"), ("d66", "from 1 to 66")]
)
def test_the_tables_log_says_what_other_rollers_would_read_differently(play, text, words):
    assert words in play(Pip=dict(at="A1", hp=200)).do(f"damage Pip {text}").log


def test_an_unsurprising_roll_is_shown_without_words(thrown):
    assert thrown("2d6ro<=1", 3, 4).shown == "2d6ro<=1 (3, 4)"
