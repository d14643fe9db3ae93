"""A Designer with a laptop, and friends with phones."""

import re

import pytest
from playwright.sync_api import expect

FRIENDS = {"Ann": "Pip", "Bo": "Moss", "Cy": "Fern", "Di": "Burr"}


@pytest.fixture
def invitation(glade):
    """The links for players and for a TV."""
    glade.tab("Seats")
    glade.press("Invite players")
    expect(glade.page.get_by_role("img", name="QR code")).to_be_visible()
    links = [glade.page.get_by_label(label).input_value() for label in ("Link for players", "Link for a TV")]
    glade.press("Done", "dialog")
    return links


@pytest.fixture
def join(invitation, window, hands):
    def join(name):
        page = window(invitation[0], phone=True)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("radio", name=FRIENDS[name]).tap()
        page.get_by_role("button", name="Join the table").tap()
        return hands(page)

    return join


def throw(phone, *faces):
    for index, face in enumerate(faces):
        phone.page.locator("#prompts input").nth(index).fill(str(face))
    phone.press("Enter", "#prompts")


def test_an_evening(server, glade, join):
    glade.tab("Designer")
    glade.hit(glade.page.get_by_label("Fog"))
    ann, bo, cy, di = phones = [join(name) for name in FRIENDS]
    glade.tab("Seats")
    glade.hit(glade.page.get_by_label("Allow real dice"))
    ann.tab("Seats")
    ann.hit(ann.page.get_by_label("I throw my own dice"))
    ann.tab("Act")
    glade.press("Start fight")
    glade.press("Allies", "dialog")

    # Ann takes her whole turn by touch, with her own dice. The stoat behind the door is no business of hers.
    expect(ann.page.locator("#turn")).to_contain_text("Your turn")
    assert "Stoat" not in ann.page.content()
    ann.square("D2")
    ann.press("Move", "#aim")
    ann.square("E2")
    ann.press("Thrust", "#aim")
    expect(ann.page.locator("#prompts")).to_contain_text("d20")
    throw(ann, 9)
    expect(ann.page.locator("#prompts")).to_contain_text("d8")
    throw(ann, 8)
    expect(glade.page.locator('#roster [data-name="Rat"]')).to_contain_text("8/20")
    expect(bo.page.locator('#roster [data-name="Rat"]')).to_contain_text("badly hurt")

    # Cy's move waits on the rat's reaction, and Bo is in the middle of a word when the server dies.
    cy.square("D4")
    cy.square("D4")
    expect(cy.page.locator("#prompts")).to_contain_text("Waiting for the Designer")
    cy.choose("Toad")  # the notice leaves the row of creatures free
    bo.tab("Log")
    bo.page.get_by_role("textbox", name="Command").fill("Moss def")
    server.kill()
    for seat in (glade, *phones):
        expect(seat.page.locator("#banners")).to_contain_text("Offline")
    server.start()
    glade.view()
    glade.press("Pass", "#prompts")
    expect(glade.page.locator("#log")).to_contain_text("Fern moves from B4 to D4")
    bo.page.reload()
    bo.tab("Log")
    expect(bo.page.get_by_role("textbox", name="Command")).to_have_value("Moss def")

    # Di's phone drops out, and catches up.
    di.view()
    di.page.context.set_offline(True)
    expect(di.page.locator("#banners")).to_contain_text("Offline")
    expect(glade.page.get_by_role("listitem", name="Di")).to_contain_text("away")
    bo.type("Moss defend")
    di.page.context.set_offline(False)
    di.tab("Log")
    expect(di.page.locator("#log")).to_contain_text(re.compile("Moss.*defen"))

    # The turn ends when the last of them is done.
    for phone in (ann, bo, cy):
        phone.press("Done", "#turn")
    expect(glade.page.locator("#turn")).to_contain_text("waiting for Di")
    di.press("Done", "#turn")
    expect(glade.page.locator("#turn")).to_contain_text("Foes to act")

    # The toad strikes at Fern, and Cy strikes back.
    glade.type("Toad attack Fern rolls 10 3")
    cy.hit(cy.page.locator("#prompts .option").first)
    expect(ann.page.locator("#roster [data-name=Fern]")).to_contain_text("15/20")
    expect(glade.page.locator("#log .entry").last).to_contain_text(re.compile("Fern.*Toad"))

    # The door opens on the stoat.
    glade.type("place Stoat I3", "door 1 open")
    for phone in phones:
        expect(phone.page.locator('.token[data-name="Stoat"]')).to_have_count(1)
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_choices_for_a_foe_close_when_another_takes_its_square(glade, join):
    ann = join("Ann")
    glade.type("place Pip D2", "start allies")
    ann.square("E2")
    expect(ann.page.locator("#aim")).to_contain_text("Rat")
    glade.type("damage Rat 1")
    ann.view()
    expect(ann.page.locator("#aim")).to_contain_text("Rat")
    glade.type("place Rat F2", "place Toad E2")
    expect(ann.page.locator("#aim")).to_be_empty()


def test_a_phone_finds_its_seat_again_when_its_campaign_is_reopened(server, glade, join):
    ann = join("Ann")
    server.api.tell("/api/campaigns/new", game="prowess")
    expect(ann.page.locator("main")).to_contain_text("another campaign")
    server.api.tell("/api/campaigns/open", id="The Glade")
    expect(ann.page.locator("#act h2")).to_have_text("Pip")


def test_a_tap_on_a_fallen_friend_offers_help(glade, join):
    ann = join("Ann")
    glade.type("start allies", "damage Moss 20")
    ann.square("B3")
    ann.press("Help", "#aim")
    expect(glade.page.locator("#log .entry").last).to_contain_text(re.compile("Pip helps Moss"))


