"""Trying an action out with loaded dice, and leaving the game as it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from wildtable.core.actions import Action
from wildtable.core.chance import TableDice
from wildtable.core.game import Game
from wildtable.core.play import perform
from wildtable.dice import Expression

_CHECK_DIE = 20
_LOADED = 200  # faces of one roll; the rest are fair, or a die that is rerolled on its worst would never stop


class _IllLuck(TableDice):
    """Every check as low as it can be, and all harm as high."""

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
        if self._drawn > _LOADED:
            return super().draw(sides)
        return 1 if sides == _CHECK_DIE else sides


@contextmanager
def at_its_worst(game: Game, action: Action) -> Iterator[set[int]]:
    """Within the block, the action has happened. Gives the ids of those who rolled."""
    before, chance, luck = game.snapshot(), game.chance, _IllLuck()
    game.chance = luck
    try:
        perform(game, action)
        yield luck.rollers
    finally:
        game.restore(before)
        game.chance = chance
