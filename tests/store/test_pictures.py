"""Pictures: what is taken, what is kept of it, its tiles, and its way between scene files and campaigns."""

import struct
import zlib
from io import BytesIO
from math import ceil, floor
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFilter

from wildtable import Refusal, Table
from wildtable.store import pictures, scene_pictures
from wildtable.store.pictures import as_background, as_token, decode, stored_picture
from wildtable.store.scene_pictures import unzip_scene, zip_scene
from wildtable.store.tiles import BackgroundPicture, Tile
from wildtable.store.writing import write_scene


def saved(image, kind="PNG", **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def noise(width, height, seed=1):
    return Image.frombytes("RGB", (width, height), Random(seed).randbytes(3 * width * height))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_small_background_is_kept_without_loss(kind):
    data = saved(noise(30, 20), kind)
    assert decode(as_background(data, "x"), "x").tobytes() == Image.open(BytesIO(data)).convert("RGB").tobytes()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF", "HEIF"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Where I live"
    data = as_background(saved(noise(30, 20), kind, exif=exif.tobytes()), "x")
    assert decode(data, "x").size == (20, 30)
    assert b"Where I live" not in data


def test_a_photo_with_faulty_metadata_is_still_taken():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Words"
    data = saved(noise(30, 20), "JPEG", exif=exif)
    words_for_a_width = data.replace(b"\x01\x0e\x00\x02", b"\x01\x00\x00\x02")
    assert words_for_a_width != data
    assert decode(words_for_a_width, "x").size == (20, 30)


@pytest.mark.parametrize(("kind", "quality"), [("JPEG", 90), ("JPEG", 40), ("WEBP", 70), ("AVIF", 70), ("PNG", 0)])
def test_a_picture_is_stored_at_about_its_own_size_and_only_once_with_loss(kind, quality):
    exif = Image.Exif()
    exif[0x010E] = "Where I live"
    data = saved(noise(600, 400).filter(ImageFilter.BoxBlur(1)), kind, quality=quality, exif=exif)
    stored = as_background(data, "x")
    assert len(stored) <= 1.05 * len(data) and b"Where I live" not in stored
    assert as_background(stored, "x") == stored
    assert kind != "PNG" or decode(stored, "x").tobytes() == decode(data, "x").tobytes()


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_a_huge_png_is_scaled_down_without_being_unpacked_whole(mode, monkeypatch):
    small = noise(30, 20).convert(mode)
    data = saved(small.resize((120, 80), Image.Resampling.NEAREST))
    monkeypatch.setattr(pictures, "STORED_PIXELS", 600)
    monkeypatch.setattr(pictures, "PICTURE_PIXELS", 600)
    monkeypatch.setattr("PIL.PngImagePlugin.PngImageFile.load", None)
    assert decode(data, "x").convert("RGB").tobytes() == small.convert("RGB").tobytes()
    with pytest.raises(Refusal, match="is a damaged picture"):
        decode(data[: len(data) - 60], "x")


def test_a_tall_portrait_keeps_its_top():
    portrait = Image.new("RGB", (100, 200), "blue")
    portrait.paste("red", (0, 0, 100, 10))
    assert decode(as_token(saved(portrait), "x"), "x").getpixel((50, 0)) == (255, 0, 0)


def test_sixteen_bit_grey_stays_grey():
    assert decode(saved(Image.new("I;16", (2, 2), 128 * 257)), "x").getpixel((0, 0)) == (128, 128, 128)


def test_a_token_is_a_small_square_and_stays_clear_where_it_was():
    token = decode(as_token(saved(Image.new("LA", (900, 600))), "x"), "x")
    assert (token.size, token.getpixel((0, 0))[3]) == ((256, 256), 0)


@pytest.mark.parametrize("size", [(9_000, 9_000, 1), (22_000, 22_000, 0), (60_000, 60_000, 0), (40_000, 1, 0)])
def test_a_small_file_of_too_many_pixels_is_refused_by_its_header(size):
    *size, interlaced = size
    data = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", *size) + data[24:28] + bytes([interlaced])
    with pytest.raises(Refusal, match=r"^big\.png: .*the limit is 80 megapixels"):
        decode(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:], "big.png")


@pytest.mark.parametrize("data", [b"", b"<svg onload='alert(1)'/>", saved(noise(2, 2), "TIFF")], ids=len)
def test_only_the_usual_formats_are_opened(data):
    with pytest.raises(Refusal, match="is not a PNG, JPEG, WebP, GIF, HEIC or AVIF"):
        decode(data, "x")


