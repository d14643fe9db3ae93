import sqlite3
import threading
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wildtable.core.log import log_line
from wildtable.refusal import Refusal
from wildtable.store import backups, campaign_format, transfer
from wildtable.store import campaign as campaign_module
from wildtable.store.campaign import Campaign, SceneIndex, StoredScene
from wildtable.store.campaign_errors import Damaged, InUse, TooNew
from wildtable.store.database import is_campaign
from wildtable.store.thrown_die import ThrownDie

CAVE = {"map": "cave"}


def begin(path):
    return Campaign.create(path, "Cave", StoredScene(CAVE, {"hp": 20}), seed=987654321987)


def hurt(campaign, hp, setup=CAVE, scene=0):
    campaign.append(campaign.new_entry("command", f"set hp {hp}", "designer", scene), StoredScene(setup, {"hp": hp}))


def present(campaign, scene=0):
    return campaign.stored_scene(scene, campaign.cursor)


def count(campaign, table):
    return campaign.database.one(f"SELECT count(*) FROM {table}")[0]


@pytest.fixture
def path(tmp_path):
    """A closed campaign with three commands and one backup."""
    path = tmp_path / "Zoë's game #1?.wildtable"
    with begin(path) as campaign:
        for hp in (19, 18, 17):
            hurt(campaign, hp)
    return path


def test_an_entry_comes_back_whole(path):
    with Campaign.open(path) as campaign:
        entry = campaign.new_entry("command", "Zoë attack <Rat>", "seat 2", 0)
        entry.log, entry.dice = [log_line("note", "a hit")], [ThrownDie(1, "hit", 2, 20, 14)]
        entry.extra = {"seen": 2**70}
        campaign.append(entry, StoredScene(CAVE, {"hp": 3}))
    with Campaign.open(path) as campaign:
        assert campaign.entries()[-1] == entry
        assert present(campaign) == (CAVE, {"hp": 3})


def test_undo_and_redo_survive_a_restart(path):
    with Campaign.open(path) as campaign:
        campaign.move_to(1)
    with Campaign.open(path) as campaign:
        assert (campaign.cursor, campaign.end, present(campaign).state) == (1, 3, {"hp": 19})
        campaign.move_to(3)
        assert present(campaign).state == {"hp": 17}


def test_the_history_is_paged_backwards_from_the_cursor(path):
    with Campaign.open(path) as campaign:
        campaign.move_to(2)
        assert [entry.number for entry in campaign.entries(limit=2)] == [1, 2]
        assert [entry.number for entry in campaign.entries(before=1)] == [0]
        assert [entry.number for entry in campaign.entries(before=99)] == [0, 1, 2]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(["do", "do", "undo", "redo"]), st.integers(0, 2)), max_size=30))
def test_the_history_behaves_like_a_list_with_each_setup_stored_once(steps):
    setups = [CAVE, {"map": "road"}, {"map": "inn"}]
    model, cursor = [(CAVE, {"hp": 20})], 0
    with begin(None) as campaign:
        for hp, (step, which) in enumerate(steps):
            if step == "do":
                hurt(campaign, hp, setups[which])
                cursor += 1
                model[cursor:] = [(setups[which], {"hp": hp})]
            else:
                cursor = max(cursor - 1, 0) if step == "undo" else min(cursor + 1, len(model) - 1)
                campaign.move_to(cursor)
            if which:
                assert present(campaign) == model[cursor]
        assert [campaign.stored_scene(0, at) for at in range(campaign.end + 1)] == model
        assert count(campaign, "setups") == len({setup["map"] for setup, _ in model})
        assert campaign.entries_made == 1 + sum(step == "do" for step, _ in steps)


def test_scenes_keep_their_own_states(path):
    with Campaign.open(path) as campaign:
        scene_index = SceneIndex({0: "Cave", 4: "Inn"}, open=0)
        campaign.append(
            campaign.new_entry("scene", "add", "designer", 4), StoredScene({"map": "inn"}, {"hp": 5}), scene_index
        )
        hurt(campaign, 1)
        assert present(campaign, 4) == ({"map": "inn"}, {"hp": 5})
        assert present(campaign, 0) == (CAVE, {"hp": 1})
        assert (campaign.scene_index(5), campaign.scene_index(3)) == (scene_index, SceneIndex({0: "Cave"}, 0))


def test_a_long_history_makes_no_more_work_for_sqlite():
    def steps_after(commands):
        with begin(None) as campaign:
            for hp in range(commands):
                hurt(campaign, hp)
            steps = []
            campaign.database.connection.set_progress_handler(lambda: steps.append(1), 1)
            campaign.move_to(campaign.cursor - 1)
            hurt(campaign, 0)
            campaign.scene_index(campaign.cursor), present(campaign), campaign.entries()
            return len(steps)

    assert 0 < steps_after(5000) <= steps_after(200)


