"""A real server on loopback, and browser windows on it. An error in any window's console fails the test."""

import os
import re
import shutil
import sys
import time
from contextlib import closing, nullcontext
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import ServerProcess

from wildtable.grid.board import Board
from wildtable.grid.squares import coordinates
from wildtable.grid.walls import UNIT, Segment
from wildtable.web.rate_limit import BURST, PER_SECOND, RateLimit

from .forking import Forker

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TIMEOUT = 30_000

# Chromium loads its address bar's pages in every new window, which costs about as much as loading ours. The switch
# replaces Playwright's own list of features, so the ones from that list that matter here are repeated.
DISABLED_FEATURES = [
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIOmniboxAimPopup", "WebUIOmniboxPopup", "WebUIReloadButton"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "HttpsUpgrades", "PaintHolding", "Translate"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "SpareRendererForSitePerProcess"),
]
IDLE = "main[aria-busy=false][data-online=true]"
IS_ON_PAGE = "(selector) => document.querySelector(selector) !== null"


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


class TablePage:
    """What a person does at the table page. Each step waits until the page has caught up with it."""

    def __init__(self, page):
        self.page = page
        self.touch = page.viewport_size == PHONE["viewport"]
        self._pace = RateLimit(BURST * 0.7, PER_SECOND * 0.9)
        self._unpaced_requests = 0
        page.on("request", self._count_request)
        self.view()

    def _count_request(self, request):
        if "/api/" in request.url:
            self._unpaced_requests += 1

    def view(self):
        """Return this seat's view, once the page shows it."""
        self._wait_for(IDLE)
        self.last_view = self.get("/api/view")
        self._wait_for(f'{IDLE}[data-stamp="{self.last_view["stamp"]}"]')
        return self.last_view

    def _wait_for(self, selector):
        """It looks every few milliseconds, where `expect` would soon wait half a second between looks."""
        self.page.wait_for_function(IS_ON_PAGE, arg=selector, polling=10)

    def get(self, path, **query):
        """Return a route's JSON. It first waits until the seat's rate limit has room for it and the page's requests."""
        requests, self._unpaced_requests = self._unpaced_requests + 1, 0
        for _ in range(requests):
            while not self._pace.take("seat"):
                time.sleep(0.01)
        return self.page.request.get(re.match(r"http://[^/]+", self.page.url)[0] + path, params=query).json()

    def creature(self, name):
        return next(creature for creature in self.view()["creatures"] if creature["name"] == name)

    def hit(self, locator):
        self._tap_or_click(locator)
        self.view()

    def _tap_or_click(self, locator):
        self.part_from_last_press()
        locator.tap() if self.touch else locator.click()

    def part_from_last_press(self):
        """Tests press faster than people do. A key between two presses keeps them from being one double tap."""
        self.page.keyboard.down("Shift")
        self.page.keyboard.up("Shift")

    def press(self, name, within="body"):
        """Press the first button whose name starts with those words."""
        self.hit(self.page.locator(within).get_by_role("button", name=re.compile(rf"^{re.escape(name)}\b")).first)

    def tab(self, name):
        self.hit(self.page.get_by_role("tab", name=name))

    def choose(self, name):
        self._tap_or_click(self.page.locator(f'#roster [data-name="{name}"]'))
        self._wait_for(IDLE)

    def spot(self, square):
        """Return the middle of a square, in the window's pixels."""
        x, y = coordinates(square)
        return self.page.locator("#map").evaluate(
            "(map, at) => { const { x, y } = new DOMPoint(...at).matrixTransform(map.getScreenCTM()); return [x, y] }",
            [x + 0.5, y + 0.5],
        )

    def square(self, square):
        self._press_square(square)
        self.view()

    def _press_square(self, square):
        self.part_from_last_press()
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.spot(square))

    def type(self, *commands):
        self.tab("Log")
        line = self.page.get_by_role("textbox", name="Command")
        for command in commands:
            line.fill(command)
            line.press("Enter")
            expect(line).to_have_value("")
            self.view()

    def fill(self, **fields):
        """Fill in the open form, by its labels, and send it."""
        form = self.page.locator("#form")
        for label, value in fields.items():
            control = form.get_by_label(re.compile(f"^{label}")).last
            control.select_option(value) if control.evaluate("e => e.options") else control.fill(value)
        self.press("Do it", "#form")

    def unfold(self, title):
        self.hit(self.page.locator("#act summary", has_text=title))

    def drag(self, start, end):
        self.page.mouse.move(*self.spot(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(end), steps=4)
        self.page.mouse.up()
        self.view()

    def fight(self, name):
        """Make the creature's best attack, or else walk towards a foe. Return whether it did either."""
        view, can = self.last_view, self.get("/api/preview", creature=name)
        actor = next(each for each in view["creatures"] if each["name"] == name)
        foes = {each["name"]: each["at"] for each in view["creatures"] if each["up"] and each["side"] != actor["side"]}
        aims = [aim for button in can["buttons"] for aim in button["aims"] if aim["target"] in foes and aim["damage"]]
        if aims:
            self.choose(name)
            self._press_square(max(aims, key=lambda aim: aim["damage"])["square"])
            self.hit(self.page.locator("#aim .option").first)
            return True
        steps = steps_from(foes.values(), view["map"])
        goal = min([actor["at"], *can["reach"]], key=lambda square: steps.get(square, len(steps)))
        if goal == actor["at"]:
            return False
        self.choose(name)
        self.square(goal)
        if self.page.locator("#aim .option").count():
            self.press("Move", "#aim")
        return True


def steps_from(squares, map):
    """Return how many steps each square is from the nearest of `squares`."""
    walls = [
        Segment(*(round(number * UNIT) for number in (*start, *end)), True)
        for wall in map["walls"]
        if not wall["open"]
        for start, end in pairwise(wall["points"])
    ]
    board = Board(map["rows"], walls, False)
    queue = [board.square(name) for name in squares]
    steps = dict.fromkeys(queue, 0)
    for square in queue:
        for step in board.steps(square):
            if step not in steps:
                steps[step] = steps[square] + 1
                queue.append(step)
    return {board.name(square): count for square, count in steps.items()}


class ForkedServer(ServerProcess):
    def __init__(self, folder, forker):
        super().__init__(folder)
        self.forker = forker

    def start(self):
        options = ["--no-browser", "--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.folder)]
        self.process = self.forker.start(["serve", *options])
        found = re.search(r"(http://[\d.]+:(\d+))/enter/\S+", self.process.stdout.readline())
        assert found, "the server didn't start"
        self.link, self.url, self.port = found[0], found[1], int(found[2])
        return self


@pytest.fixture(scope="package")
def chromium():
    """The browser that WILDTABLE_BROWSER names, or Chromium from PATH, or Playwright's own."""
    path = os.environ.get("WILDTABLE_BROWSER") or shutil.which("chromium") or shutil.which("chromium-browser")
    expect.set_options(timeout=TIMEOUT)
    switches = ["--disable-gpu", f"--disable-features={','.join(DISABLED_FEATURES)}"]
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path, args=switches)) as browser,
    ):
        yield browser


