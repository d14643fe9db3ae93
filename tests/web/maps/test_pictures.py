"""What each seat is sent of a scene's pictures."""

from io import BytesIO

import pytest
from PIL import Image, ImageDraw

SCENE = """
system = "animalia"
map = '''
........
........
'''
wall = [{ points = [[2, 0], [2, 2]], kind = "door" }]
creature = [
  { name = "Pip", side = "allies", at = "A1", player = true },
  { name = "Rat", side = "foes", at = "H1" },
  { name = "Rat 2", side = "foes", at = "H2" },
]
"""


def picture(secret):
    """Green on the party's side of the door."""
    image, out = Image.new("RGB", (800, 200), secret), BytesIO()
    image.paste("green", (0, 0, 200, 200))
    image.save(out, "PNG")
    return out.getvalue()


def upload(web_table, path, data, **query):
    return web_table.designer.post(f"/api/maps/{path}", params={"scene": 0, **query}, content=data).json()


def tiles(client):
    return [client.get(tile["url"]).content for tile in client.view()["map"]["picture"]["tiles"]]


@pytest.fixture
def ann(web_table):
    web_table.begin(SCENE)
    ann = web_table.player("Ann", "Pip")
    web_table.designer.post("/api/maps/change?scene=0", json={"do": "fog", "on": True})
    return ann


def test_a_player_gets_the_same_bytes_whatever_is_behind_the_door(web_table, ann):
    sent = []
    for secret in ("red", "blue"):
        file = upload(web_table, "background", picture(secret))["picture"]["file"]
        asked = [tile["url"] for tile in web_table.designer.view()["map"]["picture"]["tiles"]]
        sent.append((tiles(ann), [ann.get(url).content for url in asked], tiles(web_table.designer)))
        assert file[:16] not in ann.get("/api/view").text
    (own, as_designer, whole), (own_again, as_designer_again, whole_again) = sent
    assert (own, as_designer) == (own_again, as_designer_again)
    assert whole != whole_again
    assert Image.open(BytesIO(own[0])).getchannel("A").getbbox() == (0, 0, 256, 256)
    web_table.designer.do("door 1 open")
    assert tiles(ann) == whole_again


def test_viewing_as_a_player_gets_the_players_tiles(web_table, ann):
    upload(web_table, "background", picture("red"))
    assert [web_table.designer.get(tile["url"]).content for tile in ann.view()["map"]["picture"]["tiles"]] == tiles(ann)


def test_an_unseen_creatures_picture_is_refused_as_if_nobody_had_that_name(web_table, ann):
    upload(web_table, "token", picture("red"), creature="Rat 2", alike=True)
    unseen, nobody = (ann.get("/api/maps/token", params={"name": name}) for name in ("Rat", "Dragon"))
    assert (unseen.status_code, unseen.content) == (404, nobody.content)
    web_table.designer.do("door 1 open")
    pip, *rats = [creature["picture"] for creature in ann.view()["creatures"]]
    assert pip is None
    assert [Image.open(BytesIO(ann.get(url).content)).size for url in rats] == [(200, 200)] * 2


def test_a_picture_that_the_scene_names_and_lacks_keeps_its_place_when_it_comes(web_table):
    web_table.begin(SCENE + 'picture = { file = "cave.png", left = -0.5, width = 9, height = 3 }')
    assert web_table.designer.view()["map"]["picture"] is None
    assert upload(web_table, "background", b"text", name="a.png")["error"].startswith("a.png: is not a PNG")
    placed = upload(web_table, "background", picture("red"))["picture"]
    assert (placed["left"], placed["width"], placed["height"]) == (-0.5, 9, 3)
    assert web_table.designer.get(placed["url"]).headers["content-type"] == "image/webp"


@pytest.mark.parametrize("line", [[[2.3, 0], [2.3, 2]], [[2.8, 0], [2.8, 2]], [[2.3, 0], [3.7, 2]]])
def test_the_picture_is_cut_at_a_wall_inside_a_square(web_table, line):
    web_table.begin("fog = true" + SCENE.replace('[[2, 0], [2, 2]], kind = "door"', str(line)))
    ann, sent = web_table.player("Ann", "Pip"), []
    for secret in ("red", "blue"):
        image, out = Image.new("RGB", (800, 200), "green"), BytesIO()
        ImageDraw.Draw(image).polygon([(x * 100, y * 100) for x, y in [*line, [8, 2], [8, 0]]], secret)
        image.save(out, "PNG")
        upload(web_table, "background", out.getvalue())
        sent.append(tiles(ann))
    assert sent[0] == sent[1]
    shown = Image.open(BytesIO(sent[0][0])).getchannel("A")
    assert shown.getpixel((round((line[0][0] - 0.1) * 128), 8)) == 255
    web_table.designer.do("place Pip F1")
    beyond = Image.open(BytesIO(tiles(ann)[0])).getchannel("A")
    assert beyond.getpixel((round((line[0][0] + 0.15) * 128), 2)) == 255