def test_settings_and_pictures_are_kept_outside_the_history(path):
    with Campaign.open(path) as campaign:
        campaign.settings.update(notes="the butler", paused=True)
        del campaign.settings["paused"]
        digest = campaign.pictures.add(b"picture", "image/png")
        assert campaign.pictures.add(b"picture", "image/png") == digest
        campaign.move_to(0)
    with Campaign.open(path) as campaign:
        assert dict(campaign.settings) == {"notes": "the butler"}
        assert campaign.pictures.get(digest) == ("image/png", b"picture")
        assert campaign.pictures.get("0" * 64) is None


def test_a_second_table_is_refused_until_the_first_closes(path):
    with Campaign.open(path), pytest.raises(InUse, match="open at another table"):
        Campaign.open(path)
    Campaign.open(path).close()


def test_opening_writes_nothing(path):
    before = path.read_bytes(), backups.list_backups(path)
    Campaign.open(path).close()
    assert (path.read_bytes(), backups.list_backups(path)) == before


def test_an_existing_file_is_never_replaced_by_a_new_campaign(path):
    before = path.read_bytes()
    with pytest.raises(Refusal, match="there already"):
        begin(path)
    assert path.read_bytes() == before


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(Refusal, match=r"gone\.db could not be opened: there is no such file"):
        Campaign.open(tmp_path / "gone.db")
    with pytest.raises(Refusal, match=r"game\.db could not be opened: there is no such file"):
        begin(tmp_path / "nowhere" / "game.db")


def test_a_campaign_is_known_by_its_content(path, tmp_path):
    (tmp_path / "copy.toml").write_bytes(path.read_bytes())
    (tmp_path / "scene.db").write_text('system = "animalia"')
    assert [is_campaign(tmp_path / name) for name in ("copy.toml", "scene.db", "missing")] == [True, False, False]


def alter(path, statement):
    connection = sqlite3.connect(path, isolation_level=None)
    connection.execute(statement)
    connection.close()


