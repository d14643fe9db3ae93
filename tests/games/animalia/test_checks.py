"""Checks, contests and wide margins (A1 to A7)."""

from random import Random

import pytest

from wildtable.core import load_state
from wildtable.core.chance import TableDice
from wildtable.core.commands import read_command
from wildtable.core.play import perform


@pytest.mark.parametrize(("face", "passes"), [(8, False), (9, True)])
def test_a_check_passes_at_its_dt_which_is_13_by_default(play, face, passes):
    check = play(Pip=dict(at="A1", head=4)).do(f"Pip check head rolls {face}").check
    assert (check.total, check.dt, check.success) == (face + 4, 13, passes)


def test_several_skills_give_their_average_rounded_down(play):
    assert play(Pip=dict(at="A1", arm=7, leg=2)).do("Pip check arm leg rolls 10").check.total == 14


@pytest.mark.parametrize(
    ("edges", "total"), [("advantage", 18), ("disadvantage", 5), ("advantage disadvantage", 5), ("", 5)]
)
def test_advantage_and_disadvantage(play, edges, total):
    assert play(Pip="A1").do(f"Pip check arm {edges} rolls 3 16").check.total == total


def test_only_the_best_flat_bonus_counts_and_the_log_names_the_others(armed):
    story = armed(Pip=dict(at="A1", arm=4, weapons=["Foil"], talents=["Sharp"]), Rat="B1")
    story.do("Pip attack Rat bonus -1 bonus -2 rolls 10 1")
    assert story.check.total == 10 + 4 + 3 - 1 - 2
    assert "10 + 4 Arm + 3 Sharp − 1 Designer − 2 Designer = 14 (+1 Foil doesn't stack) against defense 7" in story.log


def test_the_opponent_rolls_first_and_a_tie_goes_to_the_actor(play):
    story = play(Pip="A1", Rat=dict(at="J9", leg=6)).do("Pip check arm vs Rat leg rolls 7 11")
    assert (story.check.dt, story.check.total, story.check.success) == (13, 13, True)
    assert "not both" in story.refuses("Pip check arm vs Rat leg dt 4")


def test_an_opponent_who_fails_without_a_roll_is_beaten_without_one(play):
    check = play(Pip="A1", Rat="B1").do("Rat lie", "Pip check arm vs Rat leg").check
    assert (check.total, check.success) == (None, True)


def test_the_opponent_uses_its_help_and_being_satisfied(play):
    story = play(Pip="A1", Moe=dict(at="A2", head=5), Rat="B1").do("give Pip satisfied", "Moe help Pip head")
    assert story.do("Rat check head vs Pip head rolls 10 10").check.dt == 10 + 2 + 5 + 1
    assert story.do("Pip check head rolls 10").check.total == 12


def test_a_wide_success_offers_overkill_which_takes_a_note_and_an_effect(duel):
    duel.do("Pip attack Rat rolls 14 1")
    assert duel.state.twists == [{"verb": "overkill", "creature": "Pip", "target": "Rat"}]
    assert "failed" in duel.refuses("mishap")
    duel.do("overkill Sent flying then give Rat fallen")
    assert "Overkill by Pip: Sent flying" in duel.log
    assert duel["Rat"].conditions == ["fallen"]
    assert (duel.state.twists, duel.state.offers) == ([], ["Rat retaliate"])


@pytest.mark.parametrize(("face", "twists"), [(1, ["mishap", "stray"]), (20, ["overkill"])])
def test_without_a_log_a_wide_margin_lacks_only_its_twists(armed, face, twists):
    pip = dict(at="A1", weapons=["Peashooter"])
    story = armed("house_rules = { wide_margin = 3 }", Pip=pip, Moe="C2", Rat="E1").do("start allies")
    silent = load_state.load(story.table.game.setup, story.table.game.dump())
    silent.chance = TableDice(Random(0), [face, 4])
    perform(silent, read_command(silent, "Pip attack Rat").action)
    told = story.do(f"Pip attack Rat rolls {face} 4").table.game
    assert [offer.verb for offer in told.offers] == twists + [offer.verb for offer in silent.offers]
    assert told.dump() | {"offers": None} == silent.dump() | {"offers": None}


def test_a_wide_miss_offers_a_stray_hit_on_those_beside_the_line(armed):
    story = armed(
        "house_rules = { wide_margin = 3 }", Pip=dict(at="A1", weapons=["Peashooter"]), Moe="C2", Fen="C5", Rat="E1"
    )
    story.do("Pip attack Rat rolls 1")
    story.refuses("stray Fen")
    assert story.do("stray Moe rolls 4")["Moe"].hp == 15
