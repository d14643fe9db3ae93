"""Fuzzes map import: whatever is read must make a scene that reads back the same, or be refused with its name.

    uv pip install atheris
    python fuzz/maps.py -max_total_time=60 -max_len=300

Keep what it finds as tests in tests/store/test_vtt.py.
"""

import base64
import json
import sys
import tomllib
from io import BytesIO
from itertools import pairwise

import atheris
from PIL import Image

with atheris.instrument_imports(
    include=["wildtable.store.vtt", "wildtable.grid.wall_cutting", "wildtable.store.pictures"]
):
    from wildtable.refusal import Refusal
    from wildtable.store.scene import build_scene
    from wildtable.store.vtt import read_vtt
    from wildtable.store.writing import write_scene

NUMBERS = [1, 0, 2, 3, 4, -1, 0.5, 2.5, 3.999, 4.0004, 0.01, 0.021, 1e-320, -0.0, 200, 200.5, 1e6, -1e6, "2"]
ODD_VALUES = [None, True, "nan", "", [], {}, 1e308, 10**30]


def sample_picture(kind):
    out, exif = BytesIO(), Image.Exif()
    exif[0x0112] = 6  # This EXIF orientation turns the picture on its side.
    Image.radial_gradient("L").resize((8, 6)).save(out, kind, exif=exif)
    return out.getvalue()


PICTURES = [sample_picture(kind) for kind in ("PNG", "JPEG", "WEBP", "GIF")]


def corrupted(data, source):
    """Return the data with a few bytes replaced or inserted."""
    data = bytearray(data)
    for _ in range(source.ConsumeIntInRange(0, 4)):
        at = source.ConsumeIntInRange(0, len(data) - 1)
        data[at : at + source.ConsumeIntInRange(0, 1)] = source.ConsumeBytes(1)
    return bytes(data)


def vtt_file(source):
    """Return a map file that is mostly well formed, so that most inputs reach the walls and the picture."""

    def point():
        return {axis: source.PickValueInList(NUMBERS * 12 + ODD_VALUES) for axis in "xy"}

    def several(make):
        return [make() for _ in range(source.ConsumeIntInRange(0, 4))]

    picture = corrupted(source.PickValueInList(PICTURES), source) if source.ConsumeBool() else b""
    written = {
        "image": base64.b64encode(picture).decode(),
        "format": source.PickValueInList([0.2, 0.3, 1.0, *ODD_VALUES]),
        "resolution": {"map_size": point(), "map_origin": point()},
        "line_of_sight": several(lambda: several(point)),
        "portals": several(lambda: {"bounds": [point(), point()], "closed": source.ConsumeBool()}),
    }
    data = json.dumps(written).encode()
    return corrupted(data, source) if source.ConsumeIntInRange(0, 3) == 3 else data


def check(data):
    try:
        imported = read_vtt(vtt_file(atheris.FuzzedDataProvider(data)), "map")
    except Refusal as refusal:
        assert str(refusal).startswith("map: ")
        return
    game = imported.scene("animalia", "map.webp")
    for wall in imported.walls:
        assert all(0 <= x <= game.board.width and 0 <= y <= game.board.height for x, y in wall["points"])
        assert all(start != end for start, end in pairwise(wall["points"]))
    again = build_scene(tomllib.loads(write_scene(game)))
    assert all(again.setup.data[key] == game.setup.data[key] for key in ("map", "wall", "picture"))


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
