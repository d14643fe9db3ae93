"""A campaign from every released format must open whole. `campaigns/make.py` says what each file holds."""

import ast
import re
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from starlette.testclient import TestClient
from store.campaigns import recording

from wildtable import Table
from wildtable.store import backups, campaign_format, migrations, records, transfer
from wildtable.store.campaign_errors import Damaged
from wildtable.web.app import create_app
from wildtable.web.rate_limit import RateLimit
from wildtable.web.server import Server

RELEASED = [1]
# These lines of a sheet are now worded otherwise: a jump, which is in feet and inches, and the return of prowess dice.
REWORDED = re.compile(r"[\d.]+ ft up, [\d.]+ ft across|A spent die .* more return without a roll\.")
CAMPAIGNS = Path(__file__).with_name("campaigns")

every_game = pytest.mark.parametrize("game", ["animalia", "composure", "prowess"])


def test_at_most_one_format_is_unreleased():
    assert list(range(1, len(RELEASED) + 1)) == RELEASED
    assert len(campaign_format.STEPS) - len(RELEASED) in (0, 1)


def test_migrations_import_nothing_that_may_change():
    for path in Path(migrations.__file__).parent.glob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        imported += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        ours = [name for name in imported if name.startswith("wildtable")]
        assert all(name.startswith((migrations.__name__, records.__name__)) for name in ours), path.name


# The small campaign


@pytest.fixture(params=RELEASED)
def table(request, tmp_path):
    shutil.copyfile(CAMPAIGNS / f"format-{request.param}.wildtable", tmp_path / "game")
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


# The larger campaigns, against what their own release showed of them


@pytest.fixture(params=RELEASED)
def folder(request):
    return CAMPAIGNS / f"format-{request.param}"


def copy(folder, name, to):
    return Path(shutil.copyfile(folder / f"{name}.wildtable", to / f"{name}.wildtable"))


def assert_shows(now, recorded, place="recording"):
    """Everything that was recorded is still shown. A later release may add keys."""
    if now == recorded:
        return
    if isinstance(now, dict) and isinstance(recorded, dict):
        for key, value in recorded.items():
            assert key in now, f"{place}: {key} is gone"
            if key == "forms":  # Forms are made from the verbs, and nothing in them is stored.
                assert {form["verb"] for form in now[key]} >= {form["verb"] for form in value}, place
            else:
                assert_shows(now[key], value, f"{place}, {key}")
    elif isinstance(now, list) and isinstance(recorded, list) and len(now) == len(recorded):
        for index, value in enumerate(recorded):
            assert_shows(now[index], value, f"{place}, {index}")
    elif not (isinstance(recorded, str) and REWORDED.fullmatch(recorded)):
        assert now == recorded, place


@contextmanager
def serving(data, folder, game, keys):
    with closing(Server(data)) as server:
        server.rate_limit = RateLimit(burst=1e9)
        server.open(copy(folder, game, data / "campaigns").stem)
        with TestClient(create_app(server), base_url="http://localhost") as client:
            yield recording.Seats(client, keys | {recording.DESIGNER: server.memory.key})


@every_game
def test_its_log_and_states_are_the_same_through_the_whole_history(folder, game, tmp_path):
    recorded = recording.load(folder / f"{game}.json.xz")
    assert_shows(recording.history(copy(folder, game, tmp_path)), recorded["history"])


@every_game
def test_each_key_opens_the_same_view_and_so_after_every_undo(folder, game, tmp_path):
    recorded = recording.load(folder / f"{game}.json.xz")
    with serving(tmp_path, folder, game, recorded["keys"]) as seats:
        assert_shows(recording.on_opening(seats), recorded["on opening"])
        assert_shows(recording.on_undoing(seats), recorded["on undoing"])


@every_game
def test_held_commands_offers_and_asked_checks_go_on_as_they_would_have(folder, game, tmp_path):
    recorded = recording.load(folder / f"{game}.json.xz")
    with serving(tmp_path, folder, game, recorded["keys"]) as seats:
        assert_shows(recording.on_playing(seats, recorded["steps"]), recorded["on playing"])


def test_its_export_is_imported_with_no_backup_left_beside_it(folder, tmp_path):
    export, imported = copy(folder, "prowess-export", tmp_path), tmp_path / "imported"
    before = export.read_bytes()
    transfer.import_campaign(export, imported)
    Table.open(imported).close()
    assert (sorted(tmp_path.iterdir()), export.read_bytes()) == ([imported, export], before)
    assert_shows(recording.history(imported), recording.load(folder / "prowess.json.xz")["history"])


def test_its_backup_is_listed_and_restored(folder, tmp_path):
    path = copy(folder, "prowess", tmp_path)
    shutil.copyfile(folder / "prowess-backup.wildtable", backups.next_path(path))
    (backup,) = backups.list_backups(path)
    recorded = recording.load(folder / "prowess.json.xz")["history"]
    assert transfer.last_entry(backup).text == recorded["entries"][-1]["text"]
    with Table.open(path) as table:
        seats = table.campaign.secrets["seats"]
        assert table.do("finish").ok
        table.restore(backup)
        assert table.campaign.secrets["seats"] == seats
    assert_shows(recording.history(path), recorded)


# Migrating from format 1


@pytest.fixture
def old(tmp_path):
    return copy(CAMPAIGNS / "format-1", "prowess", tmp_path)


def replace_state(path, number, data):
    with closing(sqlite3.connect(path)) as connection, connection:
        assert connection.execute("UPDATE states SET data = ? WHERE number = ?", (data, number)).rowcount


def test_the_file_is_backed_up_as_it_was_and_migrated_once(old):
    for _ in range(2):
        Table.open(old).close()
    (backup,) = backups.list_backups(old)
    with closing(sqlite3.connect(backup.path)) as connection:
        assert (backup.kept_as, campaign_format.version_of(connection)) == ("format-1", 1)


def test_a_record_of_the_wrong_shape_refuses_the_file_untouched(old):
    replace_state(old, 0, records.compress(b'{"creatures": 3}'))
    before = old.read_bytes()
    with pytest.raises(Damaged):
        Table.open(old)
    assert (old.read_bytes(), backups.list_backups(old)) == (before, [])


def test_a_garbled_record_in_the_past_does_not_stop_it_opening(old):
    replace_state(old, 0, b"garbled")
    with Table.open(old) as table:
        assert table.state["offers"] == ["Pip parry 1"]
        with pytest.raises(Damaged):
            table.game_at(0, 0)
