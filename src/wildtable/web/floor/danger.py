"""The warning before time passes that could kill."""

from wildtable.core.actions import Action
from wildtable.core.chance import Chance
from wildtable.core.clock import Wait
from wildtable.core.creature import DEAD, DYING
from wildtable.core.errors import Refusal, listing
from wildtable.core.game import Game
from wildtable.core.play import perform

_CHECK_DIE = 20


class Unsure(Refusal):
    """It can go ahead once its sender says that they are sure."""


class _IllLuck(Chance):
    """Every check as low as it can be, and all harm as high."""

    def draw(self, sides: int) -> int:
        return 1 if sides == _CHECK_DIE else sides


def warn_of_deaths(game: Game, action: Action) -> None:
    if not isinstance(action, Wait):
        return
    before, chance = game.snapshot(), game.chance
    game.chance = _IllLuck()
    try:
        perform(game, action)
        fates = zip(before.creatures, before.originals, strict=True)
        lost = [was.name for was, now in fates if now.flags & ~was.flags & (DEAD | DYING)]
    finally:
        game.restore(before)
        game.chance = chance
    if lost:
        hint = "" if action.fed else " Nobody is fed unless you say “fed”."
        raise Unsure(f"{listing(lost)} could die in that time, or be left dying.{hint} Let it pass all the same?")
