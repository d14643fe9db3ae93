"""A campaign from every released format must open whole. `campaigns/make.py` says what each file holds."""

import shutil
from pathlib import Path

import pytest

from wildtable import Table


@pytest.fixture(params=[1])
def table(request, tmp_path):
    shutil.copyfile(Path(__file__).with_name("campaigns") / f"format-{request.param}.wildtable", tmp_path / "game")
    with Table.open(tmp_path / "game") as table:
        yield table


def test_its_scenes_and_attachments_are_there(table):
    campaign, cellar = table.campaign, table.scenes.game(0)
    assert (table.scenes.names, table.scenes.current) == ({0: "Cellar", 1: "Road"}, 1)
    assert (cellar["Rat"].hp, cellar.open_doors, cellar.setup.round_seconds) == (11, (0,), 10)
    assert (campaign.settings["notes"], campaign.secrets["seat"]) == ("The owl is a friend.", "not a real key")
    assert campaign.pictures.get(campaign.settings["picture"]).data == b"not a real picture"
    pip = table.state["creatures"]["Pip"]
    assert (pip["hp"], pip["wielding"], "filled" in pip["conditions"]) == (15, ["Thorn"], True)


def test_its_whole_history_can_be_undone_and_redone(table):
    present, steps = table.state, len(table.history()) - 1
    assert steps == 12
    assert all(table.do("undo").ok for _ in range(steps))
    assert (table.scenes.names, table.game["Pip"].hp) == ({0: "Cellar"}, 20)
    assert [table.do("redo") for _ in range(steps)][-1].state == present
    assert table.do("redo").check["total"] == 20


def test_play_goes_on_from_an_open_offer(table):
    assert table.state["offers"] == ["Pip reroll"]
    assert table.do("Pip reroll rolls 5").check["total"] == 7


def test_its_homebrew_can_be_taken_off(table):
    def has():
        content = table.scenes.game(0).setup.content
        return "felt" in content["armor"], "rat cutpurse" in content["foe"]

    assert has() == (True, False)
    table.homebrew.remove_pack("felt.toml")
    assert has() == (False, True)
