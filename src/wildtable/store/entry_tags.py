"""An index of the history, so that the entries with some tag are found without reading those in between."""

from wildtable.store.campaign import Campaign, Entry


def count_tagged(campaign: Campaign, tag: str) -> int:
    """Return how many entries have the tag, up to the cursor."""
    query = "SELECT count(*) FROM entry_tags WHERE tag = ? AND number <= ?"
    return int(campaign.database.one(query, tag, campaign.cursor)[0])


def tagged_entries(campaign: Campaign, tag: str, limit: int, *, up_to: int | None = None, skip: int = 0) -> list[Entry]:
    """Return the latest entries with the tag, oldest first, after skipping the very latest `skip` of them.

    They are taken from those up to the cursor, or `up_to` an entry's number.
    """
    numbers = "SELECT number FROM entry_tags WHERE tag = ? AND number <= ? ORDER BY number DESC LIMIT ? OFFSET ?"
    query = f"SELECT data FROM entries WHERE number IN ({numbers}) ORDER BY number"
    rows = campaign.database.rows(query, tag, campaign.cursor if up_to is None else up_to, limit, skip)
    return [campaign.database.unpack(data, Entry) for (data,) in rows]
