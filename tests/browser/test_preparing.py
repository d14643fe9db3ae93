"""The dice page and the Designer's preparation, by hand."""

import re

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def field(page, name):
    return page.get_by_label(name, exact=True)


def save(page):
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)


def own_entries(page):
    return [
        each["entry"] for each in page.request.get("/api/prep/homebrew").json()["entries"] if each["source"] == "yours"
    ]


def test_dice_are_explained_compared_and_rolled_on_a_phone(server, window):
    server.begin("animalia")
    page = window(phone=True)
    page.goto("/dice")
    field(page, "Dice 1").fill("4d6kh3+?")
    expect(page.locator(".pointer")).to_have_text("4d6kh3+?\n       ^")
    field(page, "Dice 1").fill("4d6kh3")
    expect(page.get_by_text("keep the highest 3")).to_be_visible()
    press(page, "Roll")
    expect(page.locator(".faces .face.dropped")).to_have_count(1)
    total = page.locator(".total").inner_text()
    press(page, "Compare")
    field(page, "Dice 2").fill("3d6")
    expect(page.locator(".chart .series")).to_have_count(2)
    expect(page.get_by_role("row", name=re.compile(r"4d6kh3 12\.24"))).to_be_visible()
    field(page, "Dice 2").fill("1d100")
    page.get_by_text("Every chance, as a table").click()
    expect(page.locator("details tbody tr")).to_have_count(100)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert f"rolls 4d6kh3: {total}" in "".join(
        p["text"] for p in page.request.get("/api/view").json()["log"][-1]["lines"][0]["parts"]
    )


def test_a_weapon_is_made_in_a_form_that_keeps_what_was_typed_when_refused(designer):
    designer.goto("/prep/homebrew")
    press(designer, "New weapon")
    field(designer, "Name").first.fill("<i>Pin</i>")
    field(designer, "Damage").fill("1d")
    field(designer, "Name").last.fill("jab")
    field(designer, "Type").select_option("piercing")
    field(designer, "Skill").select_option("leg")
    field(designer, "Level").fill("2")
    press(designer, "More: Range")
    field(designer, "Range").fill("10")
    press(designer, "Save")
    expect(designer.get_by_role("alert")).to_contain_text("damage: “1d” can't be rolled")
    field(designer, "Damage").fill("1d6")
    save(designer)
    attack = {"name": "jab", "type": "piercing", "skill": "leg", "level": 2, "range": 10}
    assert own_entries(designer) == [{"name": "<i>Pin</i>", "damage": "1d6", "attacks": [attack]}]
    expect(designer.get_by_text("<i>Pin</i>", exact=True)).to_be_visible()
    press(designer, "Undo")
    expect(designer.get_by_text("<i>Pin</i>", exact=True)).to_have_count(0)


def test_a_modules_fields_join_the_form_once_it_is_switched_on(designer):
    designer.goto("/prep/rules")
    designer.get_by_role("switch", name="Gravity").click()
    expect(field(designer, "Knockout chance")).to_have_value("50")
    designer.goto("/prep/homebrew#foe")
    press(designer, "New foe")
    field(designer, "Name").fill("Moth")
    press(designer, "More: Vulnerable")
    field(designer, "Name in Vulnerable").fill("hot")
    designer.get_by_role("textbox", name="Vulnerable", exact=True).fill("3")
    press(designer, "Add to Vulnerable")
    field(designer, "Name in Vulnerable").last.fill("cold")
    designer.get_by_role("textbox", name="Vulnerable", exact=True).last.fill("50%")
    press(designer, "More: Resists")
    press(designer, "Sound")
    save(designer)
    assert own_entries(designer) == [{"name": "Moth", "vulnerable": {"hot": 3, "cold": "50%"}, "resists": ["sound"]}]


def test_a_scene_is_exported_added_again_and_opened(designer):
    designer.goto("/prep")
    with designer.expect_download() as exported:
        designer.get_by_role("link", name="Export as a scene file").click()
    upload = {
        "name": exported.value.suggested_filename,
        "mimeType": "text/plain",
        "buffer": exported.value.path().read_bytes(),
    }
    designer.locator("input[type=file]").set_input_files(upload)
    press(designer, "Open")
    designer.get_by_role("dialog").get_by_role("button", name="Open").click()
    designer.wait_for_url("/")
    assert [scene["open"] for scene in designer.request.get("/api/prep/scenes").json()["scenes"]] == [False, True]
