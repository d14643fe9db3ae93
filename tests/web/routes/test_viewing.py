"""Pages and routes that show one seat its share: the log, the recap, and viewing as somebody else."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from wildtable.multiplayer.views import action_odds

LURKER = {"name": "Lurker", "side": "shadows", "at": "B1", "weapons": ["Stick"], "hidden": True}


SLING = {
    "name": "Sling",
    "damage": "1d4",
    "attacks": [{"name": "shot", "type": "bludgeoning", "skill": "arm", "level": 1, "range": 60}],
}


@pytest.fixture
def ambush(web_table, scene):
    """A corridor: Pip at A1, the Lurker hidden at D1, the Rat at G1."""
    scene["weapon"].append(SLING)
    pip, _, rat = scene["creature"]
    scene["creature"] = [pip | {"at": "A1", "weapons": ["Sling"]}, rat | {"at": "G1"}, LURKER | {"at": "D1"}]
    ann = web_table.begin(scene | {"map": "........"}).player("Ann", "Pip")
    web_table.designer.do("start allies rolls 20 1")
    return ann


@pytest.fixture
def cellar(web_table, scene):
    """Two rooms with a door between, and the Rat beyond it."""
    pip, _, rat = scene["creature"]
    scene["creature"] = [pip | {"at": "C2"}, rat | {"at": "F2"}]
    scene["wall"] = [{"kind": "door", "points": [[3, 1], [3, 2]]}]
    web_table.begin(scene | {"map": "...#...\n.......\n...#.~."}).designer.tell("/api/settings", fog=True)
    return web_table.player("Ann", "Pip")


def test_the_designer_can_view_as_a_player(web_table, cellar):
    assert web_table.designer.read("/api/view", **{"as": cellar.id}) == cellar.view()
    for path in ("/api/preview?creature=Pip", "/api/odds?command=Pip attack Rat", "/api/log?before=99"):
        assert web_table.designer.get(f"{path}&as={cellar.id}").text == cellar.get(path).text


def test_a_player_cannot_view_as_the_designer(cellar):
    assert "Rat" not in cellar.get("/characters?as=designer").text


@pytest.mark.parametrize("path", ["/characters?", "/characters/sheet?name=Pip", "/reference?", "/recap?", "/dice?"])
def test_a_page_viewed_as_a_player_is_theirs_but_for_its_banner(web_table, cellar, path):
    page, banners = re.subn('<p class="banner.*?</p>', "", web_table.designer.get(f"{path}&as={cellar.id}").text)
    assert (page, banners) == (cellar.get(path).text, 1)


def test_the_recap_spoils_nothing(web_table, ambush):
    web_table.designer.do("note The torches go out", "give Lurker dead", "give Rat dead", "finish")
    recap = ambush.get("/recap").text
    assert ("torches" in recap, "Rat" in recap, "Lurker" in recap) == (True, True, False)


def test_the_log_pages_back_without_gaps_where_secrets_were(web_table, ambush):
    web_table.designer.do(*["Lurker check arm", "Pip check arm"] * 3)
    for seat, kept in ((ambush, 3), (web_table.designer, 7)):
        log = seat.view()["log"]
        assert seat.read("/api/log", before=log[-1]["id"])["log"] == log[:-1]
        assert len(log) == kept + 1
    assert [entry["id"] for entry in ambush.view()["log"]] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("method", "path", "parts"),
    [
        ("GET", "/api/odds", {"params": {"command": "Pip check arm dt 9"}}),
        ("GET", "/api/preview", {"params": {"creature": "Pip"}}),
        ("POST", "/api/command", {"json": {"text": "odds Pip check arm dt 9"}}),
    ],
)
def test_others_are_answered_while_odds_are_worked_out(web_table, monkeypatch, method, path, parts):
    ann, begun, go_on = web_table.player("Ann", "Pip"), Event(), Event()
    web_table.designer.do("start allies")
    real_odds = action_odds.SeatOdds.in_detail

    def slow_odds(*arguments):
        begun.set()
        assert go_on.wait(5)
        return real_odds(*arguments)

    monkeypatch.setattr(action_odds.SeatOdds, "in_detail", slow_odds)
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(web_table.designer.request, method, path, **parts)
        assert begun.wait(5)
        ann.tell("/api/notes", text="Meanwhile.")
        go_on.set()
        assert asking.result().is_success
