import json
import signal
import subprocess
import sys
import time

import pytest

from wildtable import Table
from wildtable.cli.main import main

SCENE = """
system = "animalia"
creature = [
  { name = "[bold]Pip", side = "allies", at = "A1", weapons = ["Club"] },
  { name = "Rat", side = "foes", at = "H4", weapons = ["Club"] },
]

[[weapon]]
name = "Club"
damage = "1d6"
attacks = [{ name = "swing", type = "bludgeoning", skill = "arm", level = 1 }]
"""


@pytest.fixture
def scene(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(SCENE)
    return path


@pytest.fixture
def simulate(capfd):
    def run(*words, code=0):
        assert main(["simulate", *map(str, words)]) == code
        out, err = capfd.readouterr()
        return err if code else json.loads(out) if "--json" in words else out

    return run


def test_json(simulate, scene):
    report = simulate(scene, "--fights", 30, "--seed", 1, "--tactics", "foes=random", "--json")
    assert report["fights"] == 30 == round(sum(win["rate"] for win in report["wins"].values()) * 30) + report["draws"]
    assert report["wins"]["allies"]["low"] > 0.7
    assert report["attack_rolls"] == sum(a["uses"] for c in report["creatures"].values() for a in c["attacks"].values())
    assert report["seconds"] > 0
    assert report["difficulty"] in ("trivial", "easy", "fair")
    assert report["tactics"] == {"allies": "greedy", "foes": "random"}


def test_jobs_change_nothing(simulate, scene):
    one, two = [simulate(scene, "--fights", 40, "--seed", 2, "--jobs", jobs, "--json") for jobs in (1, 2)]
    assert one | {"seconds": 0} == two | {"seconds": 0}


def test_a_run_without_a_seed_says_which_it_took(simulate, scene):
    first = simulate(scene, "--fights", 10, "--json")
    assert simulate(scene, "--fights", 10, "--seed", first["seed"], "--json")["creatures"] == first["creatures"]


def test_the_report_keeps_names_as_text(simulate, scene):
    report = simulate(scene, "--fights", 5, "--seed", 1)
    assert "[bold]Pip" in report and "Club swing" in report and "--replay 1000000" in report


def test_a_fight_can_be_watched(simulate, scene):
    report = simulate(scene, "--fights", 20, "--seed", 1, "--json")
    with Table.load(scene) as table:
        assert all(table.do(line).ok for line in simulate(scene, "--replay", report["worst_fight"]).splitlines())
        assert table.state["winner"] == "foes"


def test_a_campaign_goes_on_from_where_it_stands(simulate, scene, tmp_path):
    saved = tmp_path / "saved.wildtable"
    with Table.load(scene, save=saved) as table:
        assert table.do("start allies").ok and table.do("damage Rat 20").ok
    before = saved.read_bytes()
    assert simulate(saved, "--fights", 5, "--json")["wins"]["allies"]["rate"] == 1
    assert saved.read_bytes() == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--tactics", "expert"], "SIDE=NAME"),
        (["--tactics", "rats=expert"], "no side called “rats”"),
        (["--tactics", "foes=clever"], "“clever” is not a tactic"),
        (["--fights", 10**9], "at most"),
    ],
)
def test_faults(simulate, scene, words, message):
    assert message in simulate(scene, *words, code=2)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent to one process there")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_stops_with_what_it_has(scene, jobs):
    command = [sys.executable, "-m", "wildtable", "simulate", scene, "--fights", "9999999", "--jobs", jobs, "--json"]
    for patience in (2, 8, 30):  # a busy machine may not have begun
        with subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as program:
            time.sleep(patience)
            program.send_signal(signal.SIGINT)
            out, err = program.communicate(timeout=60)
        if out and json.loads(out)["fights"]:
            break
    report = json.loads(out)
    assert program.returncode == 130 and report["interrupted"] and 0 < report["fights"] < 9999999
    assert err.strip() == f"Stopped after {report['fights']:,} of 9,999,999 fights."
