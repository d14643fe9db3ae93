import json

import pytest

from wildtable import Table
from wildtable.cli.main import main
from wildtable.store.scene import read_scene

SCENE = """
system = "prowess"
packs = ["pack.toml"]
house_rules = { dying_turns = 1 }
creature = [
  { name = "Ash", side = "heroes", at = "A1", hp = 20, brawn = 2, weapons = ["Plank"] },
  { name = "Imp", side = "imps", at = "B1", hp = 30, weapons = ["Plank"] },
]
"""
LOOSE = ["--wins", "60%", "--deaths", "40", "--fights", "100", "--seed", "2"]


@pytest.fixture
def balance(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "imp.toml").write_text(SCENE)
    (tmp_path / "pack.toml").write_text('weapon = [{ name = "Plank", damage = "1d8" }]')

    def run(*arguments, file="imp.toml", jobs=1):
        code, printed = main(["balance", file, "--jobs", str(jobs), *arguments]), capsys.readouterr()
        return code, printed.out + printed.err

    return run


def test_it_writes_the_scene_that_it_found_and_overwrites_nothing(balance):
    code, printed = balance(*LOOSE, "--json", "--out", "new.toml")
    answer, written = json.loads(printed)["answer"], read_scene("new.toml")
    assert code == 0 and answer["wins"]["low"] >= 0.6 and answer["any_death"]["high"] <= 0.4
    assert written["Imp"].hp == round(30 * answer["hp_percent"] / 100) < 30
    assert written.setup.house["dying_turns"] == 1 and "the party wins" in written.setup.data["rating"]
    assert balance(*LOOSE, "--out", "new.toml") == (
        2,
        "new.toml is there already, and was left as it is. Choose another name.\n",
    )


def test_more_processes_give_the_same_answer(balance):
    alone = balance(*LOOSE)
    assert "set Imp max_hp" in alone[1]
    assert balance(*LOOSE, jobs=2) == alone


def test_it_says_that_none_does_and_writes_nothing(balance, tmp_path):
    code, printed = balance("--by", "number", "--fights", "60", "--seed", "1", "--out", "new.toml")
    assert code == 1 and "No number of these foes meets the target." in printed
    assert not (tmp_path / "new.toml").exists()


def test_a_campaign_is_balanced_as_it_stands(balance):
    with Table.load("imp.toml", save="game.wildtable") as table:
        assert table.do("start").ok and table.do("set Imp hp 1").ok
    assert json.loads(balance(*LOOSE, "--json", file="game.wildtable")[1])["before"]["wins"]["rate"] > 0.9
    assert balance("--out", "new.toml", file="game.wildtable")[0] == 2


@pytest.mark.parametrize(("text", "words"), [("0.85", "write 85% or 0.85%"), ("120", "from 0 to 100"), ("nan", "nan")])
def test_a_doubtful_percentage_is_refused(balance, capsys, text, words):
    with pytest.raises(SystemExit):
        balance("--wins", text)
    assert words in capsys.readouterr().err
