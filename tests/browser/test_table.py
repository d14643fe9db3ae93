"""The Designer's laptop."""

import re

from playwright.sync_api import expect


def test_a_campaign_is_begun_from_the_start_page_and_resumed(window, hands):
    page = window()
    page.get_by_role("radio", name="Prowess").check()
    page.get_by_role("checkbox", name="Gravity").check()
    page.get_by_label("The campaign's name").fill("Tuesdays")
    page.get_by_role("button", name="Play").click()
    hands(page).type("gravity low")

    page.get_by_role("link", name="Campaigns").click()
    page.get_by_role("button", name="Play").click()
    assert hands(page).view()["scene"]["game"] == "Animalia"

    page.get_by_role("link", name="Campaigns").click()
    page.get_by_role("button", name="Resume Tuesdays").click()
    expect(page.locator("#scene")).to_contain_text("Gravity: low")


def test_the_game_is_as_it_was_after_a_restart(server, window, hands, glade):
    glade.type("start allies", "Pip move D2", "Pip attack Rat rolls 12 5")
    before = [glade.page.locator(part).inner_text() for part in ("#roster", "#log", "#turn", "#prompts")]

    server.kill()
    server.start()

    again = hands(window())
    assert [again.page.locator(part).inner_text() for part in ("#roster", "#log", "#turn", "#prompts")] == before
    again.press("Undo")
    assert again.creature("Rat")["hp"] == 20
    expect(again.page.locator("#act .pips")).to_have_text("3 AP")


def test_two_windows_stay_in_step_without_disturbing_each_other(window, hands, glade):
    other = hands(window())
    line = other.page.get_by_role("textbox", name="Command")
    line.press_sequentially("heal R")

    glade.type("damage Rat 7")

    expect(other.page.locator('#roster [data-name="Rat"]')).to_contain_text("13/20")
    other.page.keyboard.type("at 2\n")
    expect(glade.page.locator('#roster [data-name="Rat"]')).to_contain_text("15/20")


def test_attacks_stand_side_by_side_with_their_odds(glade):
    glade.type("start allies")
    glade.square("D2")
    glade.square("E2")

    card = glade.page.locator("#aim")
    expect(card.locator(".option").first).to_contain_text(re.compile("Thrust.*2 AP.*90% to hit"))
    expect(card.locator(".option").nth(1)).to_contain_text(re.compile("Slash.*2 AP.*80% to hit"))
    expect(card).to_contain_text("nobody reacts")
    card.get_by_text("Not now").click()
    expect(card.get_by_role("button", name="Feint").first).to_contain_text("needs Head 6")
    expect(glade.page.locator("#act .moving")).to_contain_text("double")


def test_a_move_that_provokes_asks_first_and_offers_the_reaction(glade):
    glade.type("place Pip D2", "start allies")
    glade.drag("D2", "B1")

    expect(glade.page.locator("#aim")).to_contain_text("Provokes Rat")
    assert glade.creature("Pip")["at"] == "D2"
    glade.press("Move", "#aim")
    glade.hit(glade.page.locator("#prompts .option").first)
    expect(glade.page.locator("#log")).to_contain_text(re.compile("Rat.*Pip.*against defense"))


def test_the_risks_of_thorns_and_of_bleeding_are_shown(glade):
    glade.square("A6")
    expect(glade.page.locator("#aim")).to_contain_text(re.compile(r"Dangerous ground: \d+%"))

    glade.type("damage Pip 20")
    expect(glade.page.locator("#act")).to_contain_text(re.compile(r"next DT \d+.*Ends:.*\d+% to die"))
    glade.page.get_by_role("link", name="Bleeding Out").click()
    expect(glade.page.locator(":target")).to_contain_text("Bleeding Out")


def test_an_area_shows_who_is_inside(glade):
    glade.choose("Moss")
    glade.press("Blast", "#act")
    glade.square("E3")

    expect(glade.page.locator("#aim .inside li > b")).to_have_text(["Rat", "Toad"])
    glade.press("Blast", "#aim")
    expect(glade.page.locator("#log")).to_contain_text(re.compile("Rat.*Toad"))


def test_overkill_is_accepted_with_a_note_and_an_effect(glade):
    glade.type("place Pip D2", "Pip attack Rat rolls 20 1")
    glade.press("Overkill", "#prompts")
    glade.fill(Note="<b>down</b> it goes", Effect="give", Condition="fallen")

    expect(glade.page.locator("#log")).to_contain_text("Overkill by Pip: <b>down</b> it goes")
    assert [each["name"] for each in glade.creature("Rat")["conditions"]] == ["fallen"]


def test_forms_take_squares_from_the_map_and_show_refusals(glade):
    glade.tab("Designer")
    glade.press("Add foes")
    glade.square("H1")
    glade.fill(Foe="Rat", Number="3")
    expect(glade.page.locator("#form [role=alert]")).to_contain_text("H1")

    glade.square("F5")
    glade.fill()
    expect(glade.page.locator("#roster .chip")).to_have_count(10)


def test_a_modules_verbs_get_forms(glade):
    glade.unfold("Checks and more")
    glade.press("Feel", "#act")
    glade.page.get_by_label("Advantage", exact=True).check()
    glade.fill(Emotion="anger", DT="9")

    assert glade.view()["log"][-1]["text"] == "Pip feel anger dt 9 advantage"


def test_time_that_could_kill_is_asked_about(glade):
    glade.tab("Designer")
    glade.press("Wait")
    glade.page.get_by_label("Fed").uncheck()
    glade.fill(**{"How long": "9", "Unit": "days"})

    expect(glade.page.get_by_role("dialog")).to_contain_text("could die")
    glade.press("Cancel", "dialog")
    glade.page.get_by_label("Fed").check()
    glade.fill()
    expect(glade.page.locator("#scene")).to_contain_text("Day 10")


