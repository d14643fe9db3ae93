"""Trying an action out with the worst dice, and leaving the game as it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from wildtable.core.actions import Action
from wildtable.core.chance import TableDice
from wildtable.core.dry_run import DryRun
from wildtable.core.game import Game
from wildtable.core.play import perform
from wildtable.dice import Expression

_CHECK_DIE = 20
_MOST_WORST_FACES = 200  # in one roll; the rest are fair, or a die that is rerolled on its worst would never stop


class _WorstDice(TableDice):
    """Every check is as low as it can be, and every other die as high."""

    def __init__(self) -> None:
        super().__init__(Random(0))
        self.rollers: set[int] = set()
        self._drawn = 0

    def throw(self, dice: Expression) -> int:
        self.rollers.add(self.who)
        self._drawn = 0
        return super().throw(dice)

    def draw(self, sides: int) -> int:
        self._drawn += 1
        if self._drawn > _MOST_WORST_FACES:
            return super().draw(sides)
        return 1 if sides == _CHECK_DIE else sides


@contextmanager
def with_worst_dice(game: Game, action: Action) -> Iterator[set[int]]:
    """Perform the action for the length of the block, and give the ids of the creatures that rolled."""
    dice = _WorstDice()
    with DryRun(game, dice):
        perform(game, action)
        yield dice.rollers