def test_a_tile_shows_the_picture_where_it_lies():
    picture = Image.new("RGB", (20, 10), "red")
    picture.paste("blue", (10, 0, 20, 10))
    tile = decode(BackgroundPicture("x", 0.5, 0, 2, 1, 3, 2).draw(picture, Tile(0, 0, 3, 2), "110111"), "x")
    colours = [tile.getpixel((x, y)) for x, y in [(32, 64), (96, 64), (160, 64), (224, 64), (288, 64), (160, 192)]]
    assert ["-" if not a else "red" if r > b else "blue" for r, _, b, a in colours] == [
        "-",
        "red",
        "red",
        "blue",
        "-",
        "-",
    ]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.text("01", min_size=4, max_size=4), st.floats(-0.9, 0.9), st.floats(1.5, 3), st.integers(20, 300))
def test_no_byte_of_a_tile_depends_on_a_square_that_it_leaves_out(shown, offset, extent, pixels):
    def reach(square):
        """Every pixel that lies even partly in it."""
        start, end = ((edge - offset) / extent * pixels for edge in (square, square + 1))
        return floor(start + 0.02), ceil(end - 0.02)

    picture, other = noise(pixels, pixels), noise(pixels, pixels, seed=2)
    changed = picture.copy()
    for index in (index for index, digit in enumerate(shown) if digit == "0"):
        (left, right), (top, bottom) = reach(index % 2), reach(index // 2)
        changed.paste(other.crop((left, top, right, bottom)), (left, top))
    backdrop = BackgroundPicture("x", offset, offset, extent, extent, 2, 2)
    tiles = [
        backdrop.draw(decode(as_background(saved(each), "x"), "x"), Tile(0, 0, 2, 2), shown)
        for each in (picture, changed)
    ]
    assert tiles[0] == tiles[1]


SCENE = """
system = "animalia"
picture = { file = "cave.png", left = 0.5 }
foe = [{ name = "Newt", picture = 'faces\\newt.jpg' }]
creature = [{ name = "Newt", like = "Newt", side = "foes", at = "A1" }]
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "scenes/faces").mkdir(parents=True)
    noise(30, 20).save(tmp_path / "scenes/cave.png")
    noise(12, 12).save(tmp_path / "scenes/faces/newt.jpg")
    (tmp_path / "scenes/cave.toml").write_text(SCENE)
    return tmp_path / "scenes"


def sizes(table):
    game = table.game
    names = (
        game.setup.data["picture"]["file"],
        game["Newt"].sheet.fields["picture"],
        game.setup.entry("foe", "Newt")["picture"],
    )
    return [decode(stored_picture(table.campaign, name), name).size for name in names]


def test_a_scenes_pictures_come_into_the_campaign_and_go_out_with_an_export(folder):
    Table.load(folder / "cave.toml", save=folder / "a.wildtable").close()
    (folder / "cave.png").unlink()
    with Table.open(folder / "a.wildtable") as table:
        assert sizes(table) == [(30, 20), (12, 12), (12, 12)]
        zipped = zip_scene(table.campaign, table.game, "cave.toml", write_scene(table.game))
    illustrated = unzip_scene(zipped, "cave.zip")
    with Table.begin(illustrated.game, "Cave") as table:
        illustrated.store_pictures(table.campaign)
        assert sizes(table) == [(30, 20), (12, 12), (12, 12)]
        assert table.game.setup.data["picture"]["left"] == 0.5


@pytest.mark.parametrize(
    ("file", "cause"),
    [("lost.png", "can't be read"), ("cave.toml", "is not a PNG"), ("../mine.png", "outside the scene's folder")],
)
def test_a_picture_that_cannot_come_along_refuses_the_campaign(folder, file, cause):
    noise(2, 2).save(folder.parent / "mine.png")
    (folder / "cave.toml").write_text(SCENE.replace("cave.png", file))
    with pytest.raises(Refusal, match=rf"cave\.toml: picture: .*{cause}"):
        Table.load(folder / "cave.toml", save=folder / "a.wildtable")
    assert not (folder / "a.wildtable").exists()


def test_a_zip_that_could_not_be_opened_again_is_not_made(folder, monkeypatch):
    monkeypatch.setattr(scene_pictures, "ZIP_BYTES", 1000)
    with Table.load(folder / "cave.toml", save=folder / "a.wildtable") as table, pytest.raises(Refusal, match="limit"):
        zip_scene(table.campaign, table.game, "cave.toml", write_scene(table.game))


def test_a_bad_zip_says_what_is_wrong(monkeypatch):
    def zipped(files):
        out = BytesIO()
        with ZipFile(out, "w", ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return out.getvalue()

    monkeypatch.setattr(scene_pictures, "ZIP_BYTES", 10**6)
    for data, message in [
        (zipped({"a.toml": SCENE})[:-9], r"can't be unzipped: it is damaged, has a password, or is not a zip\.$"),
        (zipped({"a.png": ""}), "holds 0"),
        (zipped({"a/a.toml": SCENE, "__MACOSX/a/._a.toml": ""}), r"a/a\.toml: picture: cave\.png: is not in the zip"),
        (zipped({"a.toml": " " * 10**6 + SCENE}), "more than the limit"),
    ]:
        with pytest.raises(Refusal, match=message):
            unzip_scene(data, "x.zip")
