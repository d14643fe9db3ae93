import shutil
import sqlite3
import zlib
from contextlib import closing
from types import SimpleNamespace

import pytest

from wildtable.store import campaign, campaign_format


def test_no_hours_are_lost_on_exit(served, prep_for):
    prep = prep_for(served.begin().api)
    prep.tell("scenes/add", name="Road")
    prep.tell("content/save", kind="armor", entry={"name": "Felt", "level": 2})
    served.api.do("set Pip armor Felt", "damage Pip 7")
    before = prep.read("scenes"), prep.read("homebrew"), served.api.view()["creatures"]
    served.kill()
    served.start()
    assert (prep.read("scenes"), prep.read("homebrew"), served.api.view()["creatures"]) == before


def test_play_makes_backups_and_they_do_not_all_keep_a_mistaken_deletion(make_web_table, prep_for, monkeypatch):
    monkeypatch.setattr(campaign, "SECONDS_BETWEEN_BACKUPS", 0)
    web_table = make_web_table().begin()
    prep, ann = prep_for(web_table.designer), web_table.player("Ann", "Pip")

    def a_while_later():
        web_table.restart()  # waits for the backup that is under way
        return prep.read("campaign")["backups"]

    lair = prep.tell("scenes/add", name="Lair")["scene"]
    a_while_later()
    prep.tell("scenes/delete", scene=lair)
    web_table.designer.do("damage Pip 3")
    before_the_mistake = next(each for each in a_while_later() if each["last"]["text"] == "Add the scene Lair")
    prep.tell("backups/restore", backup=before_the_mistake["id"])
    assert (prep.scenes(), ann.creature("Pip")["hp"]) == (["The Yard", "Lair"], 20)
    (replaced,) = [each for each in prep.read("campaign")["backups"] if each["kept_as"] == "before restoring"]
    prep.tell("backups/restore", backup=replaced["id"])
    assert (prep.scenes(), ann.creature("Pip")["hp"]) == (["The Yard"], 17)


def test_a_backup_is_made_in_play_without_being_asked_for(web_table, prep, monkeypatch):
    web_table.designer.do("damage Pip 1")
    assert prep.read("campaign")["backups"] == []
    later = campaign.time.time() + campaign.SECONDS_BETWEEN_BACKUPS
    monkeypatch.setattr(campaign.time, "time", lambda: later)
    web_table.designer.do("damage Pip 2")
    web_table.table.campaign._backup.join()
    assert [each["last"]["text"] for each in prep.read("campaign")["backups"]] == ["damage Pip 2"]


def test_a_damaged_backup_is_listed_as_such_and_changes_nothing(web_table, prep):
    prep.tell("backups/make")
    web_table.table.backups()[0].path.write_bytes(b"rubble" * 100)
    (backup,) = prep.read("campaign")["backups"]
    assert backup["last"] is None
    assert "damaged" in prep.refused("backups/restore", backup=backup["id"])
    assert "no longer there" in prep.refused("backups/restore", backup="../The Yard.wildtable")
    web_table.designer.do("damage Pip 1")


def test_a_campaign_moves_to_another_table_whole_but_for_its_keys_and_seed(make_web_table, prep_for, tmp_path):
    home, away = make_web_table().begin(seed=918273645546372819), make_web_table()
    ann, prep = home.player("Ann", "Pip"), prep_for(home.designer)
    ann.do("Pip move A1")
    prep.tell("scenes/add", name="Road")
    prep.tell("content/save", kind="armor", entry={"name": "Felt", "level": 2})
    exported = prep.download("campaign/export").content

    (tmp_path / "export").write_bytes(exported)
    with closing(sqlite3.connect(tmp_path / "export")) as file:
        records = b"".join(zlib.decompress(data) for (data,) in file.execute(campaign_format.EVERY_RECORD))
    secrets = ["918273645546372819", home.server.memory.key, *ann.cookies.values()]
    assert not [secret for secret in secrets if secret.encode() in exported + records]

    there = prep_for(away.designer)
    assert there.upload("campaign/import", "../<Tale>.wildtable", exported)["id"] == "Tale"
    assert there.upload("campaign/import", "Tale.wildtable", exported)["id"] == "Tale 2"
    away.designer.tell("/api/campaigns/open", id="Tale")
    assert (there.read("scenes"), there.read("homebrew")) == (prep.read("scenes"), prep.read("homebrew"))
    assert not [*home.server.folder.glob(".*"), *away.server.folder.glob(".*")]


@pytest.mark.parametrize("spoil", [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: b"system = 1"])
def test_what_is_not_a_whole_campaign_is_refused_by_its_own_name(web_table, prep, spoil):
    error = prep.upload("campaign/import", "old.wildtable", spoil(prep.download("campaign/export").content))["error"]
    assert error.startswith("old.wildtable is damaged")
    assert (len(web_table.server.campaigns()), list(web_table.server.folder.glob(".*"))) == (1, [])


def test_an_import_is_limited_only_by_the_room_on_the_disk(web_table, prep, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=18_000_000_000))
    assert prep.read("campaign")["limit"] == 9_000_000_000
    reply = web_table.designer.post("/api/prep/campaign/import", headers={"content-length": "9000000001"})
    assert (reply.status_code, reply.json()["error"]) == (413, "That is too large: the limit is 9000 MB.")
