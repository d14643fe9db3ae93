"""Remake the pictures in docs/img, from a seeded sample fight.

Run it in the environment that `python3 run.py test` makes: .venv/bin/python docs/tools/screenshots.py
The tokens need an emoji font, such as Debian's fonts-noto-color-emoji.
"""

import io
import os
import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

DOCS = Path(__file__).parents[1]
sys.path.insert(0, str(DOCS.parent / "tests"))
DRIVER = import_module("browser.conftest")  # The browser tests' helpers drive the pages.
GAP = 24


def picture(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def save(name: str, *pictures: Image.Image) -> None:
    """Side by side, in few enough colours to stay small."""
    sheet = Image.new("RGB", (sum(each.width + GAP for each in pictures) - GAP, pictures[0].height), "white")
    for place, each in enumerate(pictures):
        sheet.paste(each, (place * (each.width + GAP), 0))
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(DOCS / "img" / f"{name}.png", optimize=True)


def main() -> None:
    (DOCS / "img").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("WILDTABLE_BROWSER") or shutil.which("chromium")
        )
        server = DRIVER.ServerProcess(Path(folder))

        def window(link: str, device: dict[str, object], **options: str) -> Page:
            page = browser.new_context(**device, **options).new_page()
            page.goto(link)
            return page

        try:
            server.begin("animalia")
            table = DRIVER.TablePage(window(server.link, DRIVER.LAPTOP))
            table.type("start allies", "Wren move G5", "Wren attack Wart rolls 11 7 4")
            table.type("Tuck move H8", "Tuck move J8", "Tuck attack Scrag rolls 9 1", "Pip move J7")
            table.page.reload()
            table.view()
            table.square("K8")
            save("table", picture(table.page))

            table.tab("Seats")
            table.press("Invite players")
            phone = window(table.page.get_by_label("Link for players").input_value(), DRIVER.PHONE, color_scheme="dark")
            phone.get_by_label("Your name").fill("Player 1")
            phone.get_by_role("radio", name="Pip").check()
            joining = picture(phone)
            phone.get_by_role("button", name="Join the table").tap()
            player = DRIVER.TablePage(phone)
            turn = picture(phone)
            player.square("K7")
            save("phone", joining, turn, picture(phone))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
