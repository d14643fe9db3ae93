from io import BytesIO

import pytest
from msgspec import to_builtins
from PIL import Image

from wildtable.lab.job import Job, seeds
from wildtable.lab.simulation import simulate
from wildtable.store.scene import build_scene


@pytest.fixture
def run(web_table, until):
    """Starts a simulation or a balancing, and gives it once it has ended."""

    def start(kind, **settings):
        web_table.designer.tell(f"/api/lab/{kind}", **{"scene": 0} | settings)
        return until(lambda: not (found := web_table.designer.read("/api/lab/trials")[kind])["running"] and found)

    return start


def test_the_report_is_that_of_the_same_seed_anywhere(web_table, run):
    found = run("simulation", fights=30, seed=7, tactics={"foes": "random"})
    results = simulate(Job.of(web_table.table.game, {"foes": "random"}), seeds(7, 30))
    assert found["report"] == to_builtins(results.report()) | {"draw": found["report"]["draw"]}
    assert seeds(7, 30)[found["worst"] - 1] == results.worst_seed
    web_table.designer.do("set Rat hp 2")
    assert (found["stale"], web_table.designer.read("/api/lab/trials")["simulation"]["stale"]) == (False, True)


def test_stopping_keeps_the_fights_so_far(web_table, until):
    id = web_table.designer.tell("/api/lab/simulation", scene=0, fights=1_000_000)["simulation"]["id"]
    until(lambda: web_table.designer.read("/api/lab/trials")["simulation"]["report"])
    stopped = web_table.designer.tell("/api/lab/stop", id=id)["simulation"]
    assert not stopped["running"]
    assert 0 < stopped["report"]["fights"] < 1_000_000


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"fights": 0}, "from 1 to 1,000,000"),
        ({"fights": 1_000_001}, "from 1 to 1,000,000"),
        ({"seed": -1}, "seed"),
        ({"scene": 9}, "not in the campaign"),
        ({"tactics": {"elves": "greedy"}}, "no side called"),
    ],
)
def test_a_bad_simulation_is_refused(web_table, settings, words):
    assert words in web_table.designer.refused(path="/api/lab/simulation", **{"scene": 0} | settings)


def test_a_watched_fight_ends_as_it_did_and_touches_nothing(web_table, run):
    ann = web_table.player("Ann", "Pip")
    views, found = (ann.view(), web_table.designer.view()), run("simulation", fights=1, seed=3)
    replay = web_table.designer.read("/api/lab/fight", simulation=found["id"], fight=1)
    creatures = replay["first"]["creatures"]
    for step in replay["steps"]:
        creatures |= step["creatures"]
    left = {name: each["hp_left"]["mean"] for name, each in found["report"]["creatures"].items()}
    assert {name: each["hp"] for name, each in creatures.items()} == left
    assert (ann.view(), web_table.designer.view()) == views
    assert "no fight 2" in web_table.designer.get(f"/lab/watch?simulation={found['id']}&fight=2").text
    assert "no longer kept" in web_table.designer.get("/lab/watch?simulation=gone&fight=1").text


def test_a_watched_fight_has_the_scenes_pictures(web_table, run):
    designer, picture = web_table.designer, BytesIO()
    Image.new("RGB", (80, 40), "green").save(picture, "PNG")
    for path in ("background?scene=0", "token?scene=0&creature=Rat"):
        assert designer.post(f"/api/maps/{path}", content=picture.getvalue()).is_success
    first = designer.read("/api/lab/fight", simulation=run("simulation", fights=1)["id"], fight=1)["first"]
    for url in (first["map"]["picture"]["tiles"][0]["url"], first["creatures"]["Rat"]["picture"]):
        assert designer.get(url).headers["content-type"] == "image/webp"


def test_a_balance_is_applied_to_a_prepared_scene_as_one_change(web_table, run, scene):
    designer, scenes = web_table.designer, web_table.table.scenes
    prepared = scenes.add(build_scene(scene))
    before = scenes.game(prepared).dump()
    found = run("balancing", scene=prepared, by="number", target={"wins": 0.2, "deaths": 1})
    assert found["answer"]["met"]
    assert designer.tell("/api/lab/balancing/apply", id=found["id"])["balancing"]["answer"]["applied"]
    foes = [each for each in scenes.game(prepared).creatures if each.side == "foes"]
    assert found["answer"]["trial"]["change"] == f"{len(foes)} foes"
    assert len(web_table.table.game.creatures) == 3
    assert "has changed" in designer.refused(path="/api/lab/balancing/apply", id=found["id"])
    designer.tell("/api/lab/balancing/undo", id=found["id"])
    assert scenes.game(prepared).dump() == before
    assert "Something else" in designer.refused(path="/api/lab/balancing/undo", id=found["id"])


def test_a_target_that_nothing_meets_has_nothing_to_apply(web_table, run):
    web_table.designer.do("set Pip hp 1", "set Moss hp 1")
    found = run("balancing", by="number")
    assert not found["answer"]["met"]
    assert "no change" in web_table.designer.refused(path="/api/lab/balancing/apply", id=found["id"])


def test_an_impossible_target_is_refused_in_words(run):
    assert "certainty" in run("balancing", target={"wins": 1})["error"]
