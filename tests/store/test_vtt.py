"""Universal VTT files, as their several makers write them."""

import base64
import json
from io import BytesIO
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from wildtable.grid.wall_cutting import clipped
from wildtable.refusal import Refusal
from wildtable.store import pictures, vtt
from wildtable.store.vtt import read_vtt


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def png(width, height):
    out = BytesIO()
    Image.new("RGB", (width, height), "teal").save(out, "PNG")
    return base64.b64encode(out.getvalue()).decode()


def file(size=(4, 3), origin=(0, 0), **fields):
    resolution = {"map_origin": line(origin)[0], "map_size": line(size)[0], "pixels_per_grid": 10}
    return json.dumps({"resolution": resolution, **fields}, indent=1).encode()


def board(data, **options):
    return read_vtt(data, "cave.dd2vtt", **options).scene("animalia", "cave.webp").board


def crossing(board):
    """Whether one can step, and see, from B1 to C1."""
    return 2 in board.steps(1), board.line(1, 2).clear


DIVIDE = line((2, 0), (2, 3))


@pytest.mark.parametrize(
    "fields",
    [
        dict(line_of_sight=[DIVIDE]),
        dict(objects_line_of_sight=[DIVIDE]),
        dict(portals=[dict(bounds=DIVIDE, closed=True)]),
    ],
)
def test_walls_furniture_and_closed_doors_block(fields):
    assert crossing(board(file(**fields))) == (False, False)


@pytest.mark.parametrize("fields", [{}, dict(line_of_sight=[], portals=[]), dict(line_of_sight=None, image="")])
def test_a_map_may_have_no_walls_and_no_picture(fields):
    assert crossing(board(file(**fields))) == (True, True)
    assert read_vtt(file(**fields), "x").summary() == "4 by 3 squares, with no walls and no picture"


@pytest.mark.parametrize("number", [0.2, 0.3, 1.0, 1, 7.5, "0.3", None])
def test_a_map_is_never_refused_for_its_format_number(number):
    assert board(file(format=number)).rows == ["...."] * 3


@pytest.mark.parametrize(
    ("maker", "unclosed", "steps"),
    [
        (dict(format=0.3), None, False),
        (dict(format=1.0), None, True),
        ({}, None, True),
        (dict(format=0.3), "open door", True),
        (dict(format=1.0), "window", False),
    ],
)
def test_a_portal_that_is_not_closed_is_a_window_or_an_open_door(maker, unclosed, steps):
    data = file(portals=[dict(bounds=DIVIDE, closed=False)], **maker)
    assert crossing(board(data, unclosed=unclosed)) == (steps, True)


def test_a_cropped_export_is_moved_to_its_origin_and_clipped():
    walls = [line((12, 0), (12, 99)), line((50, 50), (60, 50)), line((11, 21), (11, 10), (13, 10), (13, 21))]
    imported = read_vtt(file(origin=(10, 20), line_of_sight=walls, portals=[dict(bounds=line((0, 0), (1, 0)))]), "x")
    assert [wall["points"] for wall in imported.walls] == [[(2, 0), (2, 3)], [(1, 1), (1, 0)], [(3, 0), (3, 1)]]


def test_what_has_no_length_is_left_out():
    walls = [[], line((1, 1)), line((1.5, 0.5), (1.5, 0.5001)), line((0, 2), (1, 2), (1, 2), (1, 3))]
    imported = read_vtt(file(line_of_sight=walls, portals=[dict(bounds=line((2, 2), (2, 2)))]), "x")
    assert [wall["points"] for wall in imported.walls] == [[(0, 2), (1, 2), (1, 3)]]


def test_a_part_of_a_square_counts_and_the_picture_is_not_stretched_over_it():
    data = read_vtt(file(size=(4.5, 3.001), image=png(45, 30)), "x").scene("animalia", "x.webp").setup.data
    assert data["map"] == ["....."] * 3
    assert data["picture"] == dict(file="x.webp", left=0, top=0, width=4.5, height=3.001)


def test_a_huge_picture_is_scaled_down_to_whole_pixels_a_square(monkeypatch):
    monkeypatch.setattr(pictures, "STORED_PIXELS", 10_000)
    imported = read_vtt(file(image=png(400, 300)), "x")
    assert Image.open(BytesIO(imported.picture)).size == (4 * 28, 3 * 28)
    assert imported.notes == ["The picture was scaled down from 400 by 300 pixels to 112 by 84."]


