"""Hidden creatures, foes' sheets and fog, as a player meets them."""

import re

import pytest

LURKER = {"name": "Lurker", "side": "shadows", "at": "B1", "weapons": ["Stick"], "hidden": True}


SLING = {
    "name": "Sling",
    "damage": "1d4",
    "attacks": [{"name": "shot", "type": "bludgeoning", "skill": "arm", "level": 1, "range": 60}],
}


@pytest.fixture
def ambush(group, scene):
    """A corridor: Pip at A1, the Lurker hidden at D1, the Rat at G1."""
    scene["weapon"].append(SLING)
    pip, _, rat = scene["creature"]
    scene["creature"] = [pip | {"at": "A1", "weapons": ["Sling"]}, rat | {"at": "G1"}, LURKER | {"at": "D1"}]
    ann = group.begin(scene | {"map": "........"}).player("Ann", "Pip")
    group.designer.do("start allies rolls 20 1")
    return ann


@pytest.fixture
def cellar(group, scene):
    """Two rooms with a door between, and the Rat beyond it."""
    pip, _, rat = scene["creature"]
    scene["creature"] = [pip | {"at": "C2"}, rat | {"at": "F2"}]
    scene["wall"] = [{"kind": "door", "points": [[3, 1], [3, 2]]}]
    group.begin(scene | {"map": "...#...\n.......\n...#.~."}).room.set_switches(fog_on=True)
    return group.player("Ann", "Pip")


def test_a_move_stops_at_a_hidden_creature_and_reveals_it(ambush):
    assert ambush.preview("Pip")["reach"]["E1"]["path"] == ["B1", "C1", "D1", "E1"]
    ambush.do("Pip move E1")
    assert (ambush.creature("Pip")["at"], ambush.creature("Lurker")["at"]) == ("C1", "D1")
    assert ambush.log().endswith("Pip finds Lurker in the way")
    assert "showed you something new" in ambush.refused("undo")


def test_a_shot_stops_at_a_hidden_creature_and_reveals_it(group, ambush):
    ambush.do("Pip attack Rat")
    assert ambush.creature("Lurker")
    assert group.table.game["Rat"].hp == 20


def test_a_hidden_name_does_not_show_in_a_saving_throw(group, ambush):
    group.designer.do("area C1 30 1d4 hot save leg dt 12", "Pip check arm vs Lurker arm")
    assert "Pip's check against the area" in ambush.log()
    assert "Lurker" not in ambush.view_text()
    assert "Lurker's check against the area" in group.designer.log()


def test_an_unseen_attacker_has_no_name_or_weapon(group, ambush):
    group.designer.do("force Lurker attack Pip rolls 19 2")
    assert "Something unseen goes for Pip\nPip takes 3 piercing damage" in ambush.log()
    assert ambush.view()["offers"] == []


def test_the_turn_marker_does_not_betray_hidden_foes(group, ambush):
    ambush.say_done()
    before = ambush.view()
    assert (before["scene"]["turn"], before["scene"]["order"]) == ("foes", ["allies", "foes"])
    group.designer.do("end")
    assert group.table.game.turn == "shadows"
    assert ambush.view() == before


@pytest.mark.parametrize(
    ("leaving", "shown"), [("dismiss Wolf", ["Wolf", "Rat", "Pip"]), ("set Wolf hidden true", ["Wolf", "Wolf", "Rat"])]
)
def test_the_marker_does_not_go_back_when_the_acting_foe_vanishes(group, leaving, shown):
    cast = [{"name": "Pip", "side": "allies", "at": "A1", "player": True}]
    cast += [{"name": name, "side": "foes", "at": at} for name, at in [("Wolf", "C1"), ("Lurker", "D1"), ("Rat", "E1")]]
    group.begin({"system": "composure", "map": ".....", "creature": cast})
    ann, designer = group.player("Ann", "Pip"), group.designer
    designer.do("set Lurker hidden true", "start rolls 20 15 10 5", "end", leaving)
    turns = []
    for _ in range(3):
        group.restart()
        turns.append(ann.view()["scene"]["turn"])
        designer.do("end")
    assert turns == shown