def test_a_newer_format_is_refused_untouched(path):
    alter(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(TooNew, match="newer Wildtable"):
        Campaign.open(path)
    assert path.read_bytes() == before


def test_an_older_format_is_backed_up_and_then_migrated(path, monkeypatch):
    steps = [*campaign_format.STEPS, lambda connection: connection.execute("CREATE TABLE music (name)")]
    monkeypatch.setattr(campaign_format, "STEPS", steps)
    with Campaign.open(path) as campaign:
        assert (count(campaign, "music"), present(campaign).state) == (0, {"hp": 17})
    assert backups.list_backups(path)[0].kept_as == f"format-{len(steps) - 1}"
    Campaign.open(path).close()


def test_a_migration_that_fails_leaves_the_file_as_it_was(path, monkeypatch):
    def step(connection):
        connection.execute("CREATE TABLE music (name)")
        if connection.execute("SELECT done FROM head").fetchone()[0]:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(campaign_format, "STEPS", [*campaign_format.STEPS, step])
    before = path.read_bytes()
    with pytest.raises(Refusal, match="the disk is full"):
        Campaign.open(path)
    assert path.read_bytes() == before


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:9000]),
    "header lost": lambda path: path.write_bytes(bytes(100) + path.read_bytes()[100:]),
    "pages lost": lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\xff")),
    "record garbled": lambda path: alter(path, "UPDATE entries SET data = substr(data, 1, 20)"),
    "cursor lost": lambda path: alter(path, "UPDATE head SET cursor = 'x'"),
    "stranger's trigger": lambda path: alter(path, "CREATE TRIGGER t AFTER UPDATE ON head BEGIN SELECT 1; END"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_kept_and_its_backup_offered(path, damage):
    DAMAGE[damage](path)
    damaged = path.read_bytes()
    with pytest.raises(Damaged, match=r"damaged.*wildtable backups .* --restore 1"):
        Campaign.open(path)
    with pytest.raises(Refusal, match="there already"):
        begin(path)
    assert path.read_bytes() == damaged

    kept = transfer.restore_backup(path, backups.list_backups(path)[0])
    assert kept.read_bytes() == damaged
    assert kept not in [backup.path for backup in backups.list_backups(path)]
    with Campaign.open(path) as campaign:
        assert present(campaign).state == {"hp": 17}


def test_a_deleted_campaign_comes_back_from_its_backup(path):
    path.unlink()
    with pytest.raises(Damaged, match=r"is gone.*--restore 1"):
        Campaign.open(path)
    assert transfer.restore_backup(path, backups.list_backups(path)[0]) is None
    with Campaign.open(path) as campaign:
        assert present(campaign).state == {"hp": 17}


def test_damage_found_late_stops_writes_and_backups(path):
    alter(path, "UPDATE states SET data = x'00' WHERE number = 1")
    before = path.read_bytes(), backups.list_backups(path)
    with Campaign.open(path) as campaign:
        with pytest.raises(Damaged):
            campaign.stored_scene(0, 1)
        with pytest.raises(Damaged):
            hurt(campaign, 1)
    assert (path.read_bytes(), backups.list_backups(path)) == before


@pytest.mark.parametrize(
    ("fault", "mend", "cause"),
    [
        ("max_page_count = 1", "max_page_count = 9999", "disk is full"),
        ("query_only = 1", "query_only = 0", "read-only"),
    ],
)
def test_a_write_that_fails_changes_nothing_and_play_can_go_on(path, fault, mend, cause):
    large = {"map": [str(7**power) for power in range(400)]}
    with Campaign.open(path) as campaign:
        campaign.move_to(2)
        campaign.database.rows(f"PRAGMA {fault}")
        with pytest.raises(Refusal, match=f"nothing was changed.*{cause}"):
            hurt(campaign, 1, large)
        assert (campaign.cursor, campaign.end, campaign.stored_scene(0, 3).state) == (2, 3, {"hp": 17})
        campaign.database.rows(f"PRAGMA {mend}")
        hurt(campaign, 1, large)
    with Campaign.open(path) as campaign:
        assert present(campaign) == (large, {"hp": 1})


def test_commands_go_on_while_a_backup_is_made(path, monkeypatch):
    monkeypatch.setattr(campaign_module, "SECONDS_BETWEEN_BACKUPS", 0)
    with Campaign.open(path) as campaign:
        campaign.pictures.add(bytes(3_000_000), "image/png")
        for hp in range(100):
            hurt(campaign, hp)
    assert "backup" not in [thread.name for thread in threading.enumerate()]
    saved = backups.list_backups(path)
    assert len(saved) > 1
    for backup in saved[:-1]:
        with Campaign.open(backup.path) as copy:
            assert present(copy).state == {"hp": copy.cursor - 4}


def test_a_busy_evening_does_not_push_out_earlier_days(path):
    folder = backups.folder_of(path)
    backups.list_backups(path)[0].path.unlink()
    days = [f"202001{day:02}T120000.000000Z.wildtable" for day in range(1, 21)]
    evening = [f"20200121T1200{second:02}.000000Z.wildtable" for second in range(30)]
    others = ["20190101T120000.000000Z-format-1.wildtable", "my own copy.wildtable"]
    for name in days + evening + others:
        (folder / name).touch()
    backups.rotate(path)
    assert {file.name for file in folder.iterdir()} == {*days[-7:], *evening[-8:], *others}


def test_restoring_can_itself_be_taken_back(path):
    with Campaign.open(path) as campaign:
        hurt(campaign, 1)
        with pytest.raises(InUse):
            transfer.restore_backup(path, backups.list_backups(path)[0])
    for choice, hp in ((-1, 17), (0, 1)):
        transfer.restore_backup(path, backups.list_backups(path)[choice])
        with Campaign.open(path) as campaign:
            assert present(campaign).state == {"hp": hp}


def test_an_export_has_everything_but_the_secrets(path, tmp_path, monkeypatch):
    monkeypatch.setattr("zlib.compress", lambda data, _, compress=zlib.compress: compress(data, 0))  # readable
    export, imported = tmp_path / "export", tmp_path / "imported"
    with Campaign.open(path) as campaign:
        campaign.secrets.update(seed="the-seed", old="a-removed-key" * 999, key="a-seat-key")
        del campaign.secrets["old"]
        campaign.settings["notes"] = "the butler"
        digest = campaign.pictures.add(b"picture", "image/png")
        history = campaign.entries()
        transfer.export_campaign(campaign, export)
        with pytest.raises(Refusal, match="there already"):
            transfer.export_campaign(campaign, path)
    assert b"a-seat-key" in path.read_bytes()
    assert not [secret for secret in (b"the-seed", b"a-removed-key", b"a-seat-key") if secret in export.read_bytes()]
    transfer.import_campaign(export, imported)
    with Campaign.open(imported) as campaign:
        assert (campaign.entries(), dict(campaign.settings)) == (history, {"notes": "the butler"})
        assert campaign.pictures.get(digest).data == b"picture"


def test_an_import_drops_keys_and_refuses_damage(path, tmp_path):
    transfer.import_campaign(path, tmp_path / "sound")
    with Campaign.open(tmp_path / "sound") as campaign:
        assert not campaign.secrets
    alter(path, "UPDATE states SET data = x'00' WHERE number = 1")
    with pytest.raises(Damaged):
        transfer.import_campaign(path, tmp_path / "broken")
    assert not list(tmp_path.glob("*broken*"))
