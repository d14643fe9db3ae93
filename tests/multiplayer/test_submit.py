"""Double taps, commands that cross, and the warning before time passes."""

import sys

import pytest

from wildtable.core.commands import read_command
from wildtable.multiplayer.death_warning import NeedsConfirmation


def test_a_double_tap_acts_once(fight, ann):
    stamp = ann.view()["stamp"]
    for _ in range(2):
        ann.submit("Pip attack Rat", stamp=stamp)
    assert fight.game["Pip"].ap == 2


def test_a_double_tap_on_undo_or_end_goes_one_step(group, fight):
    designer = group.designer
    for text, turn in (("end", "foes"), ("undo", "allies")):
        stamp = designer.view()["stamp"]
        for _ in range(2):
            designer.submit(text, stamp=stamp)
        assert fight.game.turn == turn


def test_the_same_tap_after_an_undo_acts_again(fight, ann):
    stamp = ann.view()["stamp"]
    ann.submit("Pip defend", stamp=stamp)
    ann.do("undo")
    assert ann.view()["stamp"] == stamp
    ann.submit("Pip defend", stamp=stamp)
    assert fight.game["Pip"].ap == 3


def test_a_command_stands_if_what_happened_meanwhile_does_not_alter_it(fight, ann, bo):
    stamp = ann.view()["stamp"]
    bo.do("Moss defend")
    ann.submit("Pip attack Rat", stamp=stamp)
    assert fight.game["Pip"].ap == 2


def test_a_command_whose_chance_has_changed_is_refused_kindly(group, fight, ann):
    stamp = ann.view()["stamp"]
    group.designer.do("set Rat armor Leather")
    assert "Have another look" in ann.refused("Pip attack Rat", stamp=stamp)
    assert fight.game["Pip"].ap == 4


def test_the_warning_ends_even_for_dice_that_are_rerolled_on_their_worst(group, scene):
    designer = group.begin(scene | {"modules": ["gravity"]}).designer
    designer.do("overtime Pip damage 1d6rr6 for 50 turns")
    assert "Pip could die" in designer.refused("wait 5 minutes")


def test_time_that_could_kill_needs_confirming(group):
    with pytest.raises(NeedsConfirmation):
        group.designer.do("wait 5 days")
    group.designer.submit("wait 5 days", sure=True)
    assert group.table.game.clock


@pytest.mark.parametrize("text", ["undo 2", "redo 2", "odds", "odds undo", "help atack"])
def test_the_tables_own_words_are_refused_as_in_the_terminal(group, fight, ann, text):
    assert group.designer.refused(text) == ann.refused(text) == fight.do(text).error


def test_undo_2_undoes_nothing(group, fight):
    assert group.designer.refused("undo 2") == "Undo goes one command at a time, so write just: undo"
    assert fight.game.fighting


def test_a_creature_may_be_called_help(group, ann):
    group.designer.do("set Pip name Help")
    assert ann.do("Help lie").lines is None
    assert ann.creature("Help")["lying"]
    assert ann.do("help undo").lines == group.table.do("help undo").log


@pytest.fixture
def parses(group, monkeypatch):
    """For each parse of a command from now on, whether it was made in the real game or the players' known one."""
    made = []

    def counted(game, text):
        made.append("real" if game is group.table.game else "known")
        return read_command(game, text)

    for name, module in list(sys.modules.items()):
        if name.startswith(("wildtable.multiplayer", "wildtable.table")) and hasattr(module, "read_command"):
            monkeypatch.setattr(module, "read_command", counted)
    return made


def test_a_command_is_parsed_once_in_each_game_that_it_is_judged_in(group, fight, ann, parses):
    ann.submit("Pip attack Rat", ann.view()["stamp"])
    assert parses == ["known", "real"]
    parses.clear()
    group.designer.do("Moss defend")
    assert parses == ["real"]


def test_a_held_command_is_parsed_again_only_when_it_is_retried(thrower, parses):
    assert thrower.do("Pip attack Rat").waiting
    assert parses == ["known", "real"] * 2  # when it is given, and in the one retry as the room settles
    parses.clear()
    thrower.view()
    assert parses == []
    thrower.throw(15)
    assert parses == ["known", "real"]
