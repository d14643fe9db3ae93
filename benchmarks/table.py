"""How soon a move shows on the last of six screens, against a bare post-and-push on the same server.

Usage: python benchmarks/table.py [COMMANDS_IN_THE_LONG_CAMPAIGN] [TAPS]

A Designer, four phones and a TV are each a Chromium context, on a 60 x 60 map with 40 creatures and fog. The clock
starts when a finger lifts from a phone's Move button, for a random square, and stops after the last screen's next frame
shows it; `odds` runs on until every screen has its new odds too. The bare page has one button, which posts, and shows
the number that is pushed to it. Figures are medians. The long campaign is played through the same server process, so
its memory includes whatever that has gathered. All six screens share this machine's cores, so `alone` also times one
phone by itself.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import httpx2
import psutil
from fastapi.responses import HTMLResponse, StreamingResponse
from msgspec import Raw
from playwright.sync_api import sync_playwright

import wildtable
from wildtable.grid.squares import column_name
from wildtable.store.scene import build_scene
from wildtable.web.listening import LOOPBACK, Listener, bind_port
from wildtable.web.rate_limit import RateLimit
from wildtable.web.server import Server
from wildtable.web.streams import Streams

SIDE, CREATURES, SHORT = 60, 40, 200
QUIET = 0.5  # seconds around a tap, in which this program leaves the processor to the table
HEROES = ["Ash", "Birch", "Cedar", "Dock"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
BOW = {"name": "shot", "type": "piercing", "skill": "arm", "level": 1, "range": 60}

# Gives the times of the next tap, of the frame that shows its result, and of the frame that has the new odds too.
WATCH = """() => {
  const main = document.getElementById("main"), was = main.dataset.stamp;
  const frameWhen = (test) => new Promise((done) => new MutationObserver((_, observer) => {
    if (!test()) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.timeOrigin + performance.now())));
  }).observe(main, { attributes: true }));
  addEventListener("pointerup", (event) => (window.tapped = performance.timeOrigin + event.timeStamp), { once: true });
  const changed = () => main.dataset.stamp !== was;
  window.drawn = Promise.all([frameWhen(changed), frameWhen(() => changed() && main.ariaBusy !== "true")]);
}"""
AIM = """async (square) => (await import("/static/js/table/targeting.js")).openTargetCard(square)"""
BARE = '<meta name="viewport" content="width=device-width"><button>Move</button><main id="main"></main>'
FOLLOW_BARE = """() => {
  const main = document.getElementById("main");
  const show = ({ data }) => (main.dataset.stamp = main.textContent = data);
  new EventSource("/bare/events").addEventListener("view", show);
  document.querySelector("button").onclick = () => fetch("/bare", { method: "POST" });
}"""


def dungeon():
    """Halls of 12 x 12 with wide doorways, pillars and rough ground, and some thin walls and doors."""
    random = Random(1)

    def ground(x, y):
        if (x % 12 == 11 and y % 12 not in (4, 5, 6)) or (y % 12 == 11 and x % 12 not in (4, 5, 6)):
            return "#"
        return random.choices(".#,-", [90, 2, 6, 2])[0]

    rows = ["".join(ground(x, y) for x in range(SIDE)) for y in range(SIDE)]
    floor = [(x, y) for y in range(SIDE) for x in range(SIDE) if rows[y][x] == "."]
    middle = [(x, y) for x, y in floor if 24 <= x < 35 and 24 <= y < 35]
    places = random.sample(middle, 10) + random.sample(sorted(set(floor) - set(middle)), CREATURES - 10)
    names = HEROES + [f"Foe{number}" for number in range(CREATURES - len(HEROES))]
    creatures = [
        {"name": name, "side": "allies" if name in HEROES else "foes", "player": name in HEROES, "hp": 500}
        | {"at": f"{column_name(x)}{y + 1}", "weapons": ["Bow"]}
        for name, (x, y) in zip(names, places, strict=True)
    ]
    walls = [
        {"points": [[x, y], [x + 1, y], [x + 1, y + 1]], "kind": random.choice(["wall", "wall", "door"])}
        for x, y in random.sample(floor, 60)
    ]
    weapons = [{"name": "Bow", "damage": "1d6", "attacks": [BOW]}]
    return build_scene(
        {"system": "animalia", "map": "\n".join(rows), "wall": walls, "weapon": weapons, "creature": creatures}
    )


def serve(folder):
    """The real server, with the bare routes beside its own and no limit on requests."""
    server, streams, count = Server(folder), Streams(), [0]
    server.rate_limit = RateLimit(burst=float("inf"))
    server.begin(dungeon(), "Long", seed=1)
    listener = Listener(server, bind_port(LOOPBACK, 0, 0), LOOPBACK)

    @listener.app.get("/bare")
    async def page():
        return HTMLResponse(BARE)

    @listener.app.get("/bare/events")
    async def events():
        stream = streams.follow("bare", lambda: {"count": Raw(b"%d" % count[0])})
        return StreamingResponse(stream, media_type="text/event-stream")

    @listener.app.post("/bare")
    async def push():
        count[0] += 1
        streams.wake()

    print(f"http://{LOOPBACK}:{listener.port}/enter/{server.memory.key}", flush=True)
    asyncio.run(listener.run())


class SixScreens:
    def __init__(self, link, browser):
        self.url, self.random, self.commands = link.split("/enter/")[0], Random(2), 0
        self.api = httpx2.Client(base_url=self.url, trust_env=False, timeout=60)
        self.api.get(link)
        self.post("/api/settings", fog=True)
        self.post("/api/me", always_pass=True)
        invitation = self.post("/api/invite")
        links = [link, *[invitation["link"]] * len(HEROES), invitation["watch_link"]]
        self.contexts = [browser.new_context(**size) for size in (LAPTOP, *[PHONE] * len(HEROES), LAPTOP)]
        for context, entrance in zip(self.contexts, links, strict=True):
            context.request.get(entrance)
        for context, hero in zip(self.contexts[1:], HEROES, strict=False):
            context.request.post(f"{self.url}/api/join", data={"name": hero, "creature": hero})
            context.request.post(f"{self.url}/api/me", data={"always_pass": True})
        self.do("start allies")

    def post(self, path, **body):
        return self.api.post(path, json=body).raise_for_status().json()

    def do(self, *commands):
        for text in commands:
            self.post("/api/command", text=text)
            self.commands += 1

    def some_move(self, name):
        reach = self.api.get("/api/preview", params={"creature": name}).json()["reach"]
        return self.random.choice([step["command"] for step in reach.values()] or [f"{name} defend"])

    def play_until(self, commands):
        """Rounds in which the heroes wander and the foes roll checks and take damage."""
        while self.commands < commands:
            foes = [f"Foe{self.random.randrange(CREATURES - len(HEROES))}" for _ in range(6)]
            self.do(self.some_move(self.random.choice(HEROES)), "end", self.some_move(foes[0]))
            self.do(*[text for foe in foes for text in (f"{foe} check leg", f"damage {foe} 1d4", f"heal {foe} 4")])
            self.do("end")

    def screens(self, path, contexts=None):
        pages = [context.new_page() for context in contexts or self.contexts]
        for page in pages:
            page.goto(self.url + path)
            if path == "/bare":
                page.evaluate(FOLLOW_BARE)
            page.wait_for_selector("#main[data-stamp]", state="attached")
        return pages

    def time_bare(self, taps):
        """With no table page open, since those would take the processor from it."""
        pages = self.screens("/bare")
        times = [last_screen(pages, pages[1 + tap % len(HEROES)]) for tap in range(taps)]
        for page in pages:
            page.close()
        return median(shown for shown, _ in times)

    def time_taps(self, taps, alone=False):
        """On all six screens or, `alone`, with only the first phone's open."""
        pages, times = self.screens("/", self.contexts[1:2] if alone else None), []
        for tap in range(taps):
            seat = 0 if alone else tap % len(HEROES)
            if tap and not seat:
                self.do("end", "end")
            move = self.some_move(HEROES[seat])
            while not self.contexts[1 + seat].request.get(f"{self.url}/api/odds", params={"command": move}).ok:
                move = self.some_move(HEROES[seat])  # that one led through ground which the party hasn't seen
            phone = pages[0 if alone else 1 + seat]
            phone.wait_for_selector("#main[aria-busy=false]")
            phone.evaluate(AIM, move.split()[-1])
            times.append(last_screen(pages, phone))
        for page in pages:
            page.close()
        self.do("end", "end")
        return [median(each) for each in zip(*times, strict=True)]

    def opening(self):
        """Milliseconds from asking for the campaign to having its first view."""
        times = []
        self.post("/api/campaigns/new", game="animalia", name="Other")
        for _ in range(7):
            self.post("/api/campaigns/open", id="Other")
            start = time.perf_counter()
            self.post("/api/campaigns/open", id="Long")
            self.api.get("/api/view")
            times.append(1000 * (time.perf_counter() - start))
        return median(times)


