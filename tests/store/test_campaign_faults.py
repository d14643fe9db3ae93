"""Faults as they really happen: a killed process, a second one, a file that can't grow, a read-only folder."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from forking import Launcher

from wildtable import Table
from wildtable.store.backups import list_backups
from wildtable.store.database import is_campaign
from wildtable.store.scene import build_scene

SCENE = 'system = "animalia"\n[[creature]]\nname = "Pip"\nside = "allies"\nat = "B2"\n'
COMMAND = "temp Pip 3d20 replace"
posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX limits and permissions")


@pytest.fixture
def scene(tmp_path):
    (tmp_path / "scene.toml").write_text(SCENE)
    return tmp_path / "scene.toml"


@pytest.fixture
def saved(scene):
    Table.load(scene, seed=5, save=scene.with_name("game")).close()
    return scene.with_name("game")


def play(path, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-m", "wildtable", "play", path, "--json"], **pipes, **options)


@pytest.fixture
def play_and_kill(saved):
    """Play many commands and kill the process some seconds after it has printed so many lines.

    It returns what the process wrote, to standard output and to standard error.
    """
    typed = f"{COMMAND}\n" * 150

    def forked(lines, seconds):
        launcher.start(["play", saved, "--json"], saved.parent, typed)
        launcher.wait_for_lines(lines)
        time.sleep(seconds)
        run = launcher.finish(kill=True)
        return run.stdout, run.stderr

    def spawned(lines, seconds):
        with play(saved, encoding="utf-8", errors="replace") as table:
            table.stdin.write(typed)
            table.stdin.flush()
            printed = "".join(table.stdout.readline() for _ in range(lines))
            time.sleep(seconds + (0 if lines else 0.1))
            table.kill()
            return printed + table.stdout.read(), table.stderr.read()

    if hasattr(os, "fork"):
        with closing(Launcher()) as launcher:
            yield forked
    else:
        yield spawned


def test_two_hundred_kills_lose_no_answered_command(scene, saved, play_and_kill):
    moments = random.Random(1)
    twin = Table.load(scene, seed=5)
    for life in range(200):
        lines_first = life % 5  # with none, it may be killed while it opens the file
        out, error = play_and_kill(lines_first, moments.uniform(0, 0.005 if lines_first else 0.03))
        assert error == ""
        lines = out.split("\n")[1:-1]
        for line in lines:
            assert json.loads(line) == twin.do(COMMAND).as_dict()
        with Table.open(saved) as found:
            unanswered = found.campaign.cursor - twin.campaign.cursor
            assert unanswered in (0, 1)
            if unanswered:
                twin.do(COMMAND)
            assert found.state == twin.state
    assert twin.campaign.cursor > 200
    with Table.open(saved) as found:
        found.campaign.database.verify(found.campaign.database.connection, thorough=True)


def test_a_second_process_is_refused(saved):
    with Table.open(saved) as first:
        assert is_campaign(saved)  # looking must not let go of the lock
        with play(saved) as second:
            out, error = second.communicate(b"")
        assert (second.returncode, out) == (2, b"")
        assert error.decode() == f"{saved} is open at another table. Close that one first.{os.linesep}"
        assert first.do(COMMAND).ok


@posix
def test_a_file_that_cannot_grow_refuses_commands_and_keeps_the_answered_ones(saved):
    import resource

    limit = saved.stat().st_size + 8192
    with play(saved, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))) as table:
        out, error = table.communicate(f"{COMMAND}\n".encode() * 100)
    replies = [json.loads(line) for line in out.splitlines()]
    answered = [reply for reply in replies if reply["ok"]]
    assert (table.returncode, len(replies), b"Traceback" in error) == (0, 101, False)
    assert len(answered) > 1
    assert "disk is full" in replies[-1]["error"]
    assert replies[-1]["state"] == answered[-1]["state"]
    with Table.open(saved) as found:
        assert (found.state, found.campaign.cursor) == (answered[-1]["state"], len(answered) - 1)


@contextmanager
def not_as_root():
    """Permissions don't bind root."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@posix
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o555), (0o666, 0o555), (0o444, 0o777)])
def test_a_read_only_file_of_an_older_format_opens_but_refuses_commands(file_mode, folder_mode):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(Path(__file__).with_name("campaigns") / "format-1.wildtable", folder))
        before = path.read_bytes()
        Table.begin(build_scene({"system": "animalia"}), "Loads the rules while they can be read").close()
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        with not_as_root(), Table.open(path) as table:
            assert table.state["offers"] == ["Pip reroll"]
            assert "read-only" in table.do("undo").error
        assert (path.read_bytes(), list_backups(path)) == (before, [])


@posix
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_read_only_folder_opens_but_refuses_commands(scene, file_mode):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game")
        with Table.load(scene, save=path) as table:
            state = table.do(COMMAND).state
        path.chmod(file_mode)
        path.parent.chmod(0o555)
        with not_as_root(), Table.open(path) as table:
            for command in (COMMAND, "undo"):
                reply = table.do(command)
                assert (reply.ok, reply.state) == (False, state)
                assert "read-only" in reply.error