def test_the_designer_asks_for_a_check_and_pauses(glade, join):
    ann = join("Ann")
    glade.tab("Designer")
    glade.press("Ask for a check")
    for name in ("Moss", "Fern", "Burr"):
        glade.page.get_by_role("checkbox", name=name).uncheck()
    glade.page.get_by_label("Skill").select_option("leg")
    glade.press("Ask", "dialog")
    ann.press("Roll", "#prompts")
    expect(glade.page.locator("#log")).to_contain_text(re.compile(r"Pip.*\+ 4 Leg"))

    glade.press("Pause")
    expect(ann.page.locator("#banners")).to_contain_text("paused")
    ann.square("C2")
    ann.square("C2")
    expect(ann.page.locator("#toasts")).to_contain_text("paused")
    assert glade.creature("Pip")["at"] == "B2"


def test_the_designer_decides_what_is_known_of_a_foe(glade, join, invitation, window):
    ann, tv = join("Ann"), window(invitation[1])
    toad = '#roster [data-name="Toad"]'
    expect(ann.page.locator(toad)).to_contain_text("unhurt")

    glade.choose("Toad")
    glade.page.get_by_label("Players know").select_option("hp")
    expect(ann.page.locator(toad)).to_contain_text("37/37")
    expect(tv.locator(toad)).to_contain_text("37/37")

    glade.press("Hide")
    expect(ann.page.locator(toad)).to_have_count(0)
    glade.page.get_by_role("link", name="View as").first.click()
    expect(glade.page.locator("#notices")).to_contain_text("what Ann sees")
    expect(glade.page.locator("#roster .chip")).to_have_count(6)

    glade.page.get_by_role("link", name="Characters").click()
    expect(glade.page.locator(".character b")).to_have_text(list(FRIENDS.values()))
    glade.page.get_by_role("link", name="Dice").click()
    glade.page.reload()
    glade.page.get_by_role("button", name="Roll").first.click()
    expect(glade.page.locator("#toasts")).to_contain_text("only looking")
    glade.page.get_by_role("link", name="Back to your seat").click()
    expect(glade.page.locator("#roster .chip")).to_have_count(7)

    glade.page.goto("/?as=a-seat-that-has-gone")
    glade.page.get_by_role("link", name="Back to the table").click()
    expect(glade.page.locator("#roster .chip")).to_have_count(7)


def test_a_tv_follows_the_creatures_on_a_large_map(server, window, hands):
    rows = "\\n".join(["." * 80] * 80)
    cast = '{name = "Pip", side = "allies", at = "B2", player = true}, {name = "Rat", side = "foes", at = "E5"}'
    server.begin(f'system = "animalia"\nmap = "{rows}"\ncreature = [{cast}]')
    tv = hands(window(server.api.tell("/api/invite")["watch_link"]))

    for places in ({}, {"Pip": "BR70", "Rat": "BT75"}):
        for name, square in places.items():
            server.api.do(f"place {name} {square}")
        server.api.do("start allies", "finish")
        tv.view()
        for name in ("Pip", "Rat"):
            expect(tv.page.locator(f'.token[data-name="{name}"]')).to_be_in_viewport(ratio=1)
        assert tv.spot("B1")[0] - tv.spot("A1")[0] > 30


def test_a_seat_is_reassigned_and_removed(glade, join):
    ann = join("Ann")
    glade.press("Reassign")
    glade.page.get_by_role("checkbox", name="Pip").uncheck()
    glade.page.get_by_role("checkbox", name="Burr").check()
    glade.press("Save", "dialog")
    expect(ann.page.locator("#act h2")).to_have_text("Burr")

    glade.press("New link")
    glade.press("Make a link", "dialog")
    expect(glade.page.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    ann.page.goto(glade.page.get_by_label("on their phone").input_value())
    glade.press("Done", "dialog")
    expect(ann.page.locator("#act h2")).to_have_text("Burr")

    glade.press("Remove Ann")
    glade.press("Remove", "dialog")
    expect(ann.page.locator("#map")).to_have_count(0)


def test_notes_written_offline_are_saved_later(glade, join):
    ann = join("Ann")
    ann.tab("Notes")
    ann.page.context.set_offline(True)
    ann.page.get_by_label("Private notes").fill("The toad lies.")
    expect(ann.page.locator("#panel-notes")).to_contain_text("Not saved yet")

    ann.page.context.set_offline(False)
    expect(ann.page.locator("#panel-notes small")).to_have_text("Saved")
    assert (ann.view()["notes"], glade.view()["notes"]) == ("The toad lies.", "")


def test_a_ping_shows_on_every_screen(glade, join):
    ann = join("Ann")
    glade.page.clock.install()
    glade.page.clock.pause_at(2**33)  # so that it can't fade before it is seen
    ann.press("Ping")
    ann.square("E5")
    expect(glade.page.locator(".flash.ping")).to_have_text("Ann")


def test_a_phone_pans_and_pinches_the_map_without_acting(glade, join):
    ann = join("Ann")
    touch = ann.page.context.new_cdp_session(ann.page)

    def slide(*fingers):
        """Each finger goes from one point to another."""
        for kind, end in (("touchStart", 0), ("touchMove", 1)):
            points = [{"id": id, "x": finger[end][0], "y": finger[end][1]} for id, finger in enumerate(fingers)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    slide((ann.spot("F5"), goal := ann.spot("D3")))
    assert ann.spot("F5") == pytest.approx(goal, abs=1)

    side = ann.spot("B1")[0] - ann.spot("A1")[0]
    slide(((150, 300), (100, 300)), ((250, 300), (300, 300)))
    assert ann.spot("B1")[0] - ann.spot("A1")[0] == pytest.approx(2 * side, abs=1)
    expect(ann.page.locator("#aim")).to_be_empty()
