"""Which commands a player may give."""

import pytest
from rooms import refusal


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("Moss defend", "Moss is not yours to play."),
        ("Rat lie", "Rat is not yours to play."),
        ("finish", "Only the Designer can use “finish”."),
        ("heal Pip 5", "Only the Designer can use “heal”."),
        ("force Pip move H4", "Only the Designer can force a command."),
        ("Pip check arm dt 1", "Only the Designer can set a DT."),
        ("Pip attack Rat bonus 9", "Only the Designer can give a bonus."),
        ("Pip attack Rat advantage", "Only the Designer can give advantage."),
        ("Pip attack Rat rolls 20", "The Designer hasn't allowed real dice, so leave out “rolls”."),
        ("odds Rat attack Pip", "Rat is not yours to play."),
        ("redo", "Only the Designer can redo."),
    ],
)
def test_what_a_player_may_not_do(fight, ann, command, why):
    before = fight.game.dump()
    assert ann.refused(command) == why
    assert fight.game.dump() == before


def test_a_player_rolls_for_a_durability_and_cannot_state_it(group, scene):
    ann = group.begin(scene | {"modules": ["gravity"]}).player("Ann", "Pip")
    assert ann.refused("Pip craft Axe durability 100") == "Only the Designer can state a durability."
    ann.do("Pip craft Axe")


def test_while_paused_players_can_neither_act_nor_undo(group, fight, ann):
    ann.do("Pip defend")
    group.room.set_switches(paused=True)
    group.restart()
    refusals = {ann.refused("undo"), ann.refused("Pip lie"), refusal(ann.say_done)}
    assert refusals == {"The Designer has paused the game."}
    group.designer.do("undo")
