"""Double taps, forms beside the map, and what the table's page says of creatures and odds."""

import re
import shutil

from playwright.sync_api import expect

from wildtable.store import backups

# What an iPhone sends for a double tap: two clicks whose `detail` is 1. The page is redrawn between them.
TAP_TWICE = """async (button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  const [clientX, clientY, timeStamp] = [x + width / 2, y + height / 2, performance.now()];
  for (const delay of [0, 200]) {
    const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
    Object.defineProperty(click, "timeStamp", { value: timeStamp + delay });
    document.elementFromPoint(clientX, clientY).dispatchEvent(click);
    do await new Promise((resolve) => setTimeout(resolve, 60));
    while (document.querySelector("main[aria-busy=true]"));
  }
}"""


def tap_twice(table, name):
    table.part_from_last_press()
    table.page.get_by_role("button", name=name, exact=True).evaluate(TAP_TWICE)
    return table.view()


def chip(table, name):
    return table.page.locator(f'#roster [data-name="{name}"]')


def test_a_double_click_acts_once_and_never_skips_a_warning(glade):
    glade.page.mouse.dblclick(*glade.spot("A6"))
    assert glade.creature("Pip")["at"] == "B2"
    expect(glade.page.locator("#aim")).to_contain_text(re.compile(r"Dangerous ground: \d+% to \w+"))
    glade.press("Cancel", "#aim")
    glade.page.mouse.dblclick(*glade.spot("H3"))
    assert [wall["open"] for wall in glade.view()["map"]["walls"]] == [True]

    glade.type("start allies")
    assert tap_twice(glade, "End turn")["scene"]["turn"] == "foes"
    scene = tap_twice(glade, "Undo")["scene"]
    assert (scene["round"], scene["turn"]) == (1, "allies")


def test_a_foe_out_of_reach_says_why_and_the_roster_says_how_each_is(server, glade):
    glade.square("E2")
    expect(glade.page.locator("#aim .notice")).to_contain_text(re.compile(r"Pip can't attack Rat\. .*\d+ ft"))
    glade.press("Choose", "#aim")
    expect(glade.page.locator("#act h2")).to_have_text("Rat")

    server.api.do("place Pip D2", "set Rat hp 1", "Moss lie", "damage Moss 20", "give Fern asleep", "give Burr tangled")
    glade.view()
    expect(chip(glade, "Moss").locator(".chip-state")).to_have_text(re.compile("0/20 Dying"))
    expect(chip(glade, "Burr").locator(".chip-state")).to_have_text("20/20 Tangled")
    for name, sign in (("Moss", "#icon-drop"), ("Fern", "#icon-moon")):
        expect(glade.page.locator(f'.token[data-name="{name}"] .fallen use')).to_have_attribute("href", sign)

    glade.choose("Pip")
    expect(glade.page.locator('.target[data-name="Rat"]')).to_have_text("90% to hit")
    glade.square("E2")
    odds = glade.get("/api/odds", command="Pip attack Rat with thrust")
    assert odds["damage"] < 1 < odds["damage_dealt"]
    expect(glade.page.locator("#aim .option").first).to_contain_text(f"{odds['damage_dealt']:.1f} damage")