def test_a_tie_with_a_hidden_side_is_not_told(group, ambush):
    group.designer.do("finish", "start rolls 12 7 12 18 3")
    assert "The roll for allies is 18, to part allies and shadows" in group.designer.log()
    assert ambush.log().endswith("The roll for allies is 12\nThe roll for foes is 7\nRound 1: allies to act")


def test_a_tie_between_seen_sides_reads_the_same_whether_or_not_a_hidden_one_is_in_it(group, ambush):
    group.designer.do("finish", "start rolls 12 12 12 18 3 1")
    with_it = ambush.view()["log"][-1]["lines"]
    group.designer.do("finish", "dismiss Lurker", "start rolls 12 12 18 3")
    assert ambush.view()["log"][-1]["lines"] == with_it


def test_the_round_does_not_betray_a_hidden_foe_who_goes_first(group, ambush):
    group.designer.do("finish", "start shadows rolls 20 1", "end", "end")
    before = ambush.view()["scene"]
    group.designer.do("end")
    assert (group.table.game.round, ambush.view()["scene"]) == (2, before)


def test_players_see_rough_health_until_the_designer_shows_more(group, ambush):
    def glimpse():
        rat, aim = ambush.creature("Rat"), ambush.odds("Pip attack Rat")
        return rat["health"], rat["hp"], aim["chance"] is not None, aim["fell"] is not None

    group.designer.do("damage Rat 18")
    assert glimpse() == ("badly hurt", None, True, False)
    assert "HP left" not in ambush.log()
    group.room.set_secrets(creature="Rat", shown="hp")
    assert glimpse() == ("badly hurt", 2, True, True)
    group.room.set_secrets(creature="Rat", shown="nothing")
    assert glimpse() == ("badly hurt", None, False, False)


def test_a_players_chance_to_hit_is_the_true_one(group):
    ann = group.player("Ann", "Pip")
    group.designer.do("set Rat armor Leather", "start foes", "Rat defend", "end")
    true, known = [seat.odds("Pip attack Rat") for seat in (group.designer, ann)]
    assert (known["chance"], known["damage"]) == (true["chance"], true["damage"])


@pytest.mark.parametrize("state", ["dead", "stable"])
def test_a_player_can_loot_the_fallen_but_not_undo_having_looked(group, state):
    ann = group.player("Ann", "Pip")
    group.designer.do(f"give Rat {state}", "place Pip A1", "place Moss A4")
    ann.do("Pip move B1")
    assert "showed you something new" in ann.refused("undo")
    ann.do("Pip loot Rat")
    assert "Pip takes from Rat: Stick" in ann.log()


def test_fog_lifts_by_line_of_sight_and_ground_is_remembered(cellar):
    assert cellar.view()["map"]["rows"] == ["...#???", "...????", "...#???"]
    assert cellar.creature("Rat") is None
    cellar.do("Pip open")
    assert cellar.log().endswith("Now in view: Rat")
    explored = cellar.view()["map"]["rows"]
    cellar.do("Pip close")
    assert (cellar.view()["map"]["rows"], cellar.view()["sight"][1]) == (explored, "1110000")
    assert cellar.creature("Rat") is None


def test_what_was_explored_outlasts_a_restart_but_not_an_undo(group, cellar):
    cellar.do("Pip open", "Pip close")
    group.restart()
    assert cellar.view()["map"]["rows"][1] == "......."
    group.designer.do("undo", "undo")
    assert cellar.view()["map"]["rows"][1] == "...????"


def test_a_foe_who_walks_out_of_sight_does_not_say_where_to(group, cellar):
    cellar.do("Pip open")
    group.designer.do("Pip move A2", "Rat move E1")
    assert cellar.log().endswith("Lost from view: Rat")
    assert "E1" not in cellar.view_text()


def test_what_the_designer_prepares_before_inviting_anybody_is_not_in_the_players_log(group):
    group.designer.do("add Rat at H1", 'set "Rat 2" hidden true', "damage Pip 1")
    assert group.player("Ann", "Pip").log() == "Pip takes 1 damage; 19 HP left"


