"""A fight to simulate, as plain data that can go to another process or machine."""

from collections.abc import Mapping
from secrets import randbelow
from typing import Self

from msgspec import Struct

from wildtable.core import load_state
from wildtable.core.errors import did_you_mean
from wildtable.core.game import Game
from wildtable.core.names import fold
from wildtable.core.plain_data import SetupData, StateData
from wildtable.core.setup import Setup
from wildtable.core.turns import Start
from wildtable.lab.tactics import DEFAULT, tactic_named
from wildtable.refusal import Refusal

MOST_FIGHTS = 100_000_000


class Job(Struct, frozen=True):
    setup: SetupData
    state: StateData
    tactics: dict[str, str]  # for every side
    party: str  # the side whose worst fight is looked for

    @classmethod
    def of(cls, game: Game, tactics: Mapping[str, str] | None = None, party: str = "") -> Self:
        """Make a job of the fight that is on, or else of the one that `start` would begin.

        `tactics` maps sides to names of tactics. The party is the players' side, unless another is named.
        """
        if not game.fighting and (refusal := Start().refusal(game)):
            raise Refusal(refusal)
        chosen = dict.fromkeys(game.sides(), DEFAULT)
        chosen |= {_side(game, side): tactic_named(name) for side, name in (tactics or {}).items()}
        players = [creature.side for creature in game.creatures if creature.sheet.player]
        return cls(game.setup.data, game.dump(), chosen, _side(game, party) if party else [*players, *chosen][0])

    def game(self) -> Game:
        """Return a new game in the job's state."""
        return load_state.load(Setup(self.setup), self.state)


def _side(game: Game, word: str) -> str:
    for side in game.sides():
        if fold(side) == fold(word):
            return side
    raise Refusal(f"There is no side called “{word}”.{did_you_mean(word, game.sides())}")


def seeds(seed: int, fights: int, skip: int = 0) -> range:
    """Return the seeds of a run's fights, leaving out its first `skip`. Runs with different seeds share none."""
    if skip + fights > MOST_FIGHTS:
        raise Refusal(f"A run is at most {MOST_FIGHTS:,} fights.")
    first = seed * MOST_FIGHTS + skip
    return range(first, first + fights)


def new_seed() -> int:
    return randbelow(1_000_000)
