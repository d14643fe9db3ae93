"""The map editor, by mouse, touch and keyboard."""

import base64
import json
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

SCENE = """
system = "animalia"
map = '''
......
......
......
......
'''
foe = [{ name = "Newt", hp = 4 }]
creature = [{ name = "Pip", side = "allies", at = "A1", player = true }]
"""


class Editor:
    def __init__(self, page, touch=False):
        self.page, self.pointer = page, page.touchscreen.tap if touch else page.mouse.click
        self.settle()

    def settle(self):
        expect(self.page.locator(".saving")).to_contain_text("Saved")

    def plan(self):
        self.settle()
        return self.page.request.get(f"/api/maps/scene?scene={self.page.get_by_label('Scene').input_value()}").json()

    def walls(self):
        return [(wall["kind"], wall["open"], wall["points"]) for wall in self.plan()["walls"]]

    def pixel(self, point):
        return self.page.locator("#canvas").evaluate(
            "(map, at) => { const { x, y } = new DOMPoint(...at).matrixTransform(map.getScreenCTM()); return [x, y] }",
            list(point),
        )

    def choose(self, tab, *buttons):
        self.page.get_by_role("tab", name=tab).click()
        for name in buttons:
            self.page.locator("#tools").get_by_role("button", name=name, exact=True).click()

    def tap(self, *points):
        for point in points:
            self.pointer(*self.pixel(point))
            self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*self.pixel(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end))
        self.page.mouse.up()
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.locator("#canvas").press(key)
            self.settle()


@pytest.fixture
def editor(server, window):
    def open_editor(phone=False):
        server.begin(SCENE)
        page = window(phone=phone)
        page.goto("/maps")
        return Editor(page, phone)

    return open_editor


def png(width, height):
    out = BytesIO()
    Image.new("RGB", (width, height), "tan").save(out, "PNG")
    return out.getvalue()


def test_a_room_is_drawn_and_peopled_by_mouse(editor):
    edit = editor()
    edit.choose("Ground", "Water")
    edit.drag((0.5, 3.5), (2.5, 3.5))
    edit.choose("Walls")
    edit.drag((3.1, 0.1), (2.9, 3.9))
    edit.choose("Walls", "Door")
    edit.drag((3, 1), (3, 2))
    edit.choose("Walls", "Switch")
    edit.tap((3.1, 1.5))
    edit.choose("Walls", "Erase")
    edit.tap((3.1, 3.5))
    assert edit.plan()["rows"][3] == "~~~..."
    assert edit.walls() == [
        ("wall", False, [[3, 0], [3, 1]]),
        ("wall", False, [[3, 2], [3, 3]]),
        ("door", True, [[3, 1], [3, 2]]),
    ]
    edit.choose("Creatures", "Add on the map")
    edit.page.get_by_label("Foe").select_option("Newt")
    edit.page.get_by_label("Number").fill("2")
    edit.tap((4.5, 0.5))
    edit.drag((4.5, 0.5), (5.5, 3.5))
    assert {each["name"]: each["at"] for each in edit.plan()["creatures"]} == {
        "Pip": "A1",
        "Newt": "F4",
        "Newt 2": "F1",
    }


def test_by_touch_on_a_phone(editor):
    edit = editor(phone=True)
    edit.tap((0.5, 0.5))
    expect(edit.page.locator("#toasts")).to_contain_text("Move Pip first")
    edit.choose("Walls")
    edit.tap((1, 1), (3, 1), (3, 3), (3, 3), (4, 1))
    assert [points for *_, points in edit.walls()] == [[[1, 1], [3, 1]], [[3, 1], [3, 3]]]
    edit.choose("Creatures")
    edit.tap((0.5, 0.5), (1.5, 2.5))
    assert edit.plan()["creatures"][0]["at"] == "B3"
    assert edit.page.evaluate("document.documentElement.scrollWidth") == 360


