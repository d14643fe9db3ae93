"""The base class of the tactics."""

from __future__ import annotations

from wildtable.core.actions import Deed
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.hints import Hints
from wildtable.core.state import Offer
from wildtable.lab.tactics.pathing import Navigator


class Tactic:
    """A way of choosing deeds. Every deed that it returns is legal now, and must be performed before anything else."""

    def __init__(self, game: Game, hints: Hints, navigator: Navigator) -> None:
        self.hints = hints
        self.navigator = navigator

    def seed(self, seed: int) -> None:
        """Get ready for a new fight."""

    def choose(self, game: Game, waiting: list[Creature]) -> Deed | None:
        """Return the next deed of the turn, or None to end it. Those who have finished are taken off `waiting`."""
        while waiting:
            deed = self.act(game, waiting[0])
            if deed is not None:
                return deed
            waiting.pop(0)
        return None

    def act(self, game: Game, actor: Creature) -> Deed | None:
        """Return one creature's next deed, or None if it has finished its turn."""
        raise NotImplementedError

    def answer(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        """Return the deed that takes an offer, or None to pass."""
        raise NotImplementedError
