"""The `random` tactic: a baseline that the others must beat."""

from __future__ import annotations

from random import Random

from wildtable.core.actions import ANYTIME, Deed
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.hints import Hints
from wildtable.core.play import answers, options
from wildtable.core.state import Offer
from wildtable.lab.tactics.pathing import Navigator
from wildtable.lab.tactics.tactic import Tactic


class RandomTactic(Tactic):
    """Picks one of the verbs that it can use at random, and then one of that verb's legal deeds."""

    def __init__(self, game: Game, hints: Hints, navigator: Navigator) -> None:
        super().__init__(game, hints, navigator)
        self.random = Random(0)

    def seed(self, seed: int) -> None:
        self.random.seed(f"whims {seed}")

    def act(self, game: Game, actor: Creature) -> Deed | None:
        verbs = list(game.setup.creature_verbs) if actor.ap else []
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
