import json
import os
import subprocess
import sys

import pytest

import wildtable
from wildtable.cli.main import main
from wildtable.cli.subcommands import SUBCOMMANDS

PROGRAM = [sys.executable, "-m", "wildtable"]


def test_the_version_names_the_build(capsys):
    from wildtable.core import play

    assert main(["--version"]) == 0
    build = "plain" if play.__file__.endswith(".py") else "compiled"
    assert capsys.readouterr().out == f"wildtable {wildtable.__version__} ({build})\n"


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_each_subcommand_has_help_and_completion(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["help", name])
    assert capsys.readouterr().out.startswith(f"usage: wildtable {name}")
    main(["--completion", "bash"])
    assert f"_shtab_wildtable_{name}_option_strings" in capsys.readouterr().out


@pytest.mark.parametrize("expression", ["-1d1", "-d1", "-(1d1)"])
def test_dice_may_start_with_a_minus(expression, capsys):
    assert main(["roll", expression, "--seed", "-5", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["totals"] == [-1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ply"], "Did you mean play?"),
        (["cave.toml"], "wildtable play cave.toml"),
        (["roll", "d6", "--times", "0"], "--times: '0' is not a whole number of 1"),
    ],
)
def test_a_bad_argument_exits_2(arguments, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert cause in capsys.readouterr().err


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*PROGRAM, "--completion", "bash"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, b"")


def test_rolling_dice_does_not_load_the_rules():
    script = "import sys; from wildtable.cli.main import main; main(['roll', 'd6']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "wildtable.cli.dice" in loaded
    assert not {"wildtable.core.game", "sqlite3", "fastapi"} & set(loaded)
