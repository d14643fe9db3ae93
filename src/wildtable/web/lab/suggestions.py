"""Asking a tactic what to do in the open scene. An expert takes a while, so it runs in a worker's process."""

from wildtable.core.creature import Creature
from wildtable.core.plain_data import StateData
from wildtable.core.turns import acting
from wildtable.lab.tasks import find_command, find_turn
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
        return await self._worker.start(find_turn, game.setup.data, self._state([]), ids, tactic).result()

    async def command(self, creatures: list[Creature], tactic: str, offers: list[tuple[str, int]]) -> str:
        """Return the next command of one of these creatures, or "" if they do nothing. Only `offers` may be taken."""
        game, ids = self._room.table.game, [creature.id for creature in creatures]
        roll = (game.check.total, game.check.dt) if game.check else None
        return await self._worker.start(find_command, game.setup.data, self._state(offers), roll, ids, tactic).result()

    def _state(self, offers: list[tuple[str, int]]) -> StateData:
        """Return the open scene's state, without any offers but these."""
        game = self._room.table.scenes.game(self._room.table.scenes.current)
        game.offers = tuple(offer for offer in game.offers if (offer.verb, offer.actor) in offers)
        return game.dump()
