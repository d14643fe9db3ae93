import pickle

import pytest

from wildtable.dice import DiceError, parse


@pytest.mark.parametrize(
    ("written", "tidy"),
    [
        ("d20", "1d20"),
        (" 3 D 6 ", "3d6"),
        ("d%", "1d100"),
        ("4df", "4dF"),
        ("4d6 K h 3", "4d6kh3"),
        ("4d6k3", "4d6kh3"),
        ("4d6d1", "4d6dl1"),
        ("4d6pl1", "4d6dl1"),
        ("4d6ph", "4d6dh1"),
        ("2d20khmi10", "2d20kh1min10"),
        ("2d6ma5", "2d6max5"),
        ("3d6x", "3d6!"),
        ("3d6e6", "3d6!"),
        ("3d6!5", "3d6e5"),
        ("3d6x>=5", "3d6!>=5"),
        ("3d6!!=6", "3d6!!"),
        ("4dFro=-1", "4dFro=-1"),
        ("1d20+-5", "1d20-5"),
        ("1d20--5", "1d20+5"),
        ("+1d4", "1d4"),
        ("1d20 − 1d4 × 2", "1d20-1d4*2"),
        ("1d20 + 5 ≥ 15", "1d20+5>=15"),
        ("1d6==3", "1d6=3"),
        ("3d6>=10", "(3d6)>=10"),
        ("2d20kh1>=15", "(2d20kh1)>=15"),
        ("2d6>1d8", "(2d6)>1d8"),
        ("(1d8,1d6)k", "{1d8,1d6}kh1"),
        ("MAX(d8, 3)", "max(1d8,3)"),
        ("1d8 [Cold  Iron] + 3", "1d8[Cold Iron]+3"),
    ],
)
def test_spellings_are_tidied(written, tidy):
    assert parse(written).text == tidy
    assert parse(tidy).text == tidy


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("4d6k3+2", "four 6-sided dice (keep the highest 3) plus 2"),
        ("-1d4", "minus one 4-sided die"),
        ("2d6ro<3", "two 6-sided dice (reroll less than 3 once)"),
        ("(4dF+1)/2", "(four Fudge dice plus 1) divided by 2 (rounded down)"),
        ("1d20+5>15", "1 if the total of one 20-sided die plus 5 is more than 15, else 0"),
        ("min(1d8,3)", "the lowest of (one 8-sided die; 3)"),
    ],
)
def test_the_meaning_is_echoed(text, meaning):
    assert parse(text).meaning() == meaning


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("4d6r1", ["ro1", "rr1"]),
        ("4d6r<3", ["ro<3", "rr<=3"]),
        ("3d6x10", ["3d6*10", "3d6e10"]),
        ("6d10>=8", ["6d10cs>=8", "(6d10)>=8"]),
        ("4d6kh3>5", ["4d6kh3cs>=5", "(4d6kh3)>5"]),
        ("1d6!=3", ["(1d6)!=3", "1d6e3"]),
        ("3d6!>=10", ["(3d6!)>=10"]),
        ("2d6d8", ["2d6+d8", "2d6dl8"]),
        ("{1d20,1d20}>=10", ["({1d20,1d20})>=10"]),
        ("d1!", ["never ends"]),
        ("d6!!>0", ["never ends"]),
        ("d2e1e2", ["never ends"]),
        ("d2rr1rr2", ["never ends"]),
        ("d6rr<7", ["never ends"]),
        ("(5-10)d10", ["is a negative number of dice"]),
        ("(1d4-2)d6", ["could be a negative number of dice"]),
        ("1/0", ["divides by zero"]),
        ("1d6/1dF", ["could divide by zero"]),
        ("1d0", ["at least one side"]),
        ("(4d6)kh3", ["no dice to act on"]),
        ("{4d6}kh3", ["no dice to act on"]),
        ("6d10cs>=8!", ["before cs"]),
        ("1d6!!!", ["one way only"]),
        ("1<2<3", ["chained"]),
        ("1d6[\x1b]", ["control characters"]),
        ("", ["no dice"]),
    ],
)
def test_refusals_say_why_and_what_to_write(text, phrases):
    with pytest.raises(DiceError) as refusal:
        parse(text)
    for phrase in phrases:
        assert phrase in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "position"),
    [("2d6 + ?", 6), ("2d6+", 4), ("2d", 2), ("1d20 5", 5), ("1+(2d6", 2), ("1d8[fire", 3), ("1.5", 1), ("(1}", 2)],
)
def test_an_error_points_at_the_character(text, position):
    with pytest.raises(DiceError) as refusal:
        parse(text)
    assert refusal.value.position == position
    assert refusal.value.pointer == f"{text}\n{' ' * position}^"


def test_the_pointer_into_a_long_text_fits_a_line():
    with pytest.raises(DiceError) as refusal:
        parse("1+" * 200 + "?" + "+1" * 200)
    line, caret = refusal.value.pointer.split("\n")
    assert len(line) < 80
    assert line[caret.index("^")] == "?"


@pytest.mark.parametrize(
    ("text", "sides", "resized"),
    [
        ("2d6+1", {6: 4}, "2d4+1"),
        ("1d8+1d6+4dF", {8: 6, 3: 2}, "1d6+1d6+4dF"),
        ("(1d4)d6!", {4: 6, 6: 8}, "(1d6)d8!"),
        ("3d6ro1cs>=6", {6: 10}, "3d10ro1cs>=10"),
        ("1d8!>=7", {8: 6}, "1d6"),
        ("1d2!+1d6", {2: 1, 6: 4}, "1d2!+1d4"),
        ("1d6rr<5", {6: 4}, "1d6rr<5"),
        ("2d6>=8", {6: 8}, "(2d8)>=8"),
        ("6/(1d4-5)", {4: 6}, "6/(1d4-5)"),
    ],
)
def test_resizing(text, sides, resized):
    assert parse(text).resized(sides).text == resized


def test_only_numbers_are_constant():
    assert parse("(2+3)*4").constant
    assert not parse("2+1d4").constant


def test_an_expression_can_go_to_another_process():
    assert pickle.loads(pickle.dumps(parse("4d6k3"))) == parse("4d6kh3")
