import multiprocessing
import time

import pytest
from msgspec import to_builtins

from wildtable.lab.difficulty import difficulty
from wildtable.lab.job import Job, seeds
from wildtable.lab.simulation import simulate
from wildtable.store.scene import build_scene
from wildtable.web.lab import forecast


@pytest.fixture
def settled(web_table, until, monkeypatch):
    monkeypatch.setattr(forecast, "FORECAST_FIGHTS", 40)

    def poll(**query):
        return until(lambda: (found := web_table.designer.read("/api/lab/forecast", **query))["settled"] and found)

    return poll


def test_it_is_what_a_simulation_gives(web_table, settled):
    verdict, results = settled()["verdict"], simulate(Job.of(web_table.table.game), seeds(forecast.SEED, 40))
    assert (verdict["word"], verdict["fights"]) == (difficulty(results), 40)
    assert verdict["wins"] == to_builtins(results.win("allies").as_rate())
    drops = {risk["name"]: risk["drops"] for risk in verdict["risks"]}
    assert drops == {name: to_builtins(results.drop(name).as_rate()) for name in ("Pip", "Moss")}


def test_it_begins_again_when_the_scene_changes_and_only_then(web_table, settled):
    before = settled()
    web_table.designer.tell("/api/roll", dice="1d6")
    assert web_table.designer.read("/api/lab/forecast") == before
    web_table.designer.do("set Pip hp 1", "set Moss hp 1")
    assert web_table.designer.read("/api/lab/forecast")["verdict"] is None
    assert settled()["verdict"]["wins"]["rate"] < before["verdict"]["wins"]["rate"]


def test_a_prepared_scene_is_played_with_the_party_as_it_is(web_table, settled, scene):
    scene["creature"][0]["name"] = "Somebody"
    found = settled(scene=web_table.table.scenes.add(build_scene(scene)))
    assert found["visiting"]
    assert [risk["name"] for risk in found["verdict"]["risks"]] == ["Pip", "Moss"]


def test_a_scene_with_no_fight_says_why(web_table, settled):
    web_table.designer.do("dismiss Rat")
    assert "at least two sides" in settled()["reason"]
    assert "not in the campaign" in settled(scene=99)["reason"]


def test_fights_stop_when_nobody_looks(web_table, until, monkeypatch):
    monkeypatch.setattr(forecast, "FORECAST_FIGHTS", 10**6)
    web_table.designer.read("/api/lab/forecast")
    _, kept, _ = web_table.app.state.lab.forecasts._kept[0]
    until(lambda: kept._task.ended)
    fights = kept.results.fights
    time.sleep(0.5)
    assert kept.results.fights == fights > 0
    until(lambda: web_table.designer.read("/api/lab/forecast")["verdict"]["fights"] > fights)


def test_a_change_stops_the_fights_without_waiting_for_a_look(web_table, monkeypatch):
    monkeypatch.setattr(forecast, "FORECAST_FIGHTS", 10**6)
    web_table.designer.read("/api/lab/forecast")
    _, kept, _ = web_table.app.state.lab.forecasts._kept[0]
    web_table.designer.do("damage Rat 1")
    assert kept._task.cancelled


def test_nothing_of_it_reaches_a_player_or_the_campaign(web_table, settled):
    ann = web_table.player("Ann", "Pip")
    view, entries = ann.view(), web_table.table.campaign.entries_made
    settled()
    assert (ann.view(), web_table.table.campaign.entries_made) == (view, entries)
    assert "/static/lab/" in web_table.designer.get("/").text
    assert "/lab" not in ann.get("/").text


def test_it_goes_on_when_its_worker_is_killed(web_table, settled):
    others = set(multiprocessing.active_children())
    assert not web_table.designer.read("/api/lab/forecast")["settled"]
    while not (workers := set(multiprocessing.active_children()) - others):
        time.sleep(0.005)
    workers.pop().kill()
    assert settled()["verdict"]["fights"] == 40
