"""A character's life on a phone, the printed sheet, files and the reference."""

import re

import pytest
from playwright.sync_api import expect

from wildtable.store.scene import build_scene
from wildtable.web.characters.sheet import html_document, printed_sheet

YARD = """
system = "animalia"
map = "....\\n...."
creature = [{ name = "Rat", side = "foes", at = "B1", hp = 4, dies_at_zero = true }]
"""


def pages(page):
    """How many it takes on A4 and on Letter."""
    return [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]


def button(page, name):
    return page.get_by_role("button", name=re.compile(rf"^{name}\b")).first


def number(page, label):
    return page.locator(".numbers div", has=page.get_by_text(label, exact=True)).locator("dd")


def invited(designer, window):
    link = designer.evaluate(
        """() => fetch("/api/invite", { method: "POST", headers: { "Content-Type": "application/json" }, body: "{}" })
            .then((reply) => reply.json()).then((invitation) => invitation.link)"""
    )
    return window(link, phone=True)


def test_a_character_is_built_fights_rests_grows_and_is_printed(server, window, hands):
    server.begin(YARD)
    designer = hands(window())
    phone = invited(designer.page, window)

    phone.get_by_label("Your name").fill("Ann")
    phone.get_by_role("link", name="Build a character").tap()
    button(phone, "Red Fox").tap()
    button(phone, "Next").tap()
    for skill in ["Arm", "Arm", "Leg", "Leg", "Head"]:
        button(phone, f"Raise {skill}").tap()
    expect(phone.get_by_text("0 skill points left")).to_be_visible()
    button(phone, "Raise Head").tap(force=True)
    expect(phone.locator("#toasts")).to_contain_text("has 5 skill points")
    for tab, choice in [("Talents", "Gang Up"), ("Weapons", "Rapier"), ("Armor", "Leather")]:
        phone.get_by_role("tab", name=tab).tap()
        button(phone, choice).tap()
    expect(number(phone, "Defense")).to_have_text("9")
    phone.get_by_text("out of reach, and why").tap()
    expect(phone.locator("details .why").first).to_contain_text("needs Leg 5")
    phone.reload()
    expect(number(phone, "Defense")).to_have_text("9")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.get_by_role("tab", name="Name").tap()
    phone.get_by_label("Name", exact=True).fill("Tansy")
    expect(phone.get_by_label("Your own name")).to_have_value("Ann")
    button(phone, "Join the table").tap()
    player = hands(phone)

    designer.type("start allies")
    for _ in range(30):
        if player.view()["scene"]["winner"]:
            break
        if not player.fight("Tansy"):
            designer.type("end", "end")
    assert player.view()["scene"]["winner"] == "allies"
    designer.type("damage Tansy 5", "finish")
    hurt = player.creature("Tansy")["hp"]
    designer.type("rest fed", "award Tansy 1")
    assert player.creature("Tansy")["hp"] == hurt + 5

    phone.goto("/characters")
    phone.get_by_role("link", name="Tansy").tap()
    phone.get_by_role("link", name="Grow").tap()
    for choice in ["Leg 4", "Tail Trip", "Raise Leg and learn Tail Trip"]:
        button(phone, choice).tap()
    expect(number(phone, "Leg")).to_have_text("5")
    phone.get_by_role("link", name="Back to the sheet").tap()
    expect(phone.locator(".sheet")).to_contain_text("Tail Trip")
    expect(phone.locator(".sheet-fact", has_text="Rapier: Thrust")).to_contain_text("1d8+5")
    phone.evaluate("() => { window.print = () => (document.title = 'printing') }")
    button(phone, "Print").tap()
    expect(phone).to_have_title("printing")
    assert pages(phone) == [1, 1]


@pytest.mark.parametrize(("talents", "weapons", "items"), [(2, 2, 3), (6, 4, 6), (12, 6, 10), (21, 24, 99)])
def test_a_laden_character_prints_on_one_page(chromium, talents, weapons, items):
    setup = build_scene({"system": "animalia"}).setup
    gear = {
        f"{kind}s": [entry["name"] for entry in setup.entries(kind) if entry.get("hands", 1)][:count]
        for kind, count in [("talent", talents), ("weapon", weapons), ("item", items)]
    }
    hero = {"name": "Bartholomew Thistledown III", "side": "a", "at": "A1", "about": "A long story. " * 40, **gear}
    game = build_scene({"system": "animalia", "modules": ["anatomy", "gravity"], "creature": [hero]})
    with chromium.new_context() as context:
        page = context.new_page()
        page.set_content(html_document([printed_sheet(game, game.creatures[0])] * 2))
        assert pages(page) == [2, 2]


def test_the_designer_edits_exports_and_imports(designer, tmp_path):
    designer.goto("/characters/edit?name=Pip")
    designer.get_by_role("tab", name="Extras").click()
    designer.get_by_label("HP", exact=True).fill("41")
    button(designer, "Save").click()
    expect(designer.locator(".sheet-health")).to_contain_text("41 / 41")
    with designer.expect_download() as download:
        designer.get_by_role("link", name="Export").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    designer.goto("/characters")
    with designer.expect_file_chooser() as chooser:
        button(designer, "Import").click()
    chooser.value.set_files(file)
    expect(designer.get_by_role("heading", name="Pip 2")).to_be_visible()
    expect(designer.locator(".sheet-health")).to_contain_text("41 / 41")


def test_a_builders_form_is_read_from_its_inputs_and_then_cleared(server, window):
    server.begin('system = "animalia"\nmodules = ["anatomy"]')
    page = window()
    page.goto("/characters/new")
    page.get_by_role("tab", name="Parts").click()
    form = page.get_by_role("form", name="New part form")
    form.get_by_role("textbox").fill("claw")
    form.get_by_role("combobox").nth(0).select_option("distal")
    form.get_by_role("combobox").nth(1).select_option("arm2")
    button(form, "Add").click()
    expect(button(page, ".*Claw")).to_contain_text("distal on arm2")
    expect(form.get_by_role("textbox")).to_have_value("")
    expect(form.get_by_role("combobox").nth(0)).to_have_value("limb")


def test_the_reference_is_searched_and_linked(designer):
    designer.goto("/reference#unrested")
    expect(designer.locator("#unrested")).to_be_in_viewport()
    designer.get_by_role("searchbox").fill("full COVER")
    expect(designer.locator("#unrested")).to_be_hidden()
    designer.locator("#topic-range_and_cover").get_by_role("link", name="pickup").click()
    expect(designer.locator("#pickup")).to_be_in_viewport()
