"""A request that can't be read is refused in our own words, which name the field and the cause."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from wildtable.refusal import Refusal
from wildtable.store.json_faults import decode_json


class Room(Struct, forbid_unknown_fields=True):
    width: Annotated[int, Meta(le=200)]
    name: Annotated[str, Meta(max_length=3)] | None = None
    floor: Literal["stone", "wood"] = "stone"
    doors: Annotated[list[tuple[float, float]], Meta(min_length=1)] | None = None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"width": 201}', "“width” should be at most 200"),
        (b'{"width": 1.5}', "“width” should be a whole number, not a number with a point"),
        (b'{"width": 1, "name": 2}', "“name” should be text or null, not a whole number"),
        (b'{"width": 1, "name": "long"}', "“name” should have at most 3 characters"),
        (b'{"width": 1, "floor": "mud"}', "“floor” is “mud”, which is not one of the choices"),
        (b'{"width": 1, "doors": []}', "“doors” should have at least 1 item"),
        (b'{"width": 1, "doors": [[1]]}', "“doors[0]” should have exactly 2 items"),
        (b'{"width": 1, "doors": [[1, 1e999]]}', "“doors[0][1]” is too large a number"),
        (b'{"width": 1, "hight": 1}', "it has “hight”, which is not a known key"),
        (b"{}", "it has no “width”"),
        (b"[]", "it should be a table of keys and values, not a list"),
        (b'{\n"width": 1,\n}', "it stops being JSON on line 3"),
        (b'{"width": 1', "it breaks off before its end"),
        (b"\x89PNG\r\n", "it is not JSON"),
        (b"", "it is empty"),
        (b'{"width": 1, "name": "\xffab"}', "it is not UTF-8 text"),
    ],
)
def test_a_fault_in_json_is_told_by_its_field_and_its_cause(data, cause):
    with pytest.raises(Refusal) as refusal:
        decode_json(data, Room, "room.json")
    assert str(refusal.value) == f"room.json: {cause}."


def test_a_fault_in_an_address_is_told_by_its_parameter_and_its_cause(web_table):
    for path, cause in [
        ("/api/log", "“before” is missing"),
        ("/api/log?before=x", "“before” should be a whole number"),
    ]:
        assert web_table.designer.get(path).json()["error"] == f"The request can't be read: {cause}."
    assert web_table.designer.get("/api/command").json()["error"] == "That address doesn't take that kind of request."
