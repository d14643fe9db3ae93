"""The forecast, the tactics at the table, and the lab page."""

import re

from playwright.sync_api import expect

WORKER = {"timeout": 90_000}  # it gives way to everything else on the machine


def test_the_designer_sees_each_heros_risk(glade):
    glade.tab("Designer")
    forecast = glade.page.get_by_role("region", name="Forecast")
    expect(forecast.get_by_role("rowheader")).to_have_text(["Pip", "Moss", "Fern", "Burr"], **WORKER)
    glade.type("dismiss Rat", "dismiss Toad", "dismiss Stoat")
    glade.tab("Designer")
    expect(forecast).to_contain_text("No forecast")


def test_a_suggested_step_and_then_the_foes_own_turn(glade):
    page = glade.page
    glade.type("dismiss Toad", "dismiss Stoat", "start foes")
    glade.tab("Designer")
    page.get_by_label("Pace").select_option("brisk")
    page.get_by_role("button", name="Suggest a turn").click()
    first = page.get_by_role("region", name="Suggested turn").get_by_role("listitem").first
    expect(first).to_contain_text("Rat move", **WORKER)
    step = first.inner_text()
    glade.press("Do the first")
    assert glade.view()["log"][-1]["text"] == step
    page.request.post("/api/me", data={"always_pass": True})
    page.locator("#autoplay-strip").get_by_role("button", name="Play the foes").click()
    expect(page.locator("#turn")).to_contain_text("Allies to act", **WORKER)
    page.get_by_label("The foes play every turn").check()
    glade.press("Undo")
    expect(page.locator("#autoplay-strip")).to_contain_text("Stopped by the undo")
    page.locator("#autoplay-strip").get_by_role("button", name="Carry on").click()
    expect(page.locator("#turn")).to_contain_text("Allies to act", **WORKER)


def test_a_phone_runs_a_simulation_and_watches_its_worst_fight(glade, window):
    before, page = glade.view()["stamp"], window(phone=True)
    page.goto("/lab")
    page.get_by_label("Fights").fill("1000000")
    page.get_by_role("button", name="Play the fights").tap()
    expect(page.get_by_role("region", name="Creatures").get_by_role("rowheader")).to_have_count(7, **WORKER)
    page.get_by_role("button", name="Stop").tap()
    expect(page.get_by_role("region", name="Summary")).to_contain_text("Stopped after")
    assert page.locator("html").evaluate("(html) => html.scrollWidth") == 360
    page.get_by_role("link", name="Watch the worst fight").tap()
    expect(page.locator("#replay .token")).to_have_count(7, **WORKER)
    page.get_by_role("button", name="Step on").tap()
    expect(page.get_by_role("log")).to_contain_text("The fight begins")
    page.get_by_role("button", name="Play").tap()
    expect(page.get_by_role("log").locator(".entry").nth(2)).to_be_attached()
    page.keyboard.press("End")
    expect(page.locator("#controls")).to_contain_text(re.compile("won|A draw"))
    expect(page.get_by_role("log").locator(".entry").last).to_be_in_viewport()
    expect(page.get_by_role("log").locator(".entry").first).not_to_be_in_viewport()
    assert glade.view()["stamp"] == before


def test_a_balance_is_applied_and_undone(glade, window):
    glade.type("dismiss Toad", "dismiss Stoat", "dismiss Moss", "dismiss Fern", "dismiss Burr", "set Pip hp 5")
    before, page = glade.creature("Rat")["max_hp"], window()
    page.goto("/lab")
    page.get_by_role("tab", name="Balance").click()
    page.get_by_label("The party wins at least").fill("40")
    page.get_by_label("Somebody dies in under").fill("100")
    page.get_by_label("What to change").select_option("strength")
    page.get_by_role("button", name="Balance").click()
    page.get_by_role("button", name="Apply to the scene").click(**WORKER)
    expect(page.get_by_text("Applied")).to_be_visible()
    assert glade.creature("Rat")["max_hp"] < before
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Apply to the scene")).to_be_enabled()
    assert glade.creature("Rat")["max_hp"] == before


def test_the_scene_list_and_the_map_editor_have_the_forecast(glade):
    page = glade.page
    for path in ("/prep", "/maps"):
        page.goto(path)
        page.locator("fight-forecast summary").click(**WORKER)
        expect(page.locator("fight-forecast").get_by_role("rowheader")).to_have_count(4)