def test_a_door_opens_on_a_click_and_the_ruler_measures(glade):
    glade.square("H3")
    expect(glade.page.locator(".door.open")).to_have_count(1)

    glade.press("Ruler")
    glade.drag("B2", "G4")
    expect(glade.page.locator(".ruler")).to_have_text("25 ft")
    assert glade.creature("Pip")["at"] == "B2"


def test_a_finger_on_the_square_beside_a_door_does_not_work_the_door(server, window, hands):
    server.begin("""
        system = "animalia"
        wall = [{ kind = "door", points = [[3, 1], [3, 2]] }]
        creature = [{ name = "Pip", side = "allies", at = "A2", player = true }]
    """)
    phone = hands(window(phone=True))
    phone.choose("Pip")
    phone.square("C2")
    expect(phone.page.get_by_role("dialog", name="Choices for C2")).to_be_visible()
    phone.press("Cancel", "#aim")
    (west, y), (east, _) = phone.spot("C2"), phone.spot("D2")
    phone.page.touchscreen.tap((west + east) / 2, y)
    expect(phone.page.locator(".door.open")).to_have_count(1)


def test_a_turn_by_keyboard(glade):
    glade.type("start allies")
    keys = glade.page.keyboard
    glade.page.locator("#log").focus()
    for key in ("m", "ArrowRight", "ArrowRight", "Enter", "ArrowRight", "Enter", "Enter"):
        keys.press(key)
        glade.view()
    expect(glade.page.locator("#log")).to_contain_text(re.compile("Pip moves from B2 to D2.*Pip attacks Rat"))

    keys.press("Control+z")
    expect(glade.page.locator("#log")).not_to_contain_text("attacks")
    keys.press("n")
    expect(glade.page.locator("#act h2")).to_have_text("Moss")
    keys.press("Shift+E")
    expect(glade.page.locator("#turn")).to_contain_text("Foes to act")


def test_a_mistyped_command_is_kept_and_explained(glade):
    line = glade.page.get_by_role("textbox", name="Command")
    line.fill("Pip atack Rat")
    line.press("Enter")

    expect(glade.page.locator("#command")).to_contain_text("Did you mean attack?")
    expect(line).to_have_value("Pip atack Rat")


def test_the_log_reads_back_to_its_beginning(glade):
    for count in range(45):
        glade.page.request.post("/api/command", data={"text": f"note line {count}."})
    expect(glade.page.locator("#log")).to_contain_text("line 44.")
    expect(glade.page.locator("#log")).not_to_contain_text("line 0.")

    glade.press("Earlier")
    expect(glade.page.locator("#log .entry")).to_have_count(45)


def test_the_log_follows_its_newest_line_unless_the_reader_has_gone_back(glade):
    def note(*counts):
        for count in counts:
            glade.page.request.post("/api/command", data={"text": f"note line {count}."})
        glade.view()

    note(*range(35))
    expect(glade.page.get_by_text("line 34.")).to_be_in_viewport()
    glade.page.get_by_text("line 1.").scroll_into_view_if_needed()
    note(35, 36, 37, 38)
    expect(glade.page.get_by_text("line 1.")).to_be_in_viewport()
    expect(glade.page.get_by_text("line 38.")).not_to_be_in_viewport()
    glade.type("note my own.")
    expect(glade.page.get_by_text("my own.")).to_be_in_viewport()


def test_an_unsaved_note_waits_for_its_own_campaign(server, glade):
    glade.tab("Notes")
    glade.page.context.set_offline(True)
    glade.page.get_by_label("Private notes").fill("The toad lies.")
    server.api.tell("/api/campaigns/new", game="prowess")
    server.api.tell("/api/notes", text="Another tale.")
    glade.page.context.set_offline(False)
    expect(glade.page.locator("#scene")).to_contain_text("First scene")
    glade.tab("Notes")
    assert glade.view()["notes"] == "Another tale."
    expect(glade.page.get_by_label("Private notes")).to_have_value("Another tale.")

    server.api.tell("/api/campaigns/open", id="The Glade")
    expect(glade.page.locator("#scene")).to_contain_text("The Glade")
    glade.tab("Notes")
    expect(glade.page.locator("#panel-notes small")).to_have_text("Saved")
    assert glade.view()["notes"] == "The toad lies."


def test_a_roll_shows_its_result_while_the_log_is_out_of_sight(glade):
    glade.tab("Notes")
    glade.press("Roll")
    expect(glade.page.locator("#caption")).to_contain_text("Designer rolls 1d20")
    glade.press("Undo")
    expect(glade.page.locator("#caption")).to_have_text("The table went back.")


def test_an_attack_offers_the_foe_likeliest_to_fall(glade):
    glade.type("place Pip D3", "damage Toad 35", "start allies")
    glade.choose("Pip")
    expect(glade.page.locator("#act .option", has_text="Thrust").first).to_contain_text("at Toad")


def test_the_start_page_restores_a_damaged_campaign(server, window, hands, glade):
    glade.type("damage Rat 7")
    server.api.tell("/api/prep/backups/make")
    glade.page.close()
    server.kill()
    next(server.folder.glob("campaigns/*.wildtable")).write_bytes(b"torn" * 500)

    page = window()
    expect(page.get_by_role("alert").first).to_contain_text("The Glade is damaged")
    page.get_by_role("button", name="Restore a backup").click()
    page.get_by_role("button", name="Restore it").click()

    assert hands(page).creature("Rat")["hp"] == 13
