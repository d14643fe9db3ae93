"""Each module's tests run in all three games, through a `Host` that knows how the game words things."""

from typing import NamedTuple

import pytest


class Host(NamedTuple):
    name: str
    start: str  # The command that starts a fight in which Pip acts first.
    hit: str  # The dice faces that make an attack hit, without those of its damage.
    skill: str
    defense: str  # The state name of what an attack is rolled against.
    budget: str  # The state name of what a turn gives to spend.
    whole_turn: int
    lying: str
    unconscious: str
    down: str  # The condition gained at 0 HP.
    club: str  # The TOML that defines a club.


_PLAIN_CLUB = 'weapon = [{ name = "Club", damage = "1d6", type = "bludgeoning" }]'
_ANIMALIA_CLUB = """weapon = [
  { name = "Club", damage = "1d6", attacks = [{ name = "swing", type = "bludgeoning", skill = "arm", level = 0 }] },
]"""
_ROLLED = "start rolls 20 1 10 10"
HOSTS = [
    Host(
        "animalia",
        "start allies",
        "18",
        "leg",
        "defense",
        "ap",
        4,
        "fallen",
        "passed_out",
        "bleeding_out",
        _ANIMALIA_CLUB,
    ),
    Host("composure", _ROLLED, "18", "agility", "dodge", "actions", 3, "prone", "unconscious", "critical", _PLAIN_CLUB),
    Host(
        "prowess", _ROLLED, "18 1", "acrobatics", "evasion", "actions", 2, "prone", "unconscious", "dying", _PLAIN_CLUB
    ),
]


@pytest.fixture(params=HOSTS, ids=lambda host: host.name)
def host(request):
    return request.param


@pytest.fixture
def hosted(play, host):
    """Pip, with a club, beside Rat, in the host game with those modules."""

    def begin(modules, toml="", pip=None, rat=None, **others):
        pip, rat = {"at": "A1", "weapons": ["Club"], **(pip or {})}, {"at": "B1", **(rat or {})}
        return play(f"modules = {modules}\n{host.club}\n{toml}", host.name, Pip=pip, Rat=rat, **others)

    return begin