def test_healing_and_down_time_say_what_they_do_and_the_designer_hears_of_a_failed_backup(server, window, hands):
    server.begin("""
        system = "animalia"
        creature = [
          {name = "Pip", side = "allies", at = "A1", player = true, items = ["Medical Pack"], talents = ["Camp Cook"]},
          {name = "Moss", side = "allies", at = "A2", player = true},
          {name = "Rat", side = "foes", at = "F6"},
        ]
    """)
    table = hands(window())
    page = table.page
    table.type("dismiss Rat", "damage Moss 20")
    table.choose("Pip")
    table.press("Medical Pack", "#act")
    expect(page.locator("#act .targets .option .grow")).to_have_text(["Moss 0/20", "Pip 20/20"])
    table.tab("Designer")
    table.press("Rest")
    expect(page.locator("#form .odds")).to_contain_text(re.compile(r"Moss will die|\d+% to kill Moss"))
    table.type("heal Moss 20", "rest")
    expect(page.locator(".prompt .does")).to_contain_text("Satisfied")

    table.press("Close", "#form")
    table.type("add Moss 3 at E5 side foes hidden")
    last = table.view()["creatures"][-1]
    table.choose(last["name"])
    table.press("Reveal")
    revealed = next(each for each in table.view()["creatures"] if each["id"] == last["id"])
    assert revealed["name"] != last["name"]
    expect(page.locator("#act h2")).to_have_text(revealed["name"])

    folder = backups.folder_of(next(server.folder.glob("campaigns/*.wildtable")))
    shutil.rmtree(folder, ignore_errors=True)
    folder.touch()
    page.request.post("/api/prep/backups/make", data={})
    expect(page.locator("#banners")).to_contain_text("The last backup failed.")


def test_a_form_takes_the_map_clicks_and_keeps_its_draft(glade):
    form = glade.page.locator("#form")
    glade.tab("Designer")
    glade.press("Give a condition", "#side")
    form.get_by_role("combobox", name="Condition").select_option("tangled")
    form.get_by_label("Caused by").focus()
    glade.square("E2")
    glade.square("C2")
    glade.drag("B2", "C3")
    expect(form.locator("code")).to_have_text("give Pip tangled from Rat")
    assert glade.creature("Pip")["at"] == "B2"

    glade.page.keyboard.press("Escape")
    glade.page.reload()
    glade.tab("Designer")
    glade.press("Give a condition", "#side")
    expect(form).to_contain_text("Your unsaved draft is back.")
    glade.fill(DT="18")
    expect(glade.page.locator("#act .condition")).to_contain_text("DT 18")
    glade.press("Give a condition", "#side")
    expect(form.locator("code")).to_have_text("give Pip")

    glade.press("Remove a condition", "#side")
    expect(form.get_by_role("combobox", name="Condition").locator("option")).to_have_text(["Choose…", "tangled"])
    form.get_by_label("Who").select_option("Rat")
    expect(form).to_contain_text("Rat has none.")


def test_a_phone_keeps_its_tabs_and_its_done_button_in_reach(server, window, hands, glade):
    phone = window(server.api.tell("/api/invite")["link"], phone=True)
    phone.get_by_label("Your name").fill("Ann")
    phone.get_by_role("radio", name="Pip").tap()
    phone.get_by_role("button", name="Join the table").tap()
    ann = hands(phone)
    server.api.do("place Pip D2", "start allies")
    ann.view()
    assert tap_twice(ann, "Done")["you"]["done"]

    server.api.tell("/api/settings", paused=True)
    ann.press("Done", "#turn")
    toast, done = phone.locator(".toast").bounding_box(), phone.get_by_role("button", name="Done").bounding_box()
    assert toast["y"] >= done["y"] + done["height"]
    server.api.tell("/api/settings", paused=False)

    ann.press("Done", "#turn")
    server.api.do("dismiss Moss", "dismiss Fern", "dismiss Burr", "Pip attack Rat rolls 19 1")
    ann.view()
    ann.press("Done", "#turn")
    ann.press("Cancel", "#prompts")
    assert (ann.view()["waiting"], ann.view()["you"]["done"]) == ([], False)

    server.api.do("end", "Rat attack Pip rolls 15 2")
    expect(phone.locator("#turn strong")).to_have_text("The Designer is acting")
    expect(phone.locator(".chip.acting")).to_have_count(0)
    expect(phone.locator(".prompt")).to_be_visible()
    ann.tab("Log")
    phone.get_by_role("textbox", name="Command").tap()
    ann.press("Answer", "#prompts")
    ann.press("Pass", "#prompts")

    server.api.do("damage Rat 99", "damage Toad 99", "damage Stoat 99")
    expect(phone.locator("#log .line-victory")).to_contain_text("allies", ignore_case=True)
    expect(phone.locator("#turn")).to_contain_text("Allies won")
