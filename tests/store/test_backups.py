import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from wildtable import Refusal, Table
from wildtable.store import backups, transfer
from wildtable.store.campaign import Campaign
from wildtable.store.campaign_errors import Damaged
from wildtable.store.database import pack
from wildtable.store.pictures import store_picture, stored_picture
from wildtable.store.records import decompress
from wildtable.store.scene import build_scene


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.wildtable"


@pytest.fixture
def table(path):
    with Table.begin(build_scene({"system": "animalia"}), "Field", save=path) as table:
        yield table


def set_background(table, data, scene=None):
    name = store_picture(table.campaign, data)
    picture = {"file": name, "left": 0, "top": 0, "width": 20, "height": 20}
    table.revise("Set the background", {"picture": picture}, scene=scene)
    return name


def size_of(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def test_two_hundred_pictured_scenes_and_their_backups_are_about_the_size_of_the_pictures(table, path):
    random, field, each = Random(1), build_scene({"system": "animalia"}), 50_000
    with table.campaign.database.one_commit():
        names = [set_background(table, random.randbytes(each), table.scenes.add(field)) for _ in range(200)]
    for _ in range(backups.NEWEST_KEPT):
        table.campaign.back_up()
    table.restore(table.backups()[0])
    assert len(table.backups()) == backups.NEWEST_KEPT + 1
    assert path.stat().st_size <= 1.5 * 200 * each
    assert size_of(backups.folder_of(path)) <= 1.5 * 200 * each
    table.close()
    path.unlink()
    transfer.restore_backup(path, backups.list_backups(path)[-1])
    shutil.rmtree(backups.folder_of(path))
    with Campaign.open(path) as restored:
        assert {len(stored_picture(restored, name)) for name in names} == {each}


def test_a_picture_is_dropped_only_when_no_entry_deleted_scene_or_backup_names_it(table, path):
    def stored():
        return {data for data, name in names.items() if stored_picture(table.campaign, name) == data}

    def shared():
        return {file.read_bytes() for file in (backups.folder_of(path) / "pictures").iterdir()}

    crypt = table.scenes.add(build_scene({"system": "animalia"}))
    names = {b"crypt": set_background(table, b"crypt", crypt)}
    table.scenes.delete(crypt)
    names |= {data: set_background(table, data) for data in (b"replaced", b"undone")}
    names[b"in a form"] = store_picture(table.campaign, b"in a form")
    table.undo()
    table.campaign.back_up()
    assert stored() == set(names)
    table.note("There is nothing to redo now.")
    assert (stored(), shared()) == (set(names) - {b"undone"}, set(names) - {b"in a form"})
    for _ in range(backups.NEWEST_KEPT):
        table.campaign.back_up()
    table.close()
    with Table.open(path) as table:
        assert stored() == shared() == {b"crypt", b"replaced"}


def test_a_picture_that_is_stored_just_after_its_entry_is_kept(table, path):
    with Table.begin(build_scene({"system": "animalia"}), "Elsewhere") as elsewhere:
        name = set_background(elsewhere, b"late")
        table.scenes.add(elsewhere.game)
    store_picture(table.campaign, b"late")
    table.close()
    with Campaign.open(path) as campaign:
        assert stored_picture(campaign, name) == b"late"


def test_format_1_keeps_the_pictures_that_it_names_and_loses_the_rest(path):
    shutil.copyfile(Path(__file__).with_name("campaigns") / "format-1.wildtable", path)
    named, unnamed = (hashlib.sha256(data).hexdigest() for data in (b"named", b"unnamed"))
    with closing(sqlite3.connect(path)) as old, old:
        old.executemany("INSERT INTO pictures VALUES (?, 'image/webp', x'00')", [(named,), (unnamed,)])
        state = json.loads(decompress(old.execute("SELECT data FROM states WHERE number = 0").fetchone()[0]))
        state["creatures"][0]["fields"]["picture"] = f"{named}.webp"
        old.execute("UPDATE states SET data = ? WHERE number = 0", (pack(state),))
    with Table.open(path) as table:
        table.note("Play goes on.")
        pictures = table.campaign.pictures
        assert [each in pictures for each in (named, unnamed, table.campaign.settings["picture"])] == [
            True,
            False,
            True,
        ]


def test_a_backup_copied_by_hand_has_its_pictures_or_is_refused(table, path, tmp_path):
    name = set_background(table, b"field")
    table.close()
    shutil.copyfile(backups.list_backups(path)[0].path, path)
    with Campaign.open(path) as campaign:
        assert stored_picture(campaign, name) == b"field"
    with pytest.raises(Refusal, match="is a backup, whose pictures are kept beside it"):
        transfer.import_campaign(Path(shutil.copyfile(path, tmp_path / "alone")), tmp_path / "imported")


def test_the_newest_backups_are_kept_though_older_ones_are_dated_in_the_future(table, path):
    for day in range(1, 21):
        shutil.copyfile(path, backups.next_path(path).with_name(f"209901{day:02}T120000.000000Z.wildtable"))
    for text in ("first", "second"):
        table.note(text)
        table.campaign.back_up()
    assert [transfer.last_entry(backup).text for backup in table.backups()[:2]] == ["second", "first"]


def test_a_backup_that_fails_is_reported_until_one_succeeds(table, path):
    backups.folder_of(path).touch()
    with pytest.raises(Refusal):
        table.campaign.back_up()
    assert table.campaign.backup_failure == "The last backup failed. A file of that name is there already."
    backups.folder_of(path).unlink()
    table.campaign.back_up()
    assert not table.campaign.backup_failure


@pytest.mark.parametrize(
    "change",
    [
        "CREATE TRIGGER sqlitex AFTER INSERT ON secrets BEGIN INSERT INTO settings VALUES (new.key, new.data); END",
        "CREATE VIEW sqlite2 AS SELECT * FROM secrets",
        "ALTER TABLE head ADD COLUMN seed",
        "DROP TABLE secrets; CREATE TABLE secrets (key TEXT PRIMARY KEY, data BLOB NOT NULL REFERENCES settings)",
    ],
)
def test_an_import_whose_schema_is_not_exactly_ours_is_refused(table, tmp_path, change):
    table.export(tmp_path / "export")
    with closing(sqlite3.connect(tmp_path / "export")) as file:
        file.executescript(change)
    with pytest.raises(Damaged):
        transfer.import_campaign(tmp_path / "export", tmp_path / "imported")
    assert not (tmp_path / "imported").exists()
