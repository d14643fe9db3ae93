"""Fixtures for telling a game's story: set a scene, give commands with their dice, and look at what came of it."""

import tomllib
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from wildtable import Table
from wildtable.refusal import Refusal
from wildtable.store.scene import build_scene

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


class Story:
    """A table whose commands must be accepted, unless a test says that it expects otherwise."""

    def __init__(self, scene):
        self.table = Table.begin(build_scene(scene), "Test", seed=1)
        self.reply = None

    def do(self, *commands):
        for command in commands:
            self.reply = self.table.do(command)
            assert self.reply.ok, f"{command}: {self.reply.error}"
        return self

    def refuses(self, command):
        """The sentence that refuses a command, which must have changed nothing."""
        before = self.table.game.dump()
        reply = self.table.do(command)
        assert not reply.ok, f"{command} was accepted"
        assert self.table.game.dump() == before
        return reply.error

    def odds(self, command):
        return self.do(f"odds {command}").reply.odds

    def __getitem__(self, name):
        return SimpleNamespace(**self.table.state["creatures"][name])

    @property
    def state(self):
        return SimpleNamespace(**self.table.state)

    @property
    def check(self):
        """The last command's last check, or None."""
        return self.reply.check and SimpleNamespace(**self.reply.check)

    @property
    def log(self):
        return "\n".join(self.reply.log)


def scene_of(toml, system, creatures):
    """Creatures are given by name, as a square or a table of fields. Pip and Moe are allies, and others foes."""
    scene = {"system": system, **tomllib.loads(toml)}
    for name, given in creatures.items():
        fields = {"at": given} if isinstance(given, str) else given
        side = "allies" if name in ("Pip", "Moe", "Fen", "Ida", "Ode") else "foes"
        scene.setdefault("creature", []).append({"name": name, "side": side, **fields})
    return scene


@pytest.fixture
def play():
    """`play('map = "..."', Pip="A1", Rat=dict(at="B1", hp=5))` sets a scene and gives its `Story`."""
    stories = []

    def begin(toml="", system="animalia", **creatures):
        stories.append(Story(scene_of(toml, system, creatures)))
        return stories[-1]

    yield begin
    for story in stories:
        story.table.close()


@pytest.fixture
def scene_fault():
    """Takes what `play` takes, and gives the message that refuses the scene."""

    def fault(toml="", system="animalia", **creatures):
        with pytest.raises(Refusal) as refusal:
            build_scene(scene_of(toml, system, creatures))
        return str(refusal.value)

    return fault
