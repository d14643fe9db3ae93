"""Another program, such as a sync tool, moves, replaces or overwrites a campaign while it is open."""

import os
import shutil

import pytest

from wildtable import Table
from wildtable.store.campaign_errors import InUse
from wildtable.store.scene import build_scene

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows doesn't let an open file be replaced")


@pytest.fixture
def table(tmp_path):
    scene = build_scene({"system": "animalia", "creature": [{"name": "Pip", "side": "allies", "at": "B2"}]})
    with Table.begin(scene, "Yard", save=tmp_path / "game") as table:
        table.do("damage Pip 1")
        yield table


def copy_of(table):
    return shutil.copyfile(table.campaign.path, table.campaign.path.with_name("copy"))


def hp_after_restart(table):
    table.close()
    with Table.open(table.campaign.path) as again:
        return again.game["Pip"].hp


@pytest.mark.parametrize("put", [os.replace, shutil.copyfile])
def test_play_is_saved_in_a_true_copy_that_takes_the_files_place(table, put):
    put(copy_of(table), table.campaign.path)
    assert table.do("damage Pip 2").ok
    with pytest.raises(InUse):
        Table.open(table.campaign.path)
    assert hp_after_restart(table) == 17


def test_a_deleted_file_can_be_put_back_as_a_copy(table):
    copy = copy_of(table)
    table.campaign.path.unlink()
    assert "Put it back to go on" in table.do("damage Pip 5").error
    assert not table.campaign.path.exists()
    shutil.copyfile(copy, table.campaign.path)
    assert table.do("damage Pip 2").ok
    assert hp_after_restart(table) == 17


def test_an_older_copy_is_refused_and_what_was_played_is_rescued(table):
    older = copy_of(table)
    table.do("damage Pip 2")
    older.replace(table.campaign.path)
    for command in ("damage Pip 5", "undo"):
        assert "replaced by a different file" in table.do(command).error
    (rescued,) = table.backups()
    assert rescued.kept_as == "rescued"
    table.restore(rescued)
    assert table.do("damage Pip 3").ok
    assert hp_after_restart(table) == 14


def test_a_file_that_is_overwritten_is_neither_written_to_nor_backed_up(table):
    older = copy_of(table)
    table.do("damage Pip 2")
    shutil.copyfile(older, table.campaign.path)
    assert "replaced by a different file" in table.do("damage Pip 5").error
    assert (hp_after_restart(table), table.backups()) == (19, [])
    assert table.campaign.path.read_bytes() == older.read_bytes()
