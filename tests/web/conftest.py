"""A table to test against: in this process with a client for each seat, or as a real server on loopback."""

import tomllib

import pytest
from anyio.from_thread import start_blocking_portal
from serving import SCENE, SeatClient, ServerProcess, game_of
from starlette.testclient import TestClient

from wildtable.web.app import create_app, features
from wildtable.web.rate_limit import RateLimit
from wildtable.web.server import Server


class Client(SeatClient, TestClient):
    pass


class WebTable:
    """A server in this process. Its clients share one event loop, which saves starting a thread for each request."""

    def __init__(self, folder, portal):
        self.portal = portal
        self.server = Server(folder)
        self.server.rate_limit = RateLimit(burst=1e9)
        self.app = create_app(self.server)
        self.designer = self.entering(f"/enter/{self.server.memory.key}")

    @property
    def table(self):
        return self.server.room.table

    def begin(self, scene=SCENE, seed=1):
        """Begin a new campaign, which has no players yet."""
        self.server.begin(game_of(scene), seed=seed)
        return self

    def stranger(self):
        client = Client(self.app, base_url="http://localhost")
        client.portal = self.portal
        return client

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
        self.server.close()
        self.server.resume()


@pytest.fixture
def make_web_table(tmp_path):
    """Makes tables, each with a data folder of its own and no campaign yet."""
    made = []

    def make():
        made.append(WebTable(tmp_path / f"data{len(made)}", portal))
        return made[-1]

    with start_blocking_portal() as portal:
        yield make
        portal.call(portal.stop, True)  # cancels whatever a route left running
    for each in made:
        each.server.close()


@pytest.fixture
def web_table(make_web_table):
    return make_web_table().begin()


@pytest.fixture
def scene():
    """The small scene as data, to change before `begin`."""
    return tomllib.loads(SCENE)


@pytest.fixture
def served(tmp_path):
    """It isn't running until `begin` or `start`."""
    server = ServerProcess(tmp_path / "served")
    yield server
    server.kill()


@pytest.fixture(scope="session")
def routes():
    """Every route of every feature, so that a new one is tested too."""

    def within(router):
        for route in router.routes:
            inner = getattr(route, "original_router", None)
            yield from within(inner) if inner else [route]

    return [route for feature in features().values() for route in within(feature.router)]