def test_smoke_that_clears_in_the_fog_goes_unremarked(group, cellar):
    group.designer.do('set Rat items ["Smoke Bomb"]', 'Rat use "Smoke Bomb" on G2', "wait 5 minutes")
    assert "Nothing is left of the Smoke Bomb" in group.designer.log()
    assert cellar.log() == "Everyone waits for 5 minutes"


def test_acting_during_a_hidden_foes_turn_is_refused_without_a_hint(group, ambush):
    group.designer.do("finish", "dismiss Rat", "start allies", "end")
    assert ambush.refused("Pip lie") == "It is not Pip's turn."


def test_the_log_keeps_no_trace_of_a_hidden_foes_turn(group):
    logs = []
    for lurking in (False, True):
        cast = [{"name": "Pip", "side": "allies", "at": "A1", "player": True}]
        cast += [{"name": "Lurker", "side": "foes", "at": "B1", "hidden": True}] * lurking
        cast += [{"name": "Rat", "side": "foes", "at": "C1"}]
        group.begin({"system": "composure", "map": "...", "creature": cast})
        ann = group.player("Ann", "Pip")
        group.designer.do("start rolls 20 10 5" if lurking else "start rolls 20 5")
        ann.say_done()
        if lurking:
            group.designer.do("end")
        logs.append(ann.view()["log"])
    assert logs[0] == logs[1]


@pytest.mark.parametrize(("rider", "mount"), [("Lurker", "Pip"), ("Pip", "Lurker")])
def test_the_log_does_not_tell_of_a_hidden_rider_or_mount(group, scene, rider, mount):
    cast = [scene["creature"][0] | {"at": "A1"}, LURKER]
    scene |= {"modules": ["anatomy"], "creature": [each | {"anatomy": {"torso": "long"}} for each in cast]}
    ann = group.begin(scene).player("Ann", "Pip")
    group.designer.do(f"{rider} mount {mount}", f"{mount} move D1")
    assert "rides along" in group.designer.log()
    assert not re.search("rides|mounts|unseen", ann.log())


@pytest.mark.parametrize("fog", [False, True])
def test_players_see_the_true_winner_and_no_other(group, ambush, fog):
    group.room.set_switches(fog_on=fog)
    group.designer.do("give Rat dead")
    assert (ambush.view()["scene"]["winner"], "won" in ambush.log()) == (None, False)
    group.designer.do("set Lurker hp 0")
    assert (ambush.view()["scene"]["winner"], "The fight is won by allies" in ambush.log()) == ("allies", True)


def test_a_winning_side_that_was_never_seen_is_not_named(group, ambush):
    group.designer.do("give Rat dead", "give Pip dead")
    assert group.designer.view()["scene"]["winner"] == "shadows"
    assert "shadows" not in ambush.view_text()


@pytest.mark.parametrize("hidden", [False, True])
def test_a_foes_turn_between_two_heroes_looks_the_same_whether_or_not_it_is_seen(group, hidden):
    cast = [{"name": name, "side": "allies", "at": at, "player": True} for name, at in [("Pip", "A1"), ("Moss", "B1")]]
    cast.append({"name": "Wolf", "side": "foes", "at": "C1", "hidden": hidden})
    ann = group.begin({"system": "composure", "map": "...", "creature": cast}).player("Ann", "Pip", "Moss")
    group.designer.do("start rolls 20 5 10")
    ann.say_done()
    view = ann.view()
    assert (view["scene"]["designer_acting"], view["you"]["undo"], view["you"]["can_finish_turn"]) == (
        True,
        None,
        False,
    )
    assert ann.log().endswith("Round 1: Pip to act\nRound 1: the Designer acts")
    assert ann.refused("undo") == "The Designer is acting, so only the Designer can undo."
    group.designer.say_done()
    assert (ann.view()["scene"]["designer_acting"], ann.view()["scene"]["turn"]) == (False, "Moss")


def test_the_designers_done_in_a_hidden_turn_does_not_end_the_next_one_too(group, ambush):
    group.designer.do("finish", "start shadows rolls 1 20")
    order = group.table.game.order
    group.designer.say_done()
    assert group.table.game.turn == order[1]
