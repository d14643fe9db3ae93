"""A network that loses replies, a phone that sleeps, and a window that was left open."""

from playwright.sync_api import expect

HIDE_TAB = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def drop_first_replies(page):
    """Let every post arrive, but lose the reply to its first copy. Return the list of what was sent."""
    sent = []

    def forward(route):
        request = route.request
        if request.method != "POST":
            return route.fallback()
        sent.append((request.url, request.post_data_buffer))
        if sent.count(sent[-1]) > 1:
            return route.fallback()
        route.fetch()
        return route.abort()

    page.route("**/api/**", forward)
    return sent


def test_a_phone_joins_and_plays_through_lost_replies_and_learns_that_its_seat_has_moved(server, window, hands):
    designer = server.begin().api
    page = window(designer.tell("/api/invite")["link"], phone=True)
    page.add_init_script("delete Crypto.prototype.randomUUID")
    sent = drop_first_replies(page)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("radio", name="Pip").tap()
    page.get_by_role("button", name="Join the table").tap()
    ann = hands(page)
    ann.type("Pip check arm")
    assert len(sent) == 2 * len(set(sent)) == 4

    ann.tab("Notes")
    page.unroute_all()
    page.context.set_offline(True)
    for _ in range(2):
        page.get_by_role("button", name="Roll").dispatch_event("click")
        expect(page.locator("#toasts")).to_contain_text("will be sent")
    page.context.set_offline(False)
    ann.view()
    assert len(designer.view()["log"]) == 3

    ann.tab("Seats")
    ann.press("Change your name")
    page.get_by_label("Name", exact=True).fill("Anna")
    ann.press("Save", "dialog")
    (seat,) = [seat for seat in designer.view()["seats"] if seat["role"] == "player"]
    assert seat["name"] == "Anna"

    page.evaluate(HIDE_TAB, True)
    designer.tell("/api/seats/link", seat=seat["id"])
    page.evaluate(HIDE_TAB, False)
    expect(page.get_by_text("moved to a new link or removed")).to_be_visible()


def test_the_designer_is_shown_a_new_invitation_and_a_stale_window_changes_nothing(server, glade):
    page = glade.page
    server.player("Ann", "Pip")
    glade.tab("Seats")
    glade.press("Remove Ann")
    glade.press("Remove", "dialog")
    expect(page.get_by_role("dialog", name="The invitation has changed")).to_be_visible()
    expect(page.get_by_label("Link for players")).to_have_value(server.api.read("/api/invite")["link"])

    page.goto("/prep")
    drop_first_replies(page)
    post = "async ([url, body]) => (await import('/static/js/api.js')).post(url, body ?? new Blob([%r]))"
    post %= 'system = "animalia"'
    assert page.evaluate(post, ["/api/prep/scenes/upload?name=crypt.toml", None])["ok"]
    assert len(server.api.read("/api/prep/scenes")["scenes"]) == 2
    server.api.tell("/api/campaigns/new", game="prowess", name="Other")
    server.api.tell("/api/prep/scenes/add", name="Cave")
    assert "Other is open now" in page.evaluate(post, ["/api/prep/scenes/delete", {"scene": 1}])["error"]
    assert len(server.api.read("/api/prep/scenes")["scenes"]) == 2
