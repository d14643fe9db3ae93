import io
import json
import os
import signal
import subprocess
import sys

import pytest

from wildtable.cli.main import main

SCENE = '''
system = "animalia"
title = "Cave"
map = """
....
..#.
"""

[[creature]]
name = "Zoë"
side = "allies"
at = "A1"
weapons = ["Stick"]

[[creature]]
name = "Rat"
side = "foes"
at = "B1"
weapons = ["Stick"]

[[weapon]]
name = "Stick"
damage = "1d8"
attacks = [{ name = "jab", type = "piercing", skill = "arm", level = 1 }]
'''


@pytest.fixture
def scene(tmp_path):
    (tmp_path / "cave.toml").write_text(SCENE, encoding="utf-8")
    return tmp_path / "cave.toml"


@pytest.fixture
def wildtable(monkeypatch, capsys):
    def run(*arguments, typed=""):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="cp1252"))
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def replies(wildtable):
    def run(*arguments, typed=""):
        code, out, error = wildtable("play", *arguments, "--json", typed=typed)
        assert (code, error) == (0, "")
        return [json.loads(line) for line in out.splitlines()]

    return run


def test_json_has_a_line_for_the_scene_and_one_for_each_command(replies, scene):
    loaded, check, refused, odds = replies(scene, typed="Zoë check arm rolls 11\nZoë jump\nodds Zoë check arm\n")
    assert list(loaded) == ["ok", "log", "state"]
    assert (loaded["state"]["round"], loaded["state"]["turn"]) == (0, None)
    assert check["check"] == {"total": 13, "dt": 13, "success": True, "wide": False}
    assert (refused["ok"], refused["state"], "jump" in refused["error"]) == (False, check["state"], True)
    assert odds["odds"]["success"] == "1/2"


def test_a_script_saved_on_windows_plays_the_same(replies, scene):
    messy = "\ufeffdamage Zoë 3 \r\n\r\n  # a comment\r\nUNDO"
    assert replies(scene, typed=messy) == replies(scene, typed="damage Zoë 3\nundo\n")


def test_a_huge_or_garbled_line_is_one_refusal(replies, scene):
    _, huge, garbled, last = replies(scene, typed=b"damage Rat 1" + b" " * 100_000 + b"0\n\xff\xfe\ndamage Rat 1\n")
    assert "at most 2,000 characters" in huge["error"]
    assert (garbled["ok"], last["state"]["creatures"]["Rat"]["hp"]) == (False, 19)


def test_a_script_in_utf_16_is_refused_whole(wildtable, scene):
    code, _, error = wildtable("play", scene, typed="start allies\n".encode("utf-16"))
    assert (code, "not UTF-16" in error) == (2, True)


@pytest.mark.parametrize("game", ["animalia", "Composure", "prowess"])
def test_a_games_name_plays_its_sample_unless_a_file_has_that_name(replies, scene, game, monkeypatch):
    monkeypatch.chdir(scene.parent)
    assert len(replies(game)[0]["state"]["creatures"]) > 4
    scene.rename(game)
    assert list(replies(game)[0]["state"]["creatures"]) == ["Zoë", "Rat"]


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_closed_standard_stream_is_an_empty_one(scene, stream, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("end"))
    monkeypatch.setattr(sys, stream, None)
    assert main(["play", str(scene), "--json"]) == 0


def test_one_ctrl_c_at_the_prompt_keeps_the_game_and_two_leave(scene, monkeypatch, capsys):
    keys = iter([KeyboardInterrupt, "damage Rat 3", KeyboardInterrupt, KeyboardInterrupt, "damage Rat 3"])

    def press(prompt):
        if (key := next(keys)) is KeyboardInterrupt:
            raise key
        return key

    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", press)
    assert main(["play", str(scene)]) == 130
    assert capsys.readouterr().out.count("Rat takes 3") == 1


def test_a_saved_game_resumes_with_the_dice_it_would_have_had(replies, scene):
    saved, command = scene.with_name("game"), "temp Rat 1d1000 replace\n"
    unbroken = replies(scene, "--seed", 3, typed=command * 2 + "undo\nundo\n")
    assert replies(scene, "--seed", 3, "--save", saved, typed=command) == unbroken[:2]
    resumed = replies(saved, typed=command + "undo\nundo\n")
    assert (resumed[0]["state"], resumed[1:]) == (unbroken[1]["state"], unbroken[2:])


def test_a_bad_file_exits_2_and_nothing_is_written(wildtable, scene):
    saved = scene.with_name("game")
    assert wildtable("play", scene, "--save", scene)[0] == 2
    assert scene.read_text(encoding="utf-8") == SCENE
    scene.write_text('system = "animalia"\nmapp = ""')
    for path, cause in ((scene, "mapp"), (scene.with_name("gone.toml"), "no such file"), (scene.parent, "be read")):
        code, out, error = wildtable("play", path, "--save", saved)
        assert (code, out, str(path) in error, cause in error) == (2, "", True, True)
    assert not saved.exists()


def test_a_damaged_campaign_comes_back_from_its_backup(wildtable, replies, scene):
    saved = scene.with_name("game")
    last = replies(scene, "--save", saved, typed="damage Rat 5\n")[-1]
    saved.write_bytes(bytes(5000))
    code, _, error = wildtable("play", saved)
    assert (code, f'wildtable backups "{saved}" --restore 1' in error) == (2, True)
    assert wildtable("backups", saved)[1].startswith("  1  20")
    assert wildtable("backups", saved, "--restore", 2)[0] == 2
    assert wildtable("backups", saved, "--restore", 1)[0] == 0
    assert replies(saved)[0]["state"] == last["state"]


def test_a_person_sees_the_map_the_roster_and_the_offers(wildtable, scene):
    typed = "start allies\nZoë attack Rat rolls 9 1\nZoë atack Rat\nodds Zoë check arm\nlook rat\nhelp\nquit\nfinish\n"
    code, out, _ = wildtable("play", scene, typed=typed)
    assert code == 0
    assert out.count("    A B C D\n  1 Z R . .\n  2 . . # .\n") == 1
    for expected in ("Round 1: allies to act", "20/20 HP", "On offer: Rat retaliate", "Did you mean attack?"):
        assert expected in out
    for expected in ("50% to pass", "Stick in hand", "odds Zoë attack Rat"):
        assert expected in out
    assert "> finish" not in out


def test_text_cannot_control_the_terminal(wildtable, scene):
    assert "\x1b" not in wildtable("play", scene, typed="\x1b[2J\n")[1]


def test_a_console_that_lacks_a_letter_still_plays(scene):
    command = [sys.executable, "-m", "wildtable", "play", scene]
    options = {"env": os.environ | {"PYTHONIOENCODING": "ascii"}, "input": "damage Zoë 3\n".encode()}
    assert b"17/20 HP" in subprocess.check_output(command, **options)
    last = subprocess.check_output([*command, "--json"], **options).splitlines()[-1]
    assert json.loads(last)["state"]["creatures"]["Zoë"]["hp"] == 17


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_each_answer_is_flushed_and_ctrl_c_ends_well(scene, replies):
    saved = scene.with_name("game")
    with subprocess.Popen(
        [sys.executable, "-m", "wildtable", "play", scene, "--json", "--save", saved],
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as table:
        table.stdout.readline()
        table.stdin.write(b"damage Rat 5\n")
        table.stdin.flush()
        answer = json.loads(table.stdout.readline())
        table.send_signal(signal.SIGINT)
        assert (table.wait(), table.stderr.read().strip()) == (130, b"")
    assert replies(saved)[0]["state"] == answer["state"]
