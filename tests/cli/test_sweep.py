import csv
import json
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from wildtable.cli.main import main
from wildtable.lab.sweep import cluster, running

SCENE = """
system = "prowess"
title = "<b>Duel</b>"
weapon = [{ name = "=Plank", damage = "1d8" }, { name = "<i>Twig", damage = "1" }]
creature = [
  { name = "@Ash", side = "heroes", at = "A1", hp = 12, weapons = ["=Plank"] },
  { name = "Imp", side = "imps", at = "B1", hp = 12, weapons = ["=Plank"] },
]
"""
SMALL = ["--vary", "Imp.hp=4..20 by 8", "--vary", "@Ash.weapons==Plank,<i>Twig", "--fights", "120"]
BIG = ["--vary", "Imp.hp=1..24", "--fights", "110", "--seed", "5"]
WILDTABLE = [sys.executable, "-m", "wildtable"]


@pytest.fixture
def sweep(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("duel.toml").write_text(SCENE)

    def run(*arguments, file="duel.toml"):
        jobs = [] if {"--jobs", "--scheduler"} & set(arguments) else ["--jobs", "1"]
        code, printed = main(["sweep", file, *jobs, *arguments]), capsys.readouterr()
        return code, printed.out + printed.err

    return run


def rows(folder):
    with Path(folder, "results.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, quoting=csv.QUOTE_NONNUMERIC))


def outputs(folder):
    return [Path(folder, name).read_bytes() for name in ("results.csv", "report.html")]


def parts_kept(folder):
    try:
        with closing(sqlite3.connect(f"file:{folder}/progress.sqlite?mode=ro", uri=True)) as database:
            return database.execute("SELECT count(*) FROM part").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def wait_until(ready):
    deadline = time.monotonic() + 180
    while not ready():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def started(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_grid_goes_to_a_spreadsheet_and_a_page_where_names_stay_text(sweep):
    assert sweep(*SMALL, "--seed", "1")[0] == 0
    found = rows("duel-sweep")
    assert [(row["Imp.hp"], row["'@Ash.weapons"]) for row in found[:3]] == [
        (4, "'=Plank"),
        (4, "<i>Twig"),
        (12, "'=Plank"),
    ]
    assert found[0]["wins"] > found[2]["wins"] > found[4]["wins"] > found[5]["wins"]
    assert found[2]["wins_low"] < 0.5 < found[2]["wins_high"]
    assert found[2]["wins_change"] == pytest.approx(found[2]["wins"] - found[0]["wins"], abs=0.001)
    page = Path("duel-sweep/report.html").read_text(encoding="utf-8")
    assert page.count("<polygon") == 8 and "&lt;i&gt;Twig" in page
    assert not any(text in page for text in ("<i>", "<b>", "<script", "href=", "src="))


def test_seeds_are_paired_so_a_change_that_does_nothing_shows_as_none(sweep):
    sweep("--vary", "Imp.charisma=0,1", "--fights", "60")
    first, second = rows("duel-sweep")
    assert first | {"Imp.charisma": 1} == second and first["rounds_low"] < first["rounds_high"]


def test_a_variant_that_the_rules_forbid_is_listed_with_the_reason(sweep):
    assert sweep("--vary", "Imp.proficiencies.swords=5..6", "--fights", "2")[0] == 0
    assert [(row["fights"], "swords" in row["note"].lower()) for row in rows("duel-sweep")] == [(2, False), (0, True)]


def test_it_goes_on_after_an_interruption_and_plays_nothing_twice(sweep, monkeypatch):
    played, play = [], running.play_part

    def interrupted_once(job, seeds, version):
        played.append(seeds)
        if len(played) == 6:
            raise KeyboardInterrupt
        return play(job, seeds, version)

    monkeypatch.setattr(running, "play_part", interrupted_once)
    assert sweep(*SMALL, "--seed", "3")[0] == 130
    code, printed = sweep(*SMALL)
    assert code == 0 and "Going on from 300 of 720 fights." in printed
    assert len(played) == 12 + 1
    monkeypatch.setattr(running, "play_part", play)
    sweep(*SMALL, "--seed", "3", "--out", "unbroken", "--jobs", "2")
    assert outputs("duel-sweep") == outputs("unbroken")


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_it_goes_on_after_ctrl_c_and_after_being_killed(sweep):
    for stop, code in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
        before = parts_kept("broken")
        with started(*WILDTABLE, "sweep", "duel.toml", *BIG, "--out", "broken", "--jobs", "1") as process:
            wait_until(lambda before=before: parts_kept("broken") > before)
            process.send_signal(stop)
            assert process.wait(60) == code
    assert "Going on" in sweep(*BIG, "--out", "broken")[1]
    assert [row["fights"] for row in rows("broken")] == [110] * 24


def test_it_will_not_go_on_with_a_different_sweep(sweep):
    tiny = ["--vary", "Imp.hp=4,5", "--fights", "2"]
    sweep(*tiny, "--seed", "1")
    kept = outputs("duel-sweep")
    for arguments, words in [
        ([*tiny, "--seed", "2"], "the seed"),
        ([*tiny, "--fights", "3"], "the number of fights"),
        ([*tiny, "--tactics", "imps=random"], "the tactics"),
        (["--vary", "Imp.hp=4,6", "--fights", "2"], "what is varied"),
    ]:
        code, printed = sweep(*arguments)
        assert code == 2 and f"differs in {words}." in printed
    Path("duel.toml").write_text(SCENE + "# only a comment")
    assert sweep(*tiny)[0] == 0
    Path("duel.toml").write_text(SCENE.replace("1d8", "1d6"))
    assert "differs in the scene or its content." in sweep(*tiny)[1]
    assert outputs("duel-sweep") == kept


def test_files_that_are_not_its_own_are_left_alone(sweep):
    Path("report.html").write_text("mine")
    assert sweep(*SMALL, "--out", ".")[0] == sweep(*SMALL, "--out", "report.html")[0] == 2
    Path("progress.sqlite").write_text("not a database, but somebody's notes")
    assert "can't keep the sweep's progress" in sweep(*SMALL, "--out", ".")[1]
    assert Path("report.html").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "Give either --vary"),
        (["--vary", "Imp.hp=1..5000", "--fights", "100000"], "at most 100,000,000"),
        (["--vary", "Imp.hp=1", "--tactics", "imp=random"], "Did you mean imps?"),
        (["--rank", "--tactics", "imps=random"], "one tactic for both"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_written(sweep, arguments, words):
    code, printed = sweep(*arguments)
    assert code == 2 and words in printed
    assert [path.name for path in Path().iterdir()] == ["duel.toml"]


PACK = """
system = "animalia"
hide = ["weapon", "talent", "subspecies", "foe"]
weapon = [
  { name = "Doom", damage = "6d6", attacks = [{ name = "a", type = "piercing", skill = "arm", level = 3 }] },
  { name = "Sword", damage = "1d8", attacks = [{ name = "a", type = "piercing", skill = "leg", level = 3 }] },
  { name = "Feather", damage = "1d2", hit = -9, attacks = [{ name = "a", type = "hot", skill = "head", level = 3 }] },
]
talent = [
  { name = "Baker", skill = "arm", level = 2, use = { down_time = true, heal = "1d4" } },
  { name = "Diver", skill = "arm", level = 2, bonuses = [{ to = "hit", amount = 2, when = ["in_water"] }] },
]
"""


def test_a_ranking_finds_what_dominates_and_what_is_weak_and_sets_aside_what_is_not_for_fights(sweep):
    Path("pack.toml").write_text(PACK)
    assert sweep("--rank", "--tactics", "greedy", "--fights", "60", "--seed", "1", file="pack.toml")[0] == 0
    assert [(row["name"], row["verdict"]) for row in rows("pack-ranking")] == [
        ("Doom", "dominates"),
        ("Sword", "fair"),
        ("Feather", "weak"),
        ("Diver", "never mattered"),
        ("Baker", "not ranked"),
    ]
    assert "meant for outside fights" in Path("pack-ranking/report.html").read_text(encoding="utf-8")


def test_a_packs_entry_is_ranked_among_the_shipped_ones_of_its_level_only(sweep):
    Path("pack.toml").write_text(
        'system = "animalia"\nmodules = ["anatomy"]\ntalent = [{ name = "Keen", skill = "arm", level = 8, hit = 1 }]'
    )
    assert sweep("--rank", "--fights", "1", file="pack.toml")[0] == 0
    found = rows("pack-ranking")
    assert {(row["kind"], row["level"]) for row in found} == {("talent", "Level 8")}
    assert {"Keen", "Living Legend"} < {row["name"] for row in found}


@pytest.mark.parametrize("game", ["animalia", "composure", "prowess"])
def test_the_band_can_take_all_that_ships(sweep, game):
    assert sweep("--rank", "--tactics", "greedy", "--fights", "1", file=game)[0] == 0
    found = rows(f"{game}-ranking")
    assert sum(row["fights"] for row in found) > 8
    assert not [row for row in found if "can't take" in row["note"]]


def test_without_dask_it_says_what_to_install(sweep, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    code, printed = sweep(*SMALL, "--scheduler", "unused")
    assert code == 2 and "wildtable[cluster]" in printed


def test_a_scheduler_that_is_not_there_is_refused(sweep, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        code, printed = sweep(*SMALL, "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert code == 2 and "no Dask scheduler answers" in printed


def test_a_cluster_that_loses_a_worker_gives_the_results_of_a_local_run(sweep):
    from distributed import Client

    dask, quiet = [sys.executable, "-m", "dask"], dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            started(*dask, "scheduler", *loopback, "--port", "0", "--scheduler-file", "scheduler.json", **quiet)
        )
        wait_until(lambda: Path("scheduler.json").exists() and Path("scheduler.json").read_text().endswith("}"))
        address = json.loads(Path("scheduler.json").read_text())["address"]
        doomed, _ = (
            stack.enter_context(started(*dask, "worker", address, *loopback, "--no-nanny", "--nthreads", "1", **quiet))
            for _ in range(2)
        )
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=180)

        command = [*WILDTABLE, "sweep", "duel.toml", *BIG, "--scheduler", address]
        with started(*command, "--out", "cluster") as process:
            wait_until(lambda: parts_kept("cluster") >= 4)
            doomed.kill()
            assert parts_kept("cluster") < 48
            assert process.wait(180) == 0

        with started(*command, "--out", "orphaned", stderr=subprocess.PIPE, text=True) as process:
            wait_until(lambda: parts_kept("orphaned"))
            scheduler.kill()
            sweep(*BIG, "--out", "local")  # Meanwhile, the other process waits for its scheduler to come back.
            assert "the scheduler went away" in process.communicate(timeout=180)[1]

    sweep(*BIG, "--out", "orphaned")
    assert outputs("cluster") == outputs("local") == outputs("orphaned")
