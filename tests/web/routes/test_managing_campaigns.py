"""The start page's list of campaigns, and what survives a restore."""

import shutil
import threading
from urllib.parse import unquote

import pytest

from wildtable.store import backups, transfer
from wildtable.table import Table


def listed(web_table, which="campaigns"):
    return [each["name"] for each in web_table.designer.read("/api/campaigns")[which]]


def test_a_campaign_whose_file_is_gone_is_offered_from_its_backup(web_table):
    designer, path = web_table.designer, web_table.table.campaign.path
    designer.do("damage Pip 4")
    web_table.server.close()
    path.unlink()
    with pytest.raises(Exception, match="is gone"):
        web_table.server.resume()
    choices = designer.read("/api/campaigns")
    assert choices["trouble"]["error"] == "The file of The Yard is gone."
    assert [(each["id"], bool(each["backup"])) for each in choices["campaigns"]] == [("The Yard", True)]
    designer.tell("/api/campaigns/restore", id="The Yard")
    assert designer.creature("Pip")["hp"] == 16


def test_a_campaign_whose_file_was_replaced_can_be_opened_again(web_table, tmp_path):
    designer, path = web_table.designer, web_table.table.campaign.path
    shutil.copyfile(path, tmp_path / "older")
    designer.do("damage Pip 4")
    (tmp_path / "older").replace(path)
    assert "Open it again" in designer.refused("damage Pip 1")
    designer.tell("/api/campaigns/open", id="The Yard")
    designer.do("damage Pip 2")
    web_table.restart()
    assert designer.creature("Pip")["hp"] == 18


@pytest.mark.parametrize("way", ["in play", "closed", "gone", "damaged", "gone with the copy of its keys"])
def test_a_withdrawn_key_stays_withdrawn_after_a_restore(web_table, way):
    designer, path = web_table.designer, web_table.table.campaign.path
    ann, bo = web_table.player("Ann", "Pip"), web_table.player("Bo")
    designer.tell("/api/prep/backups/make")
    designer.tell("/api/seats/remove", seat=bo.id)
    (old,) = backups.list_backups(path)
    if way == "in play":
        designer.tell("/api/campaigns/restore", id="The Yard")
    else:
        web_table.server.close()
        if way == "damaged":
            path.write_bytes(b"torn" * 500)
        elif way != "closed":
            path.unlink()
        if "keys" in way:
            (old.path.parent / "keys.json").unlink()
        transfer.restore_backup(path, old)
        web_table.server.resume()
    assert [seat.get("/api/view").status_code for seat in (ann, bo)] == [401 if "keys" in way else 200, 401]


def test_a_campaign_is_renamed_in_play_with_its_backups_and_seats(web_table):
    designer, ann = web_table.designer, web_table.player("Ann", "Pip")
    designer.tell("/api/prep/backups/make")
    assert designer.tell("/api/campaigns/rename", id="The Yard", name=" Marsh  Saga")["id"] == "Marsh Saga"
    ann.do("Pip move A1")
    assert len(web_table.table.backups()) == 1
    web_table.restart()
    assert (listed(web_table), ann.creature("Pip")["at"]) == (["Marsh Saga"], "A1")
    web_table.begin()
    for name, why in [("marsh saga", "already"), ("???", "a letter or a digit"), ("x" * 61, "at most 60")]:
        assert why in designer.refused(path="/api/campaigns/rename", id="The Yard", name=name)


def test_a_deleted_campaign_can_be_brought_back(web_table):
    designer = web_table.designer
    designer.do("damage Pip 4")
    designer.tell("/api/campaigns/delete", id="The Yard")
    assert (listed(web_table), listed(web_table, "deleted"), web_table.server.room) == ([], ["The Yard"], None)
    web_table.begin()
    assert designer.tell("/api/campaigns/undelete", id="The Yard")["id"] == "The Yard 2"
    designer.tell("/api/campaigns/open", id="The Yard 2")
    assert (designer.creature("Pip")["hp"], len(web_table.table.backups()), listed(web_table, "deleted")) == (16, 1, [])


def test_a_name_of_61_characters_is_refused(web_table):
    assert "at most 60" in web_table.designer.refused(path="/api/campaigns/new", game="animalia", name="x" * 61)
    for _ in range(2):
        web_table.designer.tell("/api/campaigns/new", game="animalia", name="x" * 60)
    assert set(listed(web_table)) == {"The Yard", "x" * 60, "x" * 58 + " 2"}


def test_export_and_import_keep_the_name(web_table):
    designer = web_table.designer
    designer.tell("/api/campaigns/rename", id="The Yard", name="Zoë's Marsh Saga")
    export = designer.get("/api/prep/campaign/export")
    file = unquote(export.headers["content-disposition"].partition("''")[2])
    for name in (file, file.replace(".", " (1)."), ""):
        designer.tell("/api/campaigns/delete", id="Zoë's Marsh Saga")
        reply = designer.post("/api/prep/campaign/import", params={"name": name}, content=export.content)
        assert reply.json()["id"] == "Zoë's Marsh Saga"


def test_the_start_page_gives_no_adventure_away(web_table):
    games = web_table.designer.read("/api/campaigns")["games"]
    for blurb in [scene["about"] for game in games for scene in game["scenes"]]:
        assert 0 < len(blurb) < 250
        assert not [word for word in ("DT ", "weak to", "clapper", "Hexer") if word in blurb]


def test_what_a_killed_server_left_is_removed(web_table):
    folder = web_table.server.folder
    for name in (".upload-a1", ".export-b2"):
        (folder / name).mkdir()
        (folder / name / "received").touch()
    (folder / "campaigns" / ".The Yard.wildtable.restoring").touch()
    with web_table.server.sole_use():
        assert not list(folder.rglob(".*"))


@pytest.mark.parametrize("action", ["restore", "open"])
def test_play_goes_on_while_a_campaign_is_restored_or_opened(web_table, monkeypatch, action):
    first, opened = web_table.server.room.name, Table.open
    designer = web_table.begin().designer
    designer.tell("/api/prep/backups/make")
    answered = []

    def open_slowly(path):
        meanwhile = threading.Thread(target=lambda: answered.append(designer.creature("Pip")["hp"]))
        meanwhile.start()
        meanwhile.join(5)
        assert answered == [20]
        return opened(path)

    monkeypatch.setattr(Table, "open", open_slowly)
    designer.tell(f"/api/campaigns/{action}", id=first if action == "open" else web_table.server.room.name)
    assert answered == [20]
