"""Who may undo."""


def test_undo_refunds_the_ap_of_a_players_own_quiet_command(fight, ann):
    ann.do("Pip defend")
    assert ann.view()["you"]["undo"]
    ann.do("undo")
    assert fight.game["Pip"].ap == 4


def test_a_player_undoes_neither_dice_nor_anothers_command(group, fight, ann, bo):
    ann.do("Pip attack Rat")
    assert "rolled dice" in ann.refused("undo")
    bo.do("Moss defend")
    assert "not a command of yours" in ann.refused("undo")
    assert group.designer.view()["you"]["undo"] == "Moss defend (Bo)"
    group.designer.do("undo", "undo")
    assert fight.game["Pip"].ap == 4
