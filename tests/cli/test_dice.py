import json

import pytest

from wildtable.cli.main import main


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments):
        assert main(list(arguments)) == 0
        return capsys.readouterr().out

    return run


def test_a_roll_shows_its_meaning_and_faces(run):
    assert run("roll", "4d6k3+2", "--seed", "1").splitlines() == [
        "4d6kh3+2: four 6-sided dice (keep the highest 3) plus 2",
        "4d6kh3 (~1~, 6, 5, 2) + 2 = 15",
    ]


def test_json_rolls_are_the_same_rolls(run):
    arguments = ["roll", "-1d20", "--times", "30", "--seed", "4"]
    totals = [int(line.split()[-1]) for line in run(*arguments).splitlines()[1:]]
    assert json.loads(run(*arguments, "--json")) == {"totals": totals}
    assert len(totals) == 30
    assert len(set(totals)) > 5


def test_json_odds_are_exact(run):
    two_coins = {"mean": "3", "outcomes": {"2": "1/4", "3": "1/2", "4": "1/4"}}
    assert json.loads(run("odds", "2d2", "--json")) == two_coins
    assert json.loads(run("odds", "2d2", "3", "+", "2", "--json")) == [two_coins, {"mean": "5", "outcomes": {"5": "1"}}]


def test_the_longest_fractions_can_be_printed(run):
    outcomes = json.loads(run("odds", "3999d10kh1", "--json"))["outcomes"]
    assert outcomes["10"] == f"{10**3999 - 9**3999}/{10**3999}"


def test_odds_are_drawn_side_by_side(run):
    lines = run("odds", "2d6", "1d12[red]").splitlines()
    assert "  mean 7.00, spread 2.42, median 7, from 2 to 12" in lines
    assert "1d12[red]: one 12-sided die [red]" in lines
    (seven,) = [line.split() for line in lines if line.split()[:1] == ["7"]]
    assert (seven[1:3], seven[4:6]) == (["16.67%", "58.33%"], ["8.33%", "50.00%"])
    assert seven[3].count("█") // 2 == seven[6].count("█") > 0


def test_many_expressions_fit_the_terminal(run):
    text = run("odds", "d4", "d6", "d8", "d10", "d12", "d20", "d%", "100d6")
    assert max(map(len, text.splitlines())) <= 80
    assert text.count("at least") == 8
    assert "…" not in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["roll", "2d6+?"], "2d6+?\n    ^"),
        (["odds", "1d6", "1000d1000"], "the limit is"),
        (["roll", "1d6", "--times", "2000000"], "1,000,000"),
        (["roll", "10000d6", "--times", "100000"], "the limit is 20,000,000"),
    ],
)
def test_a_refusal_exits_2_and_prints_no_result(capsys, arguments, message):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert printed.out == ""
