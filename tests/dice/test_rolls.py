import json
import subprocess
import sys
from itertools import islice

import pytest

from wildtable.dice import parse, roll, rolls


@pytest.mark.parametrize(
    ("text", "faces", "total", "shown"),
    [
        ("2d6+1", [3, 4], 8, "2d6 (3, 4) + 1"),
        ("0d6", [], 0, "0d6 ()"),
        ("-1d4", [3], -3, "-1d4 (3)"),
        ("3dF", [1, 2, 3], 0, "3dF (-1, 0, 1)"),
        ("-1d8/2", [7], -4, "-1d8 (7) / 2"),
        ("(1d4)d6", [2, 6, 5], 11, "(1d4 (2))d6 (6, 5)"),
        ("4d6kh3", [5, 1, 3, 6], 14, "4d6kh3 (5, ~1~, 3, 6)"),
        ("3d20dl1kl1", [20, 10, 1], 10, "3d20dl1kl1 (~20~, 10, ~1~)"),
        ("2d20khmin10", [3, 7], 10, "2d20kh1min10 (~3~, 7=>10)"),
        ("2d6ro1", [1, 4, 1], 5, "2d6ro1 (1->1, 4)"),
        ("1d6rr1rr2", [1, 2, 1, 5], 5, "1d6rr1rr2 (1->2->1->5)"),
        ("2d6!!k1", [6, 3, 4], 10, "2d6!!kh1 (6!+4, ~3~)"),
        ("2d6!k1", [6, 3, 4], 6, "2d6!kh1 (6!, ~3~, ~4~)"),
        ("1d6ro1!", [1, 6, 1], 7, "1d6ro1! (1->6!, 1)"),
        ("1d6!ro1", [6, 1, 6], 12, "1d6!ro1 (6!, 1->6)"),
        ("2d10!cs>=8", [10, 2, 8], 2, "2d10!cs>=8 (10!*, 2, 8*)"),
        ("{1d4!,1d6!}kh1", [4, 3, 5], 7, "{1d4! (4!, 3), ~1d6! (5)~}kh1"),
        ("1d20+5>15", [10], 0, "1d20 (10) + 5 > 15"),
        ("1d20+5>=15", [10], 1, "1d20 (10) + 5 >= 15"),
        ("1d8[fire]+3", [2], 5, "1d8 (2) [fire] + 3"),
    ],
)
def test_a_roll_on_given_faces(thrown, text, faces, total, shown):
    result = thrown(text, *faces)
    assert (result.total, result.shown, result.faces) == (total, shown, faces)


@pytest.mark.parametrize("text", ["1d6!", "1d6!!"])
def test_a_die_brings_at_most_twenty_more(thrown, text):
    assert thrown(text, *[6] * 21).total == parse(text).highest() == 126


def test_parts_tell_a_page_what_became_of_each_die(thrown):
    parts = json.loads(json.dumps(thrown("2d6ro1!kh2[<b>]", 1, 2, 6, 4).parts))
    assert [(part["faces"], part["value"], part["marks"]) for part in parts if part["kind"] == "die"] == [
        ([1, 6], 6, ["rerolled", "exploded"]),
        ([2], 2, ["dropped"]),
        ([4], 4, ["extra"]),
    ]
    assert parts[-1] == {"kind": "label", "text": " [<b>]", "marks": []}


def test_a_seed_fixes_the_roll():
    assert roll("20d20", seed=0).faces == roll("20d20", seed=0).faces == next(rolls("20d20", 0)).faces
    assert roll("20d20", seed=1).faces != roll("20d20", seed=0).faces
    assert roll("20d20").faces != roll("20d20").faces


def test_the_record_adds_up_to_the_total():
    for result in islice(rolls("3d6+4d8ro1!kh3+2dF", 5), 200):
        dice = [part for part in result.parts if part["kind"] == "die" and "dropped" not in part["marks"]]
        assert sum(part["value"] for part in dice) == result.total


def test_rolling_loads_none_of_the_odds():
    script = "import sys, wildtable.dice as dice; dice.roll('4d6kh3/2').shown; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "wildtable.dice.parser" in loaded
    assert not {"fractions", "wildtable.dice.odds.evaluate"} & set(loaded)
