"""A table to test against: in this process with a client for each seat, or as a real server on loopback."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import httpx
import pytest
from starlette.testclient import TestClient

from wildtable.store.scene import build_scene
from wildtable.web.allowance import Allowance
from wildtable.web.app import create_app
from wildtable.web.house import House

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


class Manners:
    """What any seat's client can do besides `get` and `post`."""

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
        """The sentence that refuses a command, or another request."""
        reply = self.post(path, json=body if text is None else {"text": text, **body})
        assert 400 <= reply.status_code < 500, f"{text or path} gave {reply.text}"
        return reply.json()["error"]

    def creature(self, name):
        return next((each for each in self.view()["creatures"] if each["name"] == name), None)

    def log(self):
        lines = [line for entry in self.view()["log"] for line in entry["lines"]]
        return "\n".join("".join(part["text"] for part in line["parts"]) for line in lines)


class Client(Manners, TestClient):
    pass


class Remote(Manners, httpx.Client):
    pass


def game_of(scene):
    return build_scene(tomllib.loads(scene) if isinstance(scene, str) else scene)


class Evening:
    def __init__(self, folder):
        self.house = House(folder)
        self.house.allowance = Allowance(burst=1e9)
        self.app = create_app(self.house)
        self.designer = self.entering(f"/enter/{self.house.memory.key}")

    @property
    def table(self):
        return self.house.room.table

    def begin(self, scene=SCENE, seed=1):
        """A new campaign, which has no players yet."""
        self.house.begin(game_of(scene), seed=seed)
        return self

    def stranger(self):
        return Client(self.app, base_url="http://localhost")

    def entering(self, link):
        client = self.stranger()
        assert client.get(link, follow_redirects=False).status_code == 303
        return client

    def guest(self):
        return self.entering(self.designer.tell("/api/invite", open=True)["link"])

    def spectator(self):
        return self.entering(self.designer.tell("/api/invite", open=True)["watch_link"])

    def player(self, name, *creatures):
        client = self.guest()
        client.tell("/api/join", name=name)
        client.id = client.view()["you"]["id"]
        self.designer.tell("/api/seats/assign", seat=client.id, creatures=creatures)
        return client

    def restart(self):
        """Close and open the campaign, as a new run does. Clients keep their cookies."""
        self.house.close()
        self.house.resume()


@pytest.fixture
def evenings(tmp_path):
    """Makes tables, each with a data folder of its own and no campaign yet."""
    made = []

    def make():
        made.append(Evening(tmp_path / f"data{len(made)}"))
        return made[-1]

    yield make
    for each in made:
        each.house.close()


@pytest.fixture
def evening(evenings):
    return evenings().begin()


@pytest.fixture
def scene():
    """The small scene as data, to change before `begin`."""
    return tomllib.loads(SCENE)


class Served:
    """`wildtable serve`, held to loopback even when players are invited."""

    def __init__(self, folder):
        self.folder = folder
        self.port = 0
        self.start()
        self.api = self.entering(self.link)

    def start(self):
        """After `kill`, it comes back on the same port."""
        options = ["--no-browser", "--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.folder)]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "wildtable", "serve", *options], stdout=subprocess.PIPE, text=True
        )
        found = re.search(r"(http://[\d.]+:(\d+))/enter/\S+", self.process.stdout.readline())
        assert found, "the server didn't start"
        self.link, self.url, self.port = found[0], found[1], int(found[2])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def entering(self, link):
        client = Remote(
            base_url=self.url, trust_env=False, timeout=60, limits=httpx.Limits(max_keepalive_connections=0)
        )
        assert client.get(link).status_code == 303
        return client

    def begin(self, scene=SCENE, seed=1):
        from wildtable import Table

        game = game_of(scene)
        name = f"Campaign {len(list((self.folder / 'campaigns').glob('*.wildtable'))) + 1}"
        path = self.folder / "campaigns" / f"{name}.wildtable"
        Table.begin(game, game.setup.data["title"] or "Scene", seed=seed, save=path).close()
        self.api.tell("/api/campaigns/open", id=name)
        return self

    def invite(self):
        return self.api.tell("/api/invite", open=True)["link"]

    def player(self, name, creature):
        client = self.entering(self.invite())
        client.tell("/api/join", name=name, creature=creature)
        return client


@pytest.fixture
def served(tmp_path):
    """It has no campaign until `begin`."""
    server = Served(tmp_path / "served")
    yield server
    server.kill()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    found = os.environ.get("WILDTABLE_BROWSER") or shutil.which("chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=found)
        yield chromium
        chromium.close()
