"""`wildtable serve` in a process of its own, and clients for it. The web and browser tests share them."""

import re
import subprocess
import sys
import tomllib
from contextlib import closing
from functools import cached_property
from importlib.resources import files

import httpx2

from wildtable.store.scene import build_scene
from wildtable.web.server import Server

SCENE = '''
system = "animalia"
title = "The Yard"
map = """
........
........
........
........
"""

[[weapon]]
name = "Stick"
damage = "1d4"
attacks = [{ name = "poke", type = "piercing", skill = "arm", level = 1 }]

[[creature]]
name = "Pip"
side = "allies"
at = "B2"
player = true
weapons = ["Stick"]

[[creature]]
name = "Moss"
side = "allies"
at = "B3"
player = true
weapons = ["Stick"]

[[creature]]
name = "Rat"
side = "foes"
at = "C2"
weapons = ["Stick"]
'''


def sample(game):
    return tomllib.loads((files(f"wildtable.games.{game}") / "scenes/sample.toml").read_text(encoding="utf-8"))


def game_of(scene):
    """Build a game from a scene's tables, its text, or the name of a game for its sample fight."""
    if isinstance(scene, str):
        scene = sample(scene) if scene.isidentifier() else tomllib.loads(scene)
    return build_scene(scene)


class ViewReader:
    """Picks things out of a seat's `view()`."""

    def creature(self, name):
        return next((each for each in self.view()["creatures"] if each["name"] == name), None)

    def log(self):
        lines = [line for entry in self.view()["log"] for line in entry["lines"]]
        return "\n".join("".join(part["text"] for part in line["parts"]) for line in lines)


class SeatClient(ViewReader):
    """What any seat's HTTP client can do besides `get` and `post`."""

    def view(self):
        return self.read("/api/view")

    def read(self, path, **params):
        reply = self.get(path, params=params)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def tell(self, path, **body):
        reply = self.post(path, json=body)
        assert reply.status_code == 200, f"{path} {body}: {reply.text}"
        return reply.json()

    def do(self, *commands):
        return [self.tell("/api/command", text=text) for text in commands][-1]

    def refused(self, text=None, path="/api/command", **body):
        """Return the sentence that refuses a command, or another request."""
        reply = self.post(path, json=body if text is None else {"text": text, **body})
        assert 400 <= reply.status_code < 500, f"{text or path} gave {reply.text}"
        return reply.json()["error"]


class Remote(SeatClient, httpx2.Client):
    pass


class ServerProcess:
    """It is held to loopback even when players are invited. After `kill`, it comes back on the same port."""

    def __init__(self, folder):
        self.folder, self.port, self.process = folder, 0, None

    def begin(self, scene=SCENE, seed=1):
        """Start it on a new, seeded campaign."""
        self.kill()
        with closing(Server(self.folder)) as server:
            server.begin(game_of(scene), seed=seed)
        return self.start()

    def start(self):
        options = ["--no-browser", "--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.folder)]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "wildtable", "serve", *options], stdout=subprocess.PIPE, text=True
        )
        found = re.search(r"(http://[\d.]+:(\d+))/enter/\S+", self.process.stdout.readline())
        assert found, "the server didn't start"
        self.link, self.url, self.port = found[0], found[1], int(found[2])
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    @cached_property
    def api(self):
        """The Designer's client."""
        return self.entering(self.link)

    def entering(self, link):
        fresh = httpx2.Limits(max_keepalive_connections=0)
        client = Remote(base_url=self.url, trust_env=False, timeout=60, limits=fresh)
        assert client.get(link).status_code == 303
        return client

    def player(self, name, creature):
        client = self.entering(self.api.tell("/api/invite", open=True)["link"])
        client.tell("/api/join", name=name, creature=creature)
        return client
