"""Dice that the first release took, and that are now refused as ambiguous, keep their meaning in its campaigns."""

import shutil
from pathlib import Path

import pytest

from wildtable import Table

# The first release made it. Pip, who is Filled, has just rolled a 1 against an area of ({6d10}>=8)+(4d6k>3) damage.
CAMPAIGN = Path(__file__).with_name("campaigns") / "format-1" / "ambiguous-dice.wildtable"


@pytest.fixture
def table(tmp_path):
    with Table.open(shutil.copy(CAMPAIGN, tmp_path)) as table:
        yield table


def test_content_keeps_its_meaning_and_its_prose(table):
    fang, net = (table.game.setup.entry("weapon", name) for name in ("Fang", "Net"))
    assert (fang["damage"], fang["about"], net["damage"]) == ("(1d20cs>19)+5", "1d20cs>19", "6d10cs>=8")
    assert table.homebrew.current.own.content["item"][0]["use"]["heal"] == "(2d20kh1cs=20)+1"
    assert table.do("Pip attack Rat rolls 19 20").state["creatures"]["Rat"]["hp"] == 84


def test_damage_over_time_goes_on(table):
    assert table.do("wait 6 seconds rolls 20").state["creatures"]["Rat"]["hp"] == 87


def test_the_command_that_is_kept_for_a_reroll_plays_again(table):
    assert table.do("Pip reroll rolls 2").state["creatures"]["Pip"]["hp"] == 88