def test_other_ways_of_saving_it_give_the_same_map():
    clean = file(line_of_sight=[DIVIDE], image=png(41, 30))
    addressed = file(line_of_sight=[DIVIDE], image="data:image/png;base64," + png(41, 30).rstrip("="))
    for data in (b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n"), addressed):
        assert read_vtt(data, "x") == read_vtt(clean, "x")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is not a Universal VTT map"),
        (b"[]", "is not a Universal VTT map"),
        (base64.b64decode(png(4, 3)), "is not a Universal VTT map, which .* Picture tab"),
        (b'{\n"format": 0.3,\n}', ".*stops being JSON on line 3"),
        (file()[:-9], ".*breaks off before its end"),
        (file().decode().encode("utf-16"), "is UTF-16 text. Save it as UTF-8"),
        (b"{}", ".*it has no “resolution”"),
        (b'{"lights": ' + b"[" * 100_000, ".*(nested too deeply|breaks off)"),  # by Python's stack
        (file(size=(0, 3)), "resolution.map_size: is 0 by 3 squares"),
        (file(size=(201, 3)), "resolution.map_size: .* from 1 to 200"),
        (file(line_of_sight=[DIVIDE, line((1, "far"))]), r".*line_of_sight\[1\]\[0\].y” should be a number, not text"),
        (file(line_of_sight=[line((1, "nan"))]), r".*line_of_sight\[0\]\[0\].y"),
        (file(portals=[dict(closed=True)]), r".*portals\[0\]” has no “bounds”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_the_place_and_the_cause(data, message):
    with pytest.raises(Refusal, match=rf"^cave\.dd2vtt: {message}"):
        read_vtt(data, "cave.dd2vtt")


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        ("maps/cellar.jpg", "only names the file “maps/cellar.jpg”"),
        ("C:\\Maps\\cellar.png", "only names the file"),
        ("é", "is not a picture in base64"),
        ({"path": "a"}, "is not a picture in base64"),
        ("aGVsbG8=", "is not a PNG"),
        (png(40, 30)[:80], "is a damaged picture, or only a part of one. Save"),
        ("A" * 2000, "is larger than the limit"),
    ],
    ids=range(7),
)
def test_the_walls_come_without_a_picture_that_cannot(image, cause, monkeypatch):
    monkeypatch.setattr(vtt, "PICTURE_BYTES", 1000)
    imported = read_vtt(file(line_of_sight=[DIVIDE], image=image), "x")
    assert (imported.picture, len(imported.walls)) == (None, 1)
    assert imported.notes[0].startswith("The picture was left out") and cause in imported.notes[0]


def portal(x, closed=True, top=1, bottom=2):
    return dict(bounds=line((x, top), (x, bottom)), closed=closed)


FRAME = [line((2, 0), (2, 1)), line((2, 2), (2, 3))]


@pytest.mark.parametrize(
    ("walls", "portals"),
    [
        ([DIVIDE], [portal(2)]),
        ([DIVIDE, DIVIDE], [portal(2.1)]),
        ([line((1.9, 0), (1.9, 3)), line((2.1, 0), (2.1, 3))], [portal(2)]),
        (FRAME, [portal(2), portal(2, closed=False)]),
        (FRAME, [portal(2), portal(2, top=2, bottom=1)]),
        ([DIVIDE], [portal(2), portal(2.06, top=1.03, bottom=2.03)]),
    ],
)
def test_a_door_gets_one_gap_and_opens_once(walls, portals):
    setup = read_vtt(file(format=0.3, line_of_sight=walls, portals=portals), "x").scene("animalia", "x").setup
    (door,) = setup.doors
    closed, opened = setup.board(()), setup.board((door,))
    assert [opened.can_step(west, west + 1) for west in (1, 5, 9)] == [False, True, False]
    assert not any(closed.line(west, east).clear for west in (0, 1, 4, 5, 8, 9) for east in (2, 3, 6, 7, 10, 11))


def test_rooms_that_the_grid_seals_off_are_named_and_a_shift_joins_them():
    walls = [line((3, y), (3, side), (5, side), (5, y)) for y, side in ((0, 1.5), (4, 2.5))]
    data = file(size=(7, 4), line_of_sight=walls, image=png(70, 40))
    imported = read_vtt(data, "x")
    assert imported.notes[0].endswith("1 room can't be reached from the largest, A1 to C4: F1 to G4.")
    assert imported.better_shift == (0, 0.5)
    shifted = read_vtt(data, "x", shift=imported.better_shift)
    game = shifted.scene("animalia", "x.webp")
    assert (shifted.notes, game.board.height, game.setup.data["picture"]["top"]) == ([], 5, 0.5)
    assert game.board.can_step(game.board.square("C3"), game.board.square("D3"))


def test_no_shift_is_offered_for_a_room_without_a_door():
    imported = read_vtt(file(line_of_sight=[DIVIDE]), "x")
    assert (len(imported.notes), imported.better_shift) == (1, None)


def test_each_limit_is_named():
    zigzag = line(*[(1, 1), (2, 2)] * 10_001)
    for data, message in [
        (bytes(vtt.MAP_BYTES + 1), "limit of 400 MB"),
        (file(lights="x" * vtt.DRAWING_BYTES), "limit of 10 MB"),
        (file(line_of_sight=[zigzag] * 5), "limit of 100,000 points"),
        (file(line_of_sight=[zigzag]), "limit of 20,000 wall segments"),
    ]:
        with pytest.raises(Refusal, match=message):
            read_vtt(data, "x")
    assert not read_vtt(file(origin=(50, 50), line_of_sight=[zigzag]), "x").walls


places = st.integers(-40, 80).map(lambda tenths: tenths / 10)


@settings(derandomize=True, deadline=None)
@given(st.tuples(places, places), st.tuples(places, places))
def test_clipping_keeps_just_what_is_on_the_map(a, b):
    samples = [(a[0] + (b[0] - a[0]) * step / 500, a[1] + (b[1] - a[1]) * step / 500) for step in range(501)]
    inside = [(x, y) for x, y in samples if 0 <= x <= 4 and 0 <= y <= 3] or [a]
    kept = [segment for part in clipped([a, b], 4, 3) for segment in pairwise(part)]
    for axis in (0, 1):
        length = sum(end[axis] - start[axis] for start, end in kept)
        assert length == pytest.approx(inside[-1][axis] - inside[0][axis], abs=0.06)
    assert all(0 <= x <= 4 and 0 <= y <= 3 for segment in kept for x, y in segment)