def last_screen(pages, phone):
    """Milliseconds from a tap on the phone's Move until every page shows it, and until each has its new odds."""
    box = phone.get_by_role("button", name=re.compile(r"^Move( \d|$)")).bounding_box()
    for page in pages:
        page.evaluate(WATCH)
    time.sleep(QUIET)
    phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    time.sleep(QUIET)
    frames, start = [page.evaluate("window.drawn") for page in pages], phone.evaluate("window.tapped")
    return [max(times) - start for times in zip(*frames, strict=True)]


def main(long=20_000, taps=24):
    print(f"wildtable {wildtable.__version__} ({wildtable.build()})")
    print(f"{'commands':>9} {'bare ms':>8} {'table ms':>9} {'ratio':>6} {'odds ms':>8} {'alone ms':>9}", end=" ")
    print(f"{'opening ms':>11} {'server MB':>10}")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = subprocess.Popen([sys.executable, __file__, "serve", folder], stdout=subprocess.PIPE, text=True)
        try:
            path = os.environ.get("WILDTABLE_BROWSER") or shutil.which("chromium")
            screens = SixScreens(server.stdout.readline().strip(), playwright.chromium.launch(executable_path=path))
            for commands in (SHORT, long):
                screens.play_until(commands)
                bare, (table, odds) = screens.time_bare(taps), screens.time_taps(taps)
                alone, _ = screens.time_taps(taps, alone=True)
                megabytes = psutil.Process(server.pid).memory_info().rss / 1e6
                figures = f"{bare:8.0f} {table:9.0f} {table / bare:6.1f} {odds:8.0f} {alone:9.0f}"
                print(f"{screens.commands:9,} {figures} {screens.opening():11.0f} {megabytes:10.0f}", flush=True)
        finally:
            server.kill()
            server.wait()


if __name__ == "__main__":
    if sys.argv[1:2] == ["serve"]:
        serve(Path(sys.argv[2]))
    else:
        main(*map(int, sys.argv[1:]))
