import sys

import pytest

from wildtable import Table
from wildtable.cli.main import main

SCENE = """
system = "animalia"
creature = [
  { name = "Pip", side = "allies", at = "A1", player = true, weapons = ["Rapier"], about = "<script>x</script>" },
  { name = "Zoë", side = "allies", at = "A2", player = true },
  { name = "Rat", side = "foes", at = "C3" },
]
"""


@pytest.fixture(autouse=True)
def scene(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "s.toml").write_text(SCENE, encoding="utf-8")


def test_the_party_gets_a_page_each_and_text_stays_text(capsys):
    assert main(["sheet", "s.toml"]) == 0
    page = capsys.readouterr().out
    assert "<h1>Pip</h1>" in page and "<h1>Zoë</h1>" in page and "<h1>Rat</h1>" not in page
    assert "<script" not in page and "<link" not in page


def test_a_campaign_gives_the_creature_as_it_is_now(tmp_path):
    with Table.load("s.toml", save="c.wildtable") as table:
        table.do("damage Rat 3")
    assert main(["sheet", "c.wildtable", "rat", "--out", "rat.html"]) == 0
    assert "17 / 20" in (tmp_path / "rat.html").read_text(encoding="utf-8")


def test_a_character_file_gives_the_same_sheet_as_its_scene(capsys):
    assert main(["sheet", "s.toml", "Pip", "--out", "pip.toml"]) == 0
    main(["sheet", "s.toml", "Pip"])
    from_scene = capsys.readouterr().out
    main(["sheet", "pip.toml"])
    assert capsys.readouterr().out == from_scene != ""


def test_a_terminal_gets_text(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    main(["sheet", "s.toml", "Pip"])
    assert "HP 20/20   Arm 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Pipp"], "s.toml: Nobody here is called “Pipp”. Did you mean Pip?"),
        (["--out", "a.toml"], "Name Pip or Zoë."),
        (["Pip", "--out", "s.toml"], "s.toml: "),
        (["--out", "a.pdf"], "should end in .html"),
    ],
)
def test_refusals_write_nothing(tmp_path, capsys, arguments, cause):
    assert main(["sheet", "s.toml", *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [SCENE]
