"""Managing campaigns on the start page."""

from playwright.sync_api import expect


def test_campaigns_are_named_renamed_deleted_and_restored(server, window):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    server.begin("animalia")
    (path,) = (server.folder / "campaigns").glob("*.wildtable")
    page = window(phone=True)
    page.goto("/start")
    page.get_by_label("The campaign's name").fill("x" * 61)
    press("Play")
    expect(page.get_by_text("at most 60 characters")).to_be_visible()

    press(f"Rename {path.stem}")
    expect(page.get_by_label("Name", exact=True)).to_have_value(path.stem)
    page.get_by_label("Name", exact=True).fill("Marsh Saga")
    press("Rename")
    press("Delete Marsh Saga")
    press("Delete")
    page.get_by_text("Deleted campaigns (1)").click()
    expect(page.get_by_label("The campaign's name")).to_have_value("x" * 61)
    page.get_by_role("button", name="Bring back Marsh Saga").dblclick()
    press("Resume Marsh Saga")
    page.wait_for_url(f"{server.url}/")

    server.api.tell("/api/prep/backups/make")
    server.kill()
    path.with_stem("Marsh Saga").unlink()
    server.start()
    page.goto("/")
    expect(page.get_by_role("alert").first).to_contain_text("The file of Marsh Saga is gone.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    press("Restore Marsh Saga")
    press("Restore it")
    expect(page).to_have_title("Marsh Saga · Wildtable")
