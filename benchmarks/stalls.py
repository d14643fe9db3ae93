"""How long one seat's work holds up another seat, at the largest sizes. No wait should be over 0.1 s.

Usage: python benchmarks/stalls.py [PATTERN...]

A real server runs in a process of its own. The Designer and two players listen to its events, and a third player keeps
asking for a distance. Each row gives its own time, the longest that the asking player waited, and the most processor
time that the server's event loop spent without a pause. Other programs lengthen the first two, but hardly the last.
Each PATTERN picks the rows whose names match it. The exit status is 1 if any wait was too long.
"""

import asyncio
import re
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from random import Random

import httpx2
from msgspec.structs import replace
from PIL import Image

import wildtable
from wildtable import Table
from wildtable.core import limits
from wildtable.grid.square_set import SquareSet
from wildtable.grid.squares import column_name
from wildtable.store.campaign import StoredScene
from wildtable.store.scene import build_scene
from wildtable.table.party_sight import Explored
from wildtable.web.listening import LOOPBACK, Listener, bind_port
from wildtable.web.rate_limit import RateLimit
from wildtable.web.server import Server

LONGEST_WAIT = 0.1
SETTLE = 0.3  # seconds after a reply, in which the server sends every seat its new view
SIDE, ROOM, COMMANDS = limits.MAP_SIDE, 8, 50_000
HEROES = ["Ash", "Birch", "Cedar"]
STING = {"name": "sting", "type": "piercing", "skill": "arm", "level": 1}


def square(x, y):
    return f"{column_name(x)}{y + 1}"


