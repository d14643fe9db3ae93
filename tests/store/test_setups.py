import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wildtable.store.campaign import Campaign, StoredScene
from wildtable.store.campaign_errors import Damaged
from wildtable.store.database import pack
from wildtable.store.differences import Difference, applied, difference
from wildtable.store.setups import LONGEST_CHAIN

plain = st.recursive(
    st.sampled_from([None, 0, 1, "a", "b"]),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from("xyz"), inner),
)
rows = st.lists(st.integers(0, 4), max_size=12)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.tuples(plain, plain) | st.tuples(rows, rows))
def test_a_stored_difference_gives_the_new_value(pair):
    old, new = pair
    assert applied(old, msgspec.json.decode(msgspec.json.encode(difference(old, new)), type=Difference)) == new


@pytest.mark.parametrize(
    ("base", "change"),
    [(1, {}), (7, {}), (0, {"keys": {"other": {}}}), (0, {"keys": {"map": {"runs": [[0, 2000]] * 2000}}})],
)
def test_a_difference_that_makes_no_sense_is_damage(base, change):
    with Campaign.create(None, "Cave", StoredScene({"map": ["."] * 2000}, {})) as campaign:
        campaign.append(campaign.new_entry("edit", "Draw", "designer", 0), StoredScene({"map": ["."] * 1999}, {}))
        campaign.database.rows("UPDATE setups SET base = ?, data = ? WHERE number = 1", base, pack(change))
        campaign.reload()
        with pytest.raises(Damaged):
            campaign.stored_scene(0, 1)


def test_an_edit_of_a_large_map_stores_only_itself_and_every_version_reads_back():
    walls = [{"points": [[x, y], [x + 1, y]]} for x in range(50) for y in range(40)]
    versions = [{"map": ["." * 200] * 200, "wall": walls}]
    with Campaign.create(None, "Dungeon", StoredScene(versions[0], {})) as campaign:
        for stroke in range(LONGEST_CHAIN + 5):
            last = versions[-1]
            painted = [*last["map"][:stroke], "#" + "." * 199, *last["map"][stroke + 1 :]]
            redrawn = [*last["wall"][:1900], *last["wall"][1901:], {"points": [[stroke, 0.5], [stroke, 1]]}]
            versions.append({"map": painted, "wall": redrawn})
            campaign.append(campaign.new_entry("edit", "Draw", "designer", 0), StoredScene(versions[-1], {}))
        sizes = campaign.database.rows("SELECT number, length(data) FROM setups")
        assert [number for number, size in sizes if size > 200] == [0, LONGEST_CHAIN + 1]
        campaign.reload()
        assert [campaign.stored_scene(0, at).setup for at in reversed(range(len(versions)))] == versions[::-1]
