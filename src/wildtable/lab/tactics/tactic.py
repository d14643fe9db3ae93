"""What every tactic answers."""

from __future__ import annotations

from wildtable.core.actions import Deed
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.hints import Hints
from wildtable.core.state import Offer
from wildtable.lab.tactics.scout import Scout


class Tactic:
    """Every deed that it gives has just had its `refusal` found empty."""

    def __init__(self, game: Game, hints: Hints, scout: Scout) -> None:
        self.hints = hints
        self.scout = scout

    def seed(self, seed: int) -> None:
        """A fight begins."""

    def choose(self, game: Game, waiting: list[Creature]) -> Deed | None:
        """The next deed of the turn, or None to end it. Those who have finished are taken off `waiting`."""
        while waiting:
            deed = self.act(game, waiting[0])
            if deed is not None:
                return deed
            waiting.pop(0)
        return None

    def act(self, game: Game, actor: Creature) -> Deed | None:
        raise NotImplementedError

    def answer(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        """The deed that takes an offer, or None to pass."""
        raise NotImplementedError