def creatures(corner, foes):
    """The heroes in a row, and the foes in a block below them."""
    heroes = [{"name": name, "side": "allies", "player": True} for name in HEROES]
    crowd = heroes + [{"name": f"Foe{number}", "side": "foes"} for number in range(foes)]
    return [each | {"hp": 50, "at": square(corner + n % 6, corner + n // 6)} for n, each in enumerate(crowd)]


def rooms():
    """Rooms whose walls are drawn in half squares, as an imported map's are. Each side has a gap, or a door."""
    random, walls = Random(1), []
    for line in range(ROOM, SIDE, ROOM):
        for start in range(0, SIDE, ROOM):
            spans = [(start + half / 2, start + half / 2 + 0.5, "wall") for half in range(16) if half // 2 != 3]
            spans += [(start + 3, start + 4, "door")] * (line % 32 == 16)
            for a, b, kind in spans:
                walls += [{"points": ends, "kind": kind} for ends in ([[a, line], [b, line]], [[line, a], [line, b]])]
    while len(walls) < limits.WALL_SEGMENTS - 10:
        x, y = random.randrange(SIDE), random.randrange(SIDE)
        walls.append({"points": [[x + 0.1, y + 0.1], [x + 0.3, y + 0.2]]})
    return walls


def fences():
    """Short walls in every other row. Some light passes between them, so thousands cast a shadow that matters."""
    corners = [(n % SIDE, n // SIDE * 2 + 1) for n in range(limits.WALL_SEGMENTS - 10)]
    return [{"points": [[x, y], [x + 0.4, y]], "kind": "wall" if x % 50 else "door"} for x, y in corners]


def field(number=0):
    rows = "\n".join(["." * 30] * 30)
    return build_scene({"system": "animalia", "title": f"Field {number}", "map": rows, "creature": creatures(1, 6)})


def large_map(path, walls, explored=False):
    """A small scene is open, and the large one is scene 1."""
    rows = "\n".join(["." * SIDE] * SIDE)
    game = build_scene({"system": "animalia", "map": rows, "wall": walls, "fog": True, "creature": creatures(97, 30)})
    if explored:
        Explored(SquareSet.from_digits("1" * SIDE * (SIDE - 50) + "0" * SIDE * 50), ()).store_in(game)
    with Table.begin(field(), "Field", seed=1, save=path) as table:
        table.scenes.add(game, "Dungeon")


def long_campaign(path, scenes):
    """One command is played as in the terminal, and its entry is then stored again and again."""
    with Table.begin(field(), "Field", seed=1, save=path) as table:
        table.do("Ash check arm")
        campaign, entry = table.campaign, table.history()[-1]
        stored = StoredScene(table.game.setup.data, table.game.dump())
        with campaign.database.transaction():
            for number in range(1, scenes):
                table.scenes.add(field(number))
            for _ in range(COMMANDS):
                campaign.append(replace(entry, number=campaign.cursor + 1, serial=campaign.entries_made), stored)


def serve(folder):
    """The real server, with no limit on requests, and a route that tells the longest stretch of its event loop."""
    server, stretches = Server(folder), [0.0]
    server.rate_limit = RateLimit(burst=float("inf"))
    server.open("Stalls")
    listener = Listener(server, bind_port(LOOPBACK, 0, 0), LOOPBACK)

    @listener.app.get("/longest-stretch")
    async def longest_stretch():
        longest, stretches[:] = max(stretches), [0.0]
        return longest

    async def run():
        serving = asyncio.create_task(listener.run())
        while not serving.done():
            start = time.thread_time()
            await asyncio.sleep(0.002)
            stretches.append(time.thread_time() - start)

    print(f"http://{LOOPBACK}:{listener.port}/enter/{server.memory.key}", flush=True)
    asyncio.run(run())


class Seat:
    def __init__(self, link):
        self.http = httpx2.Client(base_url=link.split("/enter/")[0], trust_env=False, timeout=120)
        self.http.get(link)

    def send(self, method, path, **parts):
        reply = self.http.request(method, path, **parts)
        assert reply.is_success, f"{path}: {reply.text}"
        return reply

    def get(self, path, **params):
        return self.send("GET", path, params=params)

    def post(self, path, **body):
        return self.send("POST", path, json=body)

    def do(self, text):
        self.post("/api/command", text=text)

    def listen(self):
        with suppress(httpx2.TransportError), self.http.stream("GET", "/api/events") as events:
            for _ in events.iter_raw():
                pass


class Party:
    """The seats at one server."""

    def __init__(self, link):
        self.designer = Seat(link)
        invitation = self.designer.post("/api/invite").json()["link"]
        self.player, other, self.asker = players = [Seat(invitation) for _ in HEROES]
        for seat, hero in zip(players, HEROES, strict=True):
            seat.post("/api/join", name=hero, creature=hero)
        for seat in (self.designer, self.player, other):
            threading.Thread(target=seat.listen, daemon=True).start()

    def keep_asking(self, done):
        longest = 0
        while not done.wait(0.005):
            start = time.perf_counter()
            self.asker.get("/api/distance", **{"from": "A1", "to": "B2"})
            longest = max(longest, time.perf_counter() - start)
        return longest

    def time(self, name, work):
        time.sleep(SETTLE)
        self.designer.get("/longest-stretch")
        with ThreadPoolExecutor() as pool:
            asking, start = pool.submit(self.keep_asking, done := threading.Event()), time.perf_counter()
            try:
                work(self)
                own = time.perf_counter() - start
                time.sleep(SETTLE)
            finally:
                done.set()
        wait = asking.result()
        stretch = self.designer.get("/longest-stretch").json()
        verdict = "  too long" * (wait > LONGEST_WAIT)
        print(f"{name:44} {own * 1000:7.0f} {wait * 1000:10.0f} {stretch * 1000:8.0f}{verdict}", flush=True)
        return wait


def edit(**change):
    return lambda party: party.designer.post("/api/maps/change?scene=1", **change)


def save_homebrew(party):
    party.designer.post(
        "/api/prep/content/save", kind="weapon", entry={"name": "Pin", "damage": "1d4", "attacks": [STING]}
    )


def set_background(party):
    Image.linear_gradient("L").resize((2000, 2000)).save(picture := BytesIO(), "JPEG")
    party.designer.send("POST", "/api/maps/background?scene=1", content=picture.getvalue())


def restore(party):
    backup = party.designer.get("/api/prep/campaign").json()["backups"][0]
    party.designer.post("/api/prep/backups/restore", backup=backup["id"])


def open_dungeon(party):
    party.designer.post("/api/prep/scenes/open", scene=1, stand_ins=True)


PREPARING_ROWS = {
    "set a house rule": lambda party: party.designer.post("/api/prep/rules/set", name="wide_margin", value=5),
    "list the scenes": lambda party: party.designer.get("/api/prep/scenes"),
}
WIDE_AREA = f"area {square(99, 99)} 1000 4d6 hot save leg dt 13"
MAP_ROWS = {
    "open the scene": open_dungeon,
    "paint a square": edit(do="paint", ground="#", squares=[square(103, 103)]),
    "undo the painting": lambda party: party.designer.do("undo"),
    "draw a wall": edit(do="draw", kind="wall", line=[[97, 103], [99, 103]]),
    "undo the wall": lambda party: party.designer.do("undo"),
    "open a door": lambda party: party.designer.do("door 1 open"),
    "save homebrew": save_homebrew,
    "set a background": set_background,
    "move onto new ground": lambda party: party.designer.do(f"force Ash move {square(91, 91)}"),
    "a player's move": lambda party: party.player.do(f"Ash move {square(93, 93)}"),
    "force a long move": lambda party: party.designer.do(f"force Foe1 move {square(110, 82)}"),
    "a player's preview": lambda party: party.player.get("/api/preview", creature="Ash"),
    "odds of a wide area": lambda party: party.designer.get("/api/odds", command=WIDE_AREA),
    "export the scene": lambda party: party.designer.get("/api/prep/scenes/export", scene=1),
    **PREPARING_ROWS,
}
LONG_ROWS = {
    "a player's log": lambda party: party.player.get("/api/log", before=10**6),
    "save homebrew": save_homebrew,
    **PREPARING_ROWS,
    "restore": restore,
}
CAMPAIGNS = {
    "rooms": (lambda path: large_map(path, rooms()), MAP_ROWS),
    "explored rooms": (lambda path: large_map(path, rooms(), explored=True), MAP_ROWS),
    "fences": (lambda path: large_map(path, fences()), MAP_ROWS),
    "100 scenes": (lambda path: long_campaign(path, 100), LONG_ROWS),
    "300 scenes": (lambda path: long_campaign(path, 300), LONG_ROWS),
}


@contextmanager
def served(build):
    """Yield the Designer's link to a server that has the campaign open."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "campaigns").mkdir()
        build(Path(folder, "campaigns", "Stalls.wildtable"))
        with subprocess.Popen([sys.executable, __file__, "serve", folder], stdout=subprocess.PIPE, text=True) as server:
            try:
                yield server.stdout.readline().strip()
            finally:
                server.kill()


def main(*words):
    print(f"wildtable {wildtable.__version__} ({wildtable.build()})")
    print(f"{'':44} {'own ms':>7} {'waited ms':>10} {'loop ms':>8}")
    waits = []
    for title, (build, rows) in CAMPAIGNS.items():
        named = {f"{title}: {name}": work for name, work in rows.items()}
        chosen = [name for name in named if not words or any(re.search(word, name) for word in words)]
        if chosen:
            with served(build) as link:
                party = Party(link)
                for name, work in list(named.items())[: list(named).index(chosen[-1]) + 1]:
                    if name in chosen:
                        waits.append(party.time(name, work))
                    else:
                        work(party)  # a later row may need what it does
    return max(waits, default=0) > LONGEST_WAIT


if __name__ == "__main__":
    serve(Path(sys.argv[2])) if sys.argv[1:2] == ["serve"] else sys.exit(main(*sys.argv[1:]))
