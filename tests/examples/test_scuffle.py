"""The example game, built as a wheel and unpacked on the path as an installer would, runs on Wildtable as it is."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from wildtable import Table
from wildtable.core import catalog
from wildtable.store.files import read_toml
from wildtable.store.scene import build_scene
from wildtable.web.app import create_app
from wildtable.web.server import Server

EXAMPLE = Path(__file__).parents[2] / "examples" / "scuffle"
SAMPLE = EXAMPLE / "scuffle" / "scenes" / "sample.toml"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scuffle")
    source = shutil.copytree(EXAMPLE, folder / "source")
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def installed(site, monkeypatch):
    monkeypatch.syspath_prepend(site)


def terminal(commands, path=""):
    paths = os.pathsep.join(filter(None, [str(path), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-m", "wildtable", "play", str(SAMPLE), "--json"]
    env = os.environ | {"PYTHONPATH": paths}
    return subprocess.run(command, input="\n".join(commands), env=env, capture_output=True, encoding="utf-8")


def test_it_is_under_150_lines():
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in EXAMPLE.glob("scuffle/*.py")) < 150


def test_it_is_unknown_until_it_is_installed():
    assert "no game or module called “scuffle”" in terminal([]).stderr


def test_it_gets_the_terminal_with_odds_and_undo(site):
    run = terminal(["start rolls 20 1", "odds Tilly attack Gus", "Tilly attack Gus rolls 9 6", "undo"], site)
    assert run.returncode == 0, run.stderr
    _, started, odds, hit, undone = [json.loads(line) for line in run.stdout.splitlines()]
    assert odds["odds"]["success"] == "3/5"
    assert odds["odds"]["hp_lost"]["Gus"] == {"0": "2/5", **{str(lost): "1/10" for lost in range(1, 7)}}
    assert hit["state"]["creatures"]["Gus"]["hp"] == 4
    assert undone["state"] == started["state"]


def test_it_gets_the_tables_view(installed, tmp_path):
    server = Server(tmp_path)
    try:
        designer = TestClient(create_app(server), base_url="http://localhost")
        designer.get(f"/enter/{server.memory.key}", follow_redirects=False)
        server.begin(build_scene(read_toml(catalog.book("scuffle").files("scenes")[0])), seed=1)
        for text in ("start rolls 20 1", "Tilly taunt Gus rolls 1 20"):
            assert designer.post("/api/command", json={"text": text}).status_code == 200
        view = designer.get("/api/view").json()
    finally:
        server.close()
    assert [creature["name"] for creature in view["creatures"]] == ["Tilly", "Gus"]
    assert "Rattled" in json.dumps(view["creatures"][1])


def test_it_gets_both_modules(installed):
    game = build_scene(read_toml(SAMPLE) | {"modules": ["gravity", "anatomy"]})
    with Table.begin(game, "Scuffle", seed=1) as table:
        assert table.do("Tilly strike Gus with leg1 rolls 9 5").state["creatures"]["Gus"]["hp"] == 5
        assert table.do("Gus fall 5 m rolls 10").state["creatures"]["Gus"]["conditions"] == ["out_cold"]