def test_by_keyboard(editor):
    edit = editor()
    edit.choose("Ground", "Rectangle")
    edit.keys(*["ArrowUp"] * 4, *["ArrowRight"] * 4, "Enter", "ArrowLeft", "ArrowDown", "Enter")
    assert edit.plan()["rows"] == ["....##", "....##", "......", "......"]
    edit.keys("Control+z")
    assert "#" not in "".join(edit.plan()["rows"])


def test_a_picture_is_aligned_by_two_corners_of_its_own_grid(editor):
    edit = editor()
    edit.choose("Picture")
    edit.page.locator("[type=file]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": png(600, 400)}
    )
    edit.choose("Picture", "Align by two corners")
    edit.tap((0.75, 0.25), (5.25, 3.25))  # squares of 50 pixels, from 25 pixels in
    edit.page.get_by_role("dialog").get_by_role("spinbutton").fill("9")
    edit.page.keyboard.press("Enter")
    edit.page.get_by_role("button", name="Fit the map to it: 13 × 9").click()
    plan = edit.plan()
    assert [plan["picture"][key] for key in ("left", "top", "width", "height")] == pytest.approx(
        [0.5, 0.5, 12, 8], abs=0.05
    )
    assert (len(plan["rows"][0]), len(plan["rows"])) == (13, 9)


def test_an_imported_map_opens_in_the_editor(editor):
    page = editor().page
    written = {
        "resolution": {"map_size": {"x": 3, "y": 2}},
        "portals": [{"bounds": [{"x": 1, "y": 0}, {"x": 1, "y": 1}], "closed": False}],
        "image": base64.b64encode(png(30, 20)).decode(),
    }

    def send(data):
        page.get_by_label("Map file").set_input_files({"name": "Mill.uvtt", "mimeType": "text/plain", "buffer": data})
        page.get_by_role("button", name="Import").click()

    page.get_by_role("link", name="Import a map").click()
    send(b"{}")
    expect(page.get_by_role("alert")).to_contain_text("Mill.uvtt: can't be read as a Universal VTT map")
    page.get_by_label("Openings").select_option("window")
    send(json.dumps(written).encode())
    assert Editor(page).walls() == [("window", False, [[1, 0], [1, 1]])]
    expect(page.locator("#drawn .ground image")).to_be_visible()


def test_a_shifted_import_a_cut_network_and_one_undo_too_many(editor):
    editing = editor()
    page = editing.page
    walls = [[{"x": x, "y": y} for x, y in [(2, a), (2, b), (4, b), (4, a)]] for a, b in ((0, 1.5), (4, 2.5))]
    written = json.dumps({"resolution": {"map_size": {"x": 7, "y": 4}}, "line_of_sight": walls}).encode()
    page.goto("/maps/import")
    page.get_by_label("Map file").set_input_files({"name": "old_mill.uvtt", "mimeType": "", "buffer": written})
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#report")).to_contain_text("1 room can't be reached")
    page.get_by_role("button", name="Shift the grid and import").click()
    page.wait_for_url("**/maps?scene=*")
    assert len(editing.plan()["rows"]) == 5
    expect(page.locator("#scene option")).to_have_count(2)
    expect(page.locator("#scene option:checked")).to_have_text("Old Mill")

    editing.choose("Ground", "Water")
    page.context.set_offline(True)
    page.mouse.click(*editing.pixel((0.5, 0.5)))
    expect(page.locator(".saving")).to_contain_text("Not saved")
    page.context.set_offline(False)
    assert editing.plan()["rows"][0] == "~......"
    expect(page.locator("#drawn .bank.water")).to_have_count(1)

    editing.keys("Control+z")
    expect(page.get_by_text("Undone: Paint 1 square as water")).to_be_visible()
    editing.keys("Control+z")
    expect(page.get_by_text("nothing of its own to undo")).to_be_visible()
    expect(page.locator("#drawn .bank.water")).to_have_count(0)
    editing.keys("Control+y")
    expect(page.locator("#drawn .bank.water")).to_have_count(1)
