"""Coming and going in the middle of a fight, edits that take effect at once, and the log's word of a winner."""

import pytest


@pytest.fixture(params=["prowess", "composure"])
def fight(play, request):
    story = play(system=request.param, Pip="A1", Bat="C1", Cur="E1").do("start rolls 18 12 6")
    assert story.table.game.order == ("Pip", "Bat", "Cur")
    return story


def test_dismissing_the_acting_creature_passes_the_turn_on(fight):
    fight.do("end", "dismiss Bat")
    assert (fight.state.round, fight.state.turn) == (1, "Cur") and fight["Cur"].actions
    assert "Cur to act" in fight.log
    assert (fight.do("dismiss Cur").state.round, fight.state.turn) == (2, "Pip")


def test_dismissing_another_creature_leaves_the_turn_alone(fight):
    assert fight.do("dismiss Bat").state.turn == "Pip"
    assert fight.do("end").state.turn == "Cur"


def test_a_fight_with_nobody_left_waits_for_a_newcomer(fight):
    fight.do("dismiss Bat", "dismiss Cur")
    fight.table.edit("Remove Pip", lambda game: game.remove(game["Pip"]))
    fight.table.edit("Add Owl", lambda game: game.add("Owl", "foes", 0, {}))
    assert fight.state.turn == "Owl"


def test_newcomers_roll_in_the_scenes_order_and_take_their_places(fight):
    fight.do("set Bat name Moth", "undo", "redo", "add Cur 3 at G1 rolls 12 20 2")
    assert fight.table.game.order == ("Cur 3", "Pip", "Moth", "Cur 2", "Cur", "Cur 4")
    assert fight.state.turn == "Pip" and "Cur 3's initiative: 20" in fight.log


def test_a_newcomer_does_not_inherit_the_place_of_a_namesake(fight):
    fight.do("add Cur at G1 rolls 1", 'dismiss "Cur 2"', "add Cur at G1 rolls 15")
    assert fight.table.game.order == ("Pip", "Cur 2", "Bat", "Cur")


def test_an_edit_passes_the_turn_and_rolls_for_a_newcomer_too(fight):
    entry = fight.table.edit("Swap", lambda game: (game.remove(game["Pip"]), game.add("Owl", "allies", 0, {})))
    assert "Owl's initiative" in entry.log[0].text and fight.state.turn != "Pip"


def test_where_sides_take_turns_only_a_new_side_rolls(play):
    story = play(Pip="A1", Rat="C1").do("start allies", "add Rat at E1")
    assert story.table.game.order == ("allies", "foes") and "roll" not in story.log
    story.do("add Rat at G1 side beasts rolls 15 10")
    assert story.table.game.order == ("allies", "beasts", "foes")
    assert story.do("end", 'set "Rat 3" side foes').state.turn == "foes"


def test_the_log_names_the_winner_once(play):
    story = play(Pip="A1", Rat="C1", Bat="D1").do("start allies", "give Rat dead")
    assert "won" not in story.log
    assert story.do("give Bat asleep").reply.log[-1] == "The fight is won by allies"
    assert "won" not in story.do("end").log


def test_an_edited_body_lets_go_and_unseats_its_rider_at_once(play):
    horse = {"at": "B1", "anatomy": {"torso": "long"}}
    story = play('modules = ["anatomy"]\nitem = [{name = "Anvil", weight = 9}]', Pip="A1", Moe=horse)
    defense = story["Pip"].defense
    story.do("Pip hold Anvil with arm2", "Pip mount Moe")
    assert story["Pip"].defense < defense

    def edit(name, anatomy):
        entry = story.table.edit("Edit", lambda game: game.rewrite(game[name], {"anatomy": anatomy}))
        return [line.text for line in entry.log]

    assert edit("Pip", {"arms": 1}) == ["Pip can no longer hold the Anvil"]
    assert edit("Moe", None) == ["Pip dismounts from Moe"]
    assert (story["Pip"].defense, story["Pip"].mounted_on) == (defense, None) and story["Pip"].at != "B1"


def test_a_new_wall_ends_fear_of_what_it_hides(play):
    story = play('map = "..."', Pip="A1", Rat="C1").do("give Pip frightened from Rat")
    entry = story.table.revise("Build", {"map": ".#."})
    assert [line.text for line in entry.log] == ["Pip is no longer Frightened"]
