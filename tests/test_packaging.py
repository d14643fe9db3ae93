import os
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "src", ignore=shutil.ignore_patterns("__pycache__", "*.egg-info", ".*"))
    for name in ("pyproject.toml", "setup.py", "run.py", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def test_a_wheel_holds_every_file_of_the_package(clone):
    wanted = {path.relative_to(clone / "src").as_posix() for path in (clone / "src").rglob("*") if path.is_file()}
    build = [sys.executable, "-c", "from setuptools.build_meta import build_wheel; build_wheel('dist')"]
    subprocess.run(build, cwd=clone, env=os.environ | {"WILDTABLE_PLAIN": "1"}, check=True, capture_output=True)
    with zipfile.ZipFile(next(clone.glob("dist/*-none-any.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted


@pytest.fixture
def script(clone):
    return runpy.run_path(str(clone / "run.py"))


@pytest.fixture
def programs(monkeypatch):
    """The programs that the script starts, each of which succeeds without running."""
    started = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_: started.append([*map(str, command)]) or 0)
    return started


def test_the_script_installs_once_and_again_when_the_requirements_change(clone, script, programs):
    def installs():
        script["prepare"]("table", ".")
        return sum("--editable" in command for command in programs)

    assert (installs(), installs()) == (1, 1)
    assert script["PYTHON"].exists()
    with (clone / "pyproject.toml").open("a") as project:
        project.write("\n")
    assert installs() == 2


def test_a_failed_installation_is_tried_again(script, monkeypatch):
    monkeypatch.setattr(subprocess, "call", lambda command, **_: int("--editable" in command))
    for _ in range(2):
        with pytest.raises(SystemExit, match="installation failed"):
            script["prepare"]("table", ".")


@pytest.mark.parametrize(
    ("setting", "on_path", "chosen", "downloads"),
    [("mine", "chromium", "mine", 0), ("", "google-chrome", "google-chrome", 0), ("", "", "", 1)],
)
def test_the_script_finds_a_browser_or_installs_one(script, programs, monkeypatch, setting, on_path, chosen, downloads):
    monkeypatch.setenv("WILDTABLE_BROWSER", setting)
    monkeypatch.setattr(shutil, "which", lambda name: name if name == on_path else None)
    script["provide_browser"]()
    assert (os.environ["WILDTABLE_BROWSER"], len(programs)) == (chosen, downloads)


def test_the_tests_run_on_every_core_unless_told_otherwise(script, programs, monkeypatch):
    monkeypatch.setenv("WILDTABLE_BROWSER", "mine")
    monkeypatch.chdir(ROOT)
    monkeypatch.setitem(script["main"].__globals__, "hand_over", lambda *arguments: programs.append(arguments))
    script["main"](["test", "-n", "0"])
    assert programs[-1] == ("-m", "pytest", "-n", "logical", "--dist", "worksteal", "-n", "0")
