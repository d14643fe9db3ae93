"""Drafts, restoring and a page's own undo, by hand."""

from io import BytesIO
from zipfile import ZipFile

from PIL import Image
from playwright.sync_api import expect

from .test_preparing import field, own_entries, press, save


def test_drafts_outlast_escape_and_a_reload_and_a_foes_picture_is_uploaded(designer):
    designer.goto("/prep/homebrew#foe")
    press(designer, "New foe")
    field(designer, "Name").fill("Moth")
    press(designer, "More: Weapons")
    designer.keyboard.press("Escape")
    press(designer, "New foe")
    expect(field(designer, "Name")).to_have_value("Moth")
    press(designer, "Leave out Weapons")
    picture = BytesIO()
    Image.new("RGB", (40, 40), "teal").save(picture, "PNG")
    upload = {"name": "moth.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    field(designer, "Picture").set_input_files(upload)
    expect(designer.locator("dialog img")).to_be_visible()
    designer.reload()
    press(designer, "New foe")
    expect(designer.locator("dialog img")).not_to_have_js_property("naturalWidth", 0)
    save(designer)
    (moth,) = own_entries(designer)
    exported = designer.request.get("/api/prep/scenes/export?scene=0").body()
    assert moth["picture"] in ZipFile(BytesIO(exported)).namelist()
    assert designer.request.post("/api/prep/scenes/upload?name=moths.zip", data=exported).ok
    press(designer, "New foe")
    expect(field(designer, "Name")).to_have_value("")

    designer.goto("/prep")
    press(designer, "Blank map")
    field(designer, "Name").fill("Crypt")
    designer.reload()
    press(designer, "Blank map")
    expect(field(designer, "Name")).to_have_value("Crypt")
    press(designer, "Discard the draft")
    expect(field(designer, "Name")).to_have_value("")

    designer.goto("/characters/new")
    designer.get_by_role("tab", name="Name").click()
    name = designer.locator("#wizard form input").first
    name.fill("Bramble")
    designer.reload()
    expect(name).to_have_value("Bramble")


def test_prepare_undoes_only_its_own_changes_and_restores_a_scene_alone(server, window):
    server.begin("prowess")
    page = window(phone=True)
    server.api.tell("/api/prep/scenes/add", name="Crypt")
    page.goto("/prep")
    crypt = page.get_by_role("article", name="Crypt")
    crypt.get_by_role("button", name="Make a copy").click()
    page.get_by_role("article", name="Crypt 2").get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(crypt).to_have_count(1)
    page.get_by_role("button", name="Undo").dblclick(delay=60)
    expect(page.locator("#toasts")).to_have_text("Undone: Delete the scene Crypt 2")
    expect(crypt).to_have_count(2)
    press(page, "Redo")
    expect(crypt).to_have_count(1)
    server.api.do("wait 1 minutes")
    page.reload()
    page.get_by_text("Deleted scenes (1)").click()
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    press(page, "Restore Crypt 2")
    expect(crypt).to_have_count(2)

    page.goto("/prep/rules")
    rules = server.api.read("/api/prep/rules")
    rule = next(each for each in rules["form"] if each["kind"] == "list")
    expect(field(page, rule["label"])).to_have_value(", ".join(map(str, rule["default"])))
    expect(page.get_by_text("usually")).to_have_count(0)
    wanted = [number + 1 for number in rule["default"]]
    field(page, rule["label"]).fill(", ".join(map(str, wanted)))
    field(page, rule["label"]).blur()
    expect(page.get_by_text("usually")).to_have_count(1)
    assert server.api.read("/api/prep/rules")["values"][rule["name"]] == wanted
