"""Rough odds, quick enough to plan with: the rules are run once for each broad way that a deed can go."""

from __future__ import annotations

from typing import Final

from wildtable.core.actions import Deed
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.hints import legal, thirds
from wildtable.core.play import run
from wildtable.dice import Expression
from wildtable.lab.branching_dice import BranchingDice, Fork, group_by_cuts

_CHECKS_UP_TO: Final = 8  # a run splits at a check while it is one of no more than this many,
_AMOUNTS_UP_TO: Final = 3  # and into low, middling and high at an amount


class Sketch(BranchingDice):
    """Its first run is the likeliest. It holds no dice of any real fight, so it can't foresee them."""

    def __init__(self) -> None:
        super().__init__(None, {})
        self._known: dict[tuple[str, tuple[int, ...], bool], Fork] = {}

    @property
    def chance(self) -> float:
        return self.ways / self.out_of

    def apart(self, creatures: list[Creature]) -> list[Creature]:
        return creatures

    def answer(self, dice: Expression, cuts: tuple[int, ...]) -> int:
        if self.depth == len(self._forks):
            runs = 1
            for fork in self._forks:
                runs *= len(fork.answers)
            self._forks.append(self._fork(dice, cuts, runs <= (_CHECKS_UP_TO if cuts else _AMOUNTS_UP_TO)))
        return self._take()

    def advance(self) -> bool:
        """After the last run it is ready for another deed."""
        if super().advance():
            return True
        self.depth = 0
        self.ways = self.out_of = 1
        return False

    def _fork(self, dice: Expression, cuts: tuple[int, ...], splits: bool) -> Fork:
        key = (dice.text, cuts, splits)
        known = self._known.get(key)
        if known is None:
            low, middle, high = thirds(dice)
            if not splits:
                answers = [(round((low + middle + high) / 3), 1)]
            elif cuts:
                answers = sorted(group_by_cuts(dice.counts(), sorted(cuts)), key=lambda answer: -answer[1])
            else:
                answers = [(round(middle), 1), (round(low), 1), (round(high), 1)]
            known = self._known[key] = Fork(answers)
        return Fork(known.answers)


def most_harmful(game: Game, actor: Creature, deeds: list[Deed]) -> Deed | None:
    """The legal deed that should cost the foes who are up the most HP, less what it costs friends, if any does."""
    before, chance, sketch = game.snapshot(), game.chance, Sketch()
    game.chance, game.amends = sketch, ()
    best, most = None, 0.0
    for deed in deeds:
        harm, more = 0.0, not deed.refusal(game)
        while more:
            run(game, deed)
            for place, was in enumerate(before.creatures):
                lost = was.hp - before.originals[place].hp
                harm += sketch.chance * (-lost if was.side == actor.side else lost if was.up else 0)
            game.restore(before)
            more = sketch.advance()
        if harm > most:
            best, most = deed, harm
    game.chance = chance
    return legal(game, best)
