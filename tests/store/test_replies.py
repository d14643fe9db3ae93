import pytest

from wildtable.refusal import Refusal
from wildtable.store import transfer
from wildtable.store.campaign import Campaign, StoredScene
from wildtable.store.campaign_errors import RolledBack
from wildtable.store.replies import REPLIES_KEPT, RememberedReply

REPLY = RememberedReply("a command", b'{"ok":true}', {"set-cookie": "a-key"})


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "game", "Cave", StoredScene({}, {})) as campaign:
        yield campaign


def note(campaign):
    campaign.append(campaign.new_entry("note", "hello", "ann", 0))


def test_a_change_and_its_reply_are_one_commit(campaign):
    statements = []
    campaign.database.connection.set_trace_callback(statements.append)
    with campaign.database.one_commit():
        note(campaign)
        campaign.replies.remember("ann", "1", REPLY)
    assert (statements.count("COMMIT"), statements[-1]) == (1, "COMMIT")
    campaign.close()
    with Campaign.open(campaign.path) as again:
        assert (again.cursor, again.replies.find("ann", "1"), again.replies.find("bo", "1")) == (1, REPLY, None)


def test_a_change_whose_reply_cannot_be_stored_is_taken_back(campaign):
    campaign.database.rows("PRAGMA max_page_count = 1")
    large = RememberedReply("a command", str([7**power for power in range(400)]).encode())
    with pytest.raises(RolledBack, match="disk is full"), campaign.database.one_commit():
        note(campaign)
        campaign.replies.remember("ann", "1", large)
    campaign.reload()
    assert (campaign.cursor, campaign.end, campaign.replies.find("ann", "1")) == (0, 0, None)


def test_what_was_written_before_a_refusal_is_committed(campaign):
    with pytest.raises(Refusal, match="No more"), campaign.database.one_commit():
        note(campaign)
        raise Refusal("No more.")
    assert not campaign.database.connection.in_transaction
    campaign.reload()
    assert campaign.cursor == 1


def test_each_seat_keeps_its_latest_replies_and_none_is_exported(campaign, tmp_path):
    with campaign.database.one_commit():
        campaign.replies.remember("bo", "0", REPLY)
        for request in range(REPLIES_KEPT + 1):
            campaign.replies.remember("ann", str(request), REPLY)
    assert [campaign.replies.find(*key) for key in (("ann", "0"), ("ann", "1"), ("bo", "0"))] == [None, REPLY, REPLY]
    transfer.export_campaign(campaign, tmp_path / "export")
    with Campaign.open(tmp_path / "export") as exported:
        assert exported.replies.find("ann", "1") is None
