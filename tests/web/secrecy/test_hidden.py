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
def ambush(evening, scene):
    """A corridor: Pip at A1, the Lurker hidden at D1, the Rat at G1."""
    scene["weapon"].append(SLING)
    pip, _, rat = scene["creature"]
    scene["creature"] = [pip | {"at": "A1", "weapons": ["Sling"]}, rat | {"at": "G1"}, LURKER | {"at": "D1"}]
    ann = evening.begin(scene | {"map": "........"}).player("Ann", "Pip")
    evening.designer.do("start allies rolls 20 1")
    return ann


@pytest.fixture
def cellar(evening, scene):
    """Two rooms with a door between, and the Rat beyond it."""
    pip, _, rat = scene["creature"]
    scene["creature"] = [pip | {"at": "C2"}, rat | {"at": "F2"}]
    scene["wall"] = [{"kind": "door", "points": [[3, 1], [3, 2]]}]
    evening.begin(scene | {"map": "...#...\n.......\n...#.~."}).designer.tell("/api/settings", fog=True)
    return evening.player("Ann", "Pip")


def test_a_move_stops_at_a_hidden_creature_and_reveals_it(ambush):
    assert ambush.read("/api/preview", creature="Pip")["reach"]["E1"]["path"] == ["B1", "C1", "D1", "E1"]
    ambush.do("Pip move E1")
    assert (ambush.creature("Pip")["at"], ambush.creature("Lurker")["at"]) == ("C1", "D1")
    assert ambush.log().endswith("Pip finds Lurker in the way")
    assert "showed you something new" in ambush.refused("undo")


def test_a_shot_stops_at_a_hidden_creature_and_reveals_it(evening, ambush):
    ambush.do("Pip attack Rat")
    assert ambush.creature("Lurker")
    assert evening.table.game["Rat"].hp == 20


def test_a_hidden_name_does_not_show_in_a_saving_throw(evening, ambush):
    evening.designer.do("area C1 30 1d4 hot save leg dt 12", "Pip check arm vs Lurker arm")
    assert "Pip's check against the area" in ambush.log()
    assert "Lurker" not in ambush.get("/api/view").text
    assert "Lurker's check against the area" in evening.designer.log()


def test_an_unseen_attacker_has_no_name_or_weapon(evening, ambush):
    evening.designer.do("force Lurker attack Pip rolls 19 2")
    assert "Something unseen goes for Pip\nPip takes 3 piercing damage" in ambush.log()
    assert ambush.view()["offers"] == []


def test_the_turn_marker_does_not_betray_hidden_foes(evening, ambush):
    ambush.tell("/api/done")
    before = ambush.view()
    assert (before["scene"]["turn"], before["scene"]["order"]) == ("foes", ["allies", "foes"])
    evening.designer.do("end")
    assert evening.table.game.turn == "shadows"
    assert ambush.view() == before


@pytest.mark.parametrize("leaving", ["dismiss Wolf", "set Wolf hidden true"])
def test_the_marker_does_not_go_back_when_the_acting_foe_vanishes(evenings, leaving):
    cast = [{"name": "Pip", "side": "allies", "at": "A1", "player": True}]
    cast += [{"name": name, "side": "foes", "at": at} for name, at in [("Wolf", "C1"), ("Lurker", "D1"), ("Rat", "E1")]]
    evening = evenings().begin({"system": "composure", "map": ".....", "creature": cast})
    ann, designer = evening.player("Ann", "Pip"), evening.designer
    designer.do("set Lurker hidden true", "start rolls 20 15 10 5", "end", leaving)
    turns = []
    for _ in range(3):
        evening.restart()
        turns.append(ann.view()["scene"]["turn"])
        designer.do("end")
    assert turns == ["Wolf", "Wolf", "Rat"]


def test_a_tie_with_a_hidden_side_is_not_told(evening, ambush):
    evening.designer.do("finish", "start rolls 12 7 12 18 3")
    assert "The roll for allies is 18, to part allies and shadows" in evening.designer.log()
    assert ambush.log().endswith("The roll for allies is 12\nThe roll for foes is 7\nRound 1: allies to act")


def test_a_tie_between_seen_sides_reads_the_same_whether_or_not_a_hidden_one_is_in_it(evening, ambush):
    evening.designer.do("finish", "start rolls 12 12 12 18 3 1")
    with_it = ambush.view()["log"][-1]["lines"]
    evening.designer.do("finish", "dismiss Lurker", "start rolls 12 12 18 3")
    assert ambush.view()["log"][-1]["lines"] == with_it


def test_the_round_does_not_betray_a_hidden_foe_who_goes_first(evening, ambush):
    evening.designer.do("finish", "start shadows rolls 20 1", "end", "end")
    before = ambush.view()["scene"]
    evening.designer.do("end")
    assert (evening.table.game.round, ambush.view()["scene"]) == (2, before)


def test_the_log_pages_back_without_gaps_where_secrets_were(evening, ambush):
    evening.designer.do(*["Lurker check arm", "Pip check arm"] * 3)
    for seat, kept in ((ambush, 3), (evening.designer, 7)):
        log = seat.view()["log"]
        assert seat.read("/api/log", before=log[-1]["id"])["log"] == log[:-1]
        assert len(log) == kept + 1
    assert [entry["id"] for entry in ambush.view()["log"]] == [1, 2, 3, 4]


