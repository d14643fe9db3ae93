"""Asking a tactic about the open scene. An expert thinks for a while, so the thinking is done in a worker."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from wildtable.core import load_state
from wildtable.core.checks import Check
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.modifiers import HIT
from wildtable.core.setup import Setup
from wildtable.core.turns import acting
from wildtable.lab.advice import next_command, suggest_turn
from wildtable.multiplayer.room import Room
from wildtable.refusal import Refusal
from wildtable.web.lab.worker import Worker


class Counsel:
    def __init__(self, room: Room, worker: Worker) -> None:
        self._room = room
        self._worker = worker

    async def turn(self, tactic: str) -> list[str]:
        """For the Designer's own creatures in this turn or, if there are none, for the players'."""
        game = self._room.table.game
        if not game.fighting:
            raise Refusal("There is no turn to suggest: no fight has started.")
        own = [creature for creature in acting(game) if self._room.seats.owner(creature).designer]
        ids = [creature.id for creature in own or acting(game)]
        return await self._worker.start(_turn, game.setup.data, self._state([]), ids, tactic).result()

    async def command(self, creatures: list[Creature], tactic: str, offers: list[tuple[str, int]]) -> str:
        """What one of them does now, with only those offers to take. It is empty if they do nothing."""
        game, ids = self._room.table.game, [creature.id for creature in creatures]
        roll = (game.check.total, game.check.dt) if game.check else None
        return await self._worker.start(_command, game.setup.data, self._state(offers), roll, ids, tactic).result()

    def _state(self, offers: list[tuple[str, int]]) -> dict[str, Any]:
        game = self._room.table.scenes.game(self._room.table.scenes.current)
        game.offers = tuple(offer for offer in game.offers if (offer.verb, offer.actor) in offers)
        return game.dump()


# In the worker's process


def _turn(setup: dict[str, Any], state: dict[str, Any], ids: list[int], tactic: str) -> Iterator[list[str]]:
    yield suggest_turn(_game(setup, state), ids, tactic)


def _command(
    setup: dict[str, Any], state: dict[str, Any], roll: tuple[int, int] | None, ids: list[int], tactic: str
) -> Iterator[str]:
    """A state doesn't hold the last roll's total and DT, which a tactic weighs before it answers an offer."""
    game = _game(setup, state)
    if roll:
        game.check = check = Check(HIT, game.creatures[0], False, "")
        check.dice_total, check.dt = roll[0] - check.sum, roll[1]
    yield next_command(game, ids, tactic) or ""


def _game(setup: dict[str, Any], state: dict[str, Any]) -> Game:
    return load_state.load(_setup(msgspec.json.encode(setup)), state)


@lru_cache(maxsize=1)
def _setup(data: bytes) -> Setup:
    """Kept from one question to the next, with all that its boards have worked out."""
    return Setup(msgspec.json.decode(data))
