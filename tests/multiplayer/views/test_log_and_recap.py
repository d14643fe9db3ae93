"""What the log and the recap say, and how little of a long history they read."""

import pytest
from rooms import as_json, refusal

from wildtable.multiplayer.room import Room
from wildtable.multiplayer.secrecy.log_history import page_before
from wildtable.multiplayer.views import recap as recaps
from wildtable.multiplayer.views.recap import recap
from wildtable.store.database import Database


def notes(page):
    return [line["parts"][0]["text"] for chapter in as_json(page)["chapters"] for line in chapter["lines"]]


def test_the_recap_has_everything_in_pages_and_nothing_that_was_undone(group, ann, monkeypatch):
    monkeypatch.setattr(recaps, "EVENTS_A_PAGE", 3)
    for number in range(11):
        group.designer.do(f"note {number}", "Pip check arm")
    group.designer.do("undo", "undo")
    campaign = group.table.campaign
    assert [notes(recap(campaign, page)) for page in (1, 2, 3)] == [list("012"), list("345"), list("6789")]
    assert (recap(campaign).page, recap(campaign).pages) == (3, 3)
    assert refusal(recap, campaign, 4) == "The story has no page 4. Its last page is 3."
    group.designer.do("Pip check arm")
    assert notes(recap(campaign)) == list("6789")


def test_commands_from_the_terminal_are_not_read_through(group, ann, monkeypatch):
    group.designer.do("note Before")
    table, read, unpack = group.table, [], Database.unpack
    table.annotate = None
    for _ in range(100):
        table.note("In the terminal")
    monkeypatch.setattr(Database, "unpack", lambda *arguments: read.append(1) or unpack(*arguments))
    assert [entry.text for entry in page_before(table.campaign, 99, designer=False)] == ["note Before"]
    assert notes(recap(table.campaign)) == ["Before"]
    assert len(Room(table, "Test").recent_log.told) == 1
    assert len(read) < 70


@pytest.mark.parametrize(
    ("command", "secret"),
    [("add Rat at H1", False), ("set Rat at H1", False), ("add Rat at H1 hidden", True), ("set Rat arm 6", True)],
)
def test_an_entry_is_marked_secret_only_if_the_players_see_nothing_of_it(group, command, secret):
    group.designer.do(command)
    assert group.designer.view()["log"][-1]["secret"] is secret