@pytest.fixture(scope="package")
def forker():
    """None on systems where forking is missing or unsafe."""
    with closing(Forker()) if sys.platform == "linux" else nullcontext() as forker:
        yield forker


@pytest.fixture
def server(tmp_path, forker):
    server = ForkedServer(tmp_path / "data", forker) if forker else ServerProcess(tmp_path / "data")
    yield server
    server.kill()


@pytest.fixture
def window(chromium, server):
    """Opens a link, by default the Designer's, on a device of its own."""
    contexts, errors = [], []

    def note_error(message):
        """A refusal or an outage is noted in the console too, and is no fault."""
        if message.type == "error" and not re.search(r"status of 4\d\d|net::ERR_", message.text):
            errors.append(message.text)

    def open_window(link=None, phone=False):
        if not server.process:
            server.start()
        contexts.append(
            chromium.new_context(**(PHONE if phone else LAPTOP), base_url=server.url, reduced_motion="reduce")
        )
        contexts[-1].set_default_timeout(TIMEOUT)
        page = contexts[-1].new_page()
        page.on("console", note_error)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(link or server.link)
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def designer(server, window):
    """The Designer's laptop, at Animalia's sample fight."""
    server.begin("animalia")
    return window()


@pytest.fixture
def glade(server, window):
    """The Designer's table page, at a small scene that no shipped content can change."""
    server.begin((Path(__file__).parent / "glade.toml").read_text(encoding="utf-8"))
    return TablePage(window())


@pytest.fixture
def hands():
    """Wraps a window in a `TablePage`."""
    return TablePage
