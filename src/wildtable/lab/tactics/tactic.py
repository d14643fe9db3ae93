"""What every tactic answers, and the one that answers at random."""

from __future__ import annotations

from random import Random

from wildtable.core.actions import ANYTIME, Deed
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.hints import Hints
from wildtable.core.play import answers, options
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


class Aimless(Tactic):
    """Any verb that it can use is as likely as any other, and so is any legal deed of that verb."""

    def __init__(self, game: Game, hints: Hints, scout: Scout) -> None:
        super().__init__(game, hints, scout)
        self.random = Random(0)

    def seed(self, seed: int) -> None:
        self.random.seed(f"whims {seed}")

    def act(self, game: Game, actor: Creature) -> Deed | None:
        verbs = list(game.setup.deeds) if actor.ap else []
        self.random.shuffle(verbs)
        for verb in verbs:
            deeds = options(game, verb, actor.id)
            self.random.shuffle(deeds)
            for deed in deeds:
                if deed.effort != ANYTIME and not deed.reaction and not deed.refusal(game):
                    return deed
        return None

    def answer(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        deeds = answers(game, offer)
        return self.random.choice(deeds) if deeds and self.random.random() < 0.5 else None
