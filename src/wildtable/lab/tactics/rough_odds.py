"""Rough odds, quick enough to plan with: the rules are run once for each broad way that a deed can go."""

from __future__ import annotations

from typing import Final

from wildtable.core.actions import Deed
from wildtable.core.creature import Creature
from wildtable.core.dry_run import DryRun
from wildtable.core.game import Game
from wildtable.core.hints import legal, thirds
from wildtable.core.play import run
from wildtable.dice import Expression
from wildtable.lab.branching_dice import BranchingDice, Fork, group_by_cuts

# A roll splits a run only while the earlier rolls have made no more runs than this. Otherwise it gives its average.
_MOST_RUNS_AT_CHECK: Final = 8  # A check splits into the outcomes that matter.
_MOST_RUNS_AT_AMOUNT: Final = 3  # An amount, such as damage, splits into low, middling and high.


class RoughDice(BranchingDice):
    """Branching dice with few branches, of which the first is the likeliest. They know nothing of the real dice."""

    def __init__(self) -> None:
        super().__init__(None, {})
        self._known: dict[tuple[str, tuple[int, ...], bool], Fork] = {}

    @property
    def probability(self) -> float:
        """The chance of the present run."""
        return self.ways / self.out_of

    def apart(self, creatures: list[Creature]) -> list[Creature]:
        return creatures

    def answer(self, dice: Expression, cuts: tuple[int, ...]) -> int:
        if self.depth == len(self._forks):
            runs = 1
            for fork in self._forks:
                runs *= len(fork.answers)
            self._forks.append(self._fork(dice, cuts, runs <= (_MOST_RUNS_AT_CHECK if cuts else _MOST_RUNS_AT_AMOUNT)))
        return self._take()

    def advance(self) -> bool:
        """Get ready for the next run. After the last, return False and get ready for another deed."""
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
    """Return the legal deed that should take the most HP from foes who are up, less what it takes from friends.

    Return None if no deed would do more harm to foes than to friends.
    """
    dice = RoughDice()
    best, most = None, 0.0
    with DryRun(game, dice) as dry_run:
        for deed in deeds:
            if deed.refusal(game):
                continue
            harm = 0.0
            for _ in dry_run.each_way():
                run(game, deed)
                for was, now in zip(dry_run.start.creatures, dry_run.start.originals, strict=True):
                    if was.side == actor.side:
                        harm -= dice.probability * (was.hp - now.hp)
                    elif was.up:
                        harm += dice.probability * (was.hp - now.hp)
            if harm > most:
                best, most = deed, harm
    return legal(game, best)
