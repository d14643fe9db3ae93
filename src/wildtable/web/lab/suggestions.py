"""Asking a tactic what to do in the open scene. An expert takes a while, so it runs in a worker's process."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec

from wildtable.core import load_state
from wildtable.core.checks import Check
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.modifiers import HIT
from wildtable.core.plain_data import SetupData, StateData
from wildtable.core.setup import Setup
from wildtable.core.turns import acting
from wildtable.lab.advice import next_command, suggest_turn
from wildtable.multiplayer.room import Room
from wildtable.processes import Worker
from wildtable.refusal import Refusal


class Suggestions:
    def __init__(self, room: Room, worker: Worker) -> None:
        self._room = room
        self._worker = worker

    async def turn(self, tactic: str) -> list[str]:
        """Return the rest of this turn's commands for the Designer's creatures or, if it has none, for the players'."""
        game = self._room.table.game
        if not game.fighting:
            raise Refusal("There is no turn to suggest: no fight has started.")
        own = [creature for creature in acting(game) if self._room.seats.owner(creature).designer]
        ids = [creature.id for creature in own or acting(game)]
        return await self._worker.start(_turn, game.setup.data, self._state([]), ids, tactic).result()

    async def command(self, creatures: list[Creature], tactic: str, offers: list[tuple[str, int]]) -> str:
        """Return the next command of one of these creatures, or "" if they do nothing. Only `offers` may be taken."""
        game, ids = self._room.table.game, [creature.id for creature in creatures]
        roll = (game.check.total, game.check.dt) if game.check else None
        return await self._worker.start(_command, game.setup.data, self._state(offers), roll, ids, tactic).result()

    def _state(self, offers: list[tuple[str, int]]) -> StateData:
        """Return the open scene's state, without any offers but these."""
        game = self._room.table.scenes.game(self._room.table.scenes.current)
        game.offers = tuple(offer for offer in game.offers if (offer.verb, offer.actor) in offers)
        return game.dump()


# The rest runs in a worker's process.


def _turn(setup: SetupData, state: StateData, ids: list[int], tactic: str) -> Iterator[list[str]]:
    yield suggest_turn(_game(setup, state), ids, tactic)


def _command(
    setup: SetupData, state: StateData, roll: tuple[int, int] | None, ids: list[int], tactic: str
) -> Iterator[str]:
    """`roll` is the last roll's total and DT. A state doesn't hold them, and a tactic needs them to answer an offer."""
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
