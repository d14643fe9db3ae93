"""The lab's long tasks, as generators for a `processes.Worker` to run.

They are here rather than in `web.lab`, so that a worker's process starts without importing the server.
"""

# Not compiled: its functions are sent to other processes by name.

from collections.abc import Iterator
from functools import lru_cache
from math import inf
from time import monotonic

import msgspec

from wildtable.core import load_state
from wildtable.core.checks import Check
from wildtable.core.game import Game
from wildtable.core.modifiers import HIT
from wildtable.core.plain_data import SetupData, StateData
from wildtable.core.setup import Setup
from wildtable.lab.advice import next_command, suggest_turn
from wildtable.lab.balance import Answer, Progress, Search, Target
from wildtable.lab.job import Job
from wildtable.lab.results import Results
from wildtable.lab.simulation import batches


def play_fights(job: Job, seeds: range, results: Results, seconds: float = inf) -> Iterator[Results]:
    """Play the fights that `results` lacks, for about that long at most, and yield the running total."""
    began = monotonic()
    for batch in batches(job, seeds[results.fights :]):
        results.add(batch)
        yield results
        if monotonic() - began > seconds:
            return


def find_balance(job: Job, target: Target, by: str, fights: int) -> Iterator[Progress | Answer]:
    """Yield the progress of a search for balance, and then its answer."""
    search = Search(job, target, by, fights=fights)
    yield from search.run()
    assert search.answer
    yield search.answer


def find_turn(setup: SetupData, state: StateData, ids: list[int], tactic: str) -> Iterator[list[str]]:
    """Yield the commands that a tactic suggests for the rest of these creatures' turn."""
    yield suggest_turn(_game(setup, state), ids, tactic)


def find_command(
    setup: SetupData, state: StateData, roll: tuple[int, int] | None, ids: list[int], tactic: str
) -> Iterator[str]:
    """Yield the next command of one of these creatures, or "" if there is none.

    `roll` is the last roll's total and DT. A state doesn't hold them, and a tactic needs them to answer an offer.
    """
    game = _game(setup, state)
    if roll:
        game.check = check = Check(HIT, game.creatures[0], False, "")
        check.dice_total, check.dt = roll[0] - check.sum, roll[1]
    yield next_command(game, ids, tactic) or ""


def _game(setup: SetupData, state: StateData) -> Game:
    return load_state.load(_setup(msgspec.json.encode(setup)), state)


@lru_cache(maxsize=1)
def _setup(data: bytes) -> Setup:
    """Cache the setup between questions, to keep what its boards have worked out."""
    return Setup(msgspec.json.decode(data))