def test_players_see_rough_health_until_the_designer_shows_more(evening, ambush):
    def glimpse():
        rat, aim = ambush.creature("Rat"), ambush.read("/api/odds", command="Pip attack Rat")
        return rat["health"], rat["hp"], aim["chance"] is not None, aim["fell"] is not None

    evening.designer.do("damage Rat 18")
    assert glimpse() == ("badly hurt", None, True, False)
    assert "HP left" not in ambush.log()
    evening.designer.tell("/api/secrets", creature="Rat", shown="hp")
    assert glimpse() == ("badly hurt", 2, True, True)
    evening.designer.tell("/api/secrets", creature="Rat", shown="nothing")
    assert glimpse() == ("badly hurt", None, False, False)


def test_a_players_chance_to_hit_is_the_true_one(evening):
    ann = evening.player("Ann", "Pip")
    evening.designer.do("set Rat armor Leather", "start foes", "Rat defend", "end")
    true, known = [seat.read("/api/odds", command="Pip attack Rat") for seat in (evening.designer, ann)]
    assert (known["chance"], known["damage"]) == (true["chance"], true["damage"])


@pytest.mark.parametrize("state", ["dead", "stable"])
def test_a_player_can_loot_the_fallen_but_not_undo_having_looked(evening, state):
    ann = evening.player("Ann", "Pip")
    evening.designer.do(f"give Rat {state}", "place Pip A1", "place Moss A4")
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


def test_what_was_explored_outlasts_a_restart_but_not_an_undo(evening, cellar):
    cellar.do("Pip open", "Pip close")
    evening.restart()
    assert cellar.view()["map"]["rows"][1] == "......."
    evening.designer.do("undo", "undo")
    assert cellar.view()["map"]["rows"][1] == "...????"


def test_a_foe_who_walks_out_of_sight_does_not_say_where_to(evening, cellar):
    cellar.do("Pip open")
    evening.designer.do("Pip move A2", "Rat move E1")
    assert cellar.log().endswith("Lost from view: Rat")
    assert "E1" not in cellar.get("/api/view").text


def test_the_designer_can_view_as_a_player(evening, cellar):
    assert evening.designer.read("/api/view", **{"as": cellar.id}) == cellar.view()
    for path in ("/api/preview?creature=Pip", "/api/odds?command=Pip attack Rat", "/api/log?before=99"):
        assert evening.designer.get(f"{path}&as={cellar.id}").text == cellar.get(path).text


@pytest.mark.parametrize("path", ["/characters?", "/characters/sheet?name=Pip", "/reference?", "/recap?", "/dice?"])
def test_a_page_viewed_as_a_player_is_theirs_but_for_its_banner(evening, cellar, path):
    page, banners = re.subn('<p class="banner.*?</p>', "", evening.designer.get(f"{path}&as={cellar.id}").text)
    assert (page, banners) == (cellar.get(path).text, 1)


def test_a_player_cannot_view_as_the_designer(cellar):
    assert "Rat" not in cellar.get("/characters?as=designer").text


def test_what_the_designer_prepares_before_inviting_anybody_is_not_in_the_players_log(evening):
    evening.designer.do("add Rat at H1", 'set "Rat 2" hidden true', "damage Pip 1")
    assert evening.player("Ann", "Pip").log() == "Pip takes 1 damage; 19 HP left"


def test_the_recap_spoils_nothing(evening, ambush):
    evening.designer.do("note The torches go out", "give Lurker dead", "give Rat dead", "finish")
    recap = ambush.get("/recap").text
    assert ("torches" in recap, "Rat" in recap, "Lurker" in recap) == (True, True, False)


def test_smoke_that_clears_in_the_fog_goes_unremarked(evening, cellar):
    evening.designer.do('set Rat items ["Smoke Bomb"]', 'Rat use "Smoke Bomb" on G2', "wait 5 minutes")
    assert "Nothing is left of the Smoke Bomb" in evening.designer.log()
    assert cellar.log() == "Everyone waits for 5 minutes"


def test_acting_during_a_hidden_foes_turn_is_refused_without_a_hint(evening, ambush):
    evening.designer.do("finish", "dismiss Rat", "start allies", "end")
    assert ambush.refused("Pip lie") == "Pip's turn is over, and the next has yet to begin."


def test_the_log_keeps_no_trace_of_a_hidden_foes_turn(evenings):
    logs = []
    for lurking in (False, True):
        cast = [{"name": "Pip", "side": "allies", "at": "A1", "player": True}]
        cast += [{"name": "Lurker", "side": "foes", "at": "B1", "hidden": True}] * lurking
        cast += [{"name": "Rat", "side": "foes", "at": "C1"}]
        evening = evenings().begin({"system": "composure", "map": "...", "creature": cast})
        ann = evening.player("Ann", "Pip")
        evening.designer.do("start rolls 20 10 5" if lurking else "start rolls 20 5")
        ann.tell("/api/done")
        if lurking:
            evening.designer.do("end")
        logs.append(ann.view()["log"])
    assert logs[0] == logs[1]


@pytest.mark.parametrize(("rider", "mount"), [("Lurker", "Pip"), ("Pip", "Lurker")])
def test_the_log_does_not_tell_of_a_hidden_rider_or_mount(evening, scene, rider, mount):
    cast = [scene["creature"][0] | {"at": "A1"}, LURKER]
    scene |= {"modules": ["anatomy"], "creature": [each | {"anatomy": {"torso": "long"}} for each in cast]}
    ann = evening.begin(scene).player("Ann", "Pip")
    evening.designer.do(f"{rider} mount {mount}", f"{mount} move D1")
    assert "rides along" in evening.designer.log()
    assert not re.search("rides|mounts|unseen", ann.log())
