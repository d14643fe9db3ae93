"""The warning before time passes that could kill."""

from wildtable.core.actions import Action
from wildtable.core.clock import Wait
from wildtable.core.creature import DEAD, DYING
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.multiplayer.worst_case import with_worst_dice
from wildtable.refusal import Refusal


class NeedsConfirmation(Refusal):
    """The command can go ahead once its sender says that they are sure."""


def warn_of_deaths(game: Game, action: Action) -> None:
    """Raise `NeedsConfirmation` if the action lets time pass in which somebody could die or be left dying."""
    if not isinstance(action, Wait):
        return
    flags = {creature.id: creature.flags for creature in game.creatures}
    with with_worst_dice(game, action):
        lost = [each.name for each in game.creatures if each.flags & ~flags[each.id] & (DEAD | DYING)]
    if lost:
        hint = "" if action.fed else " Nobody is fed unless you say “fed”."
        warning = f"{listing(lost)} could die in that time, or be left dying.{hint}"
        raise NeedsConfirmation(f"{warning} Let it pass all the same?")
