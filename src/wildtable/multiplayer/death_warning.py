"""The warning before time passes that could kill."""

from wildtable.core.actions import Action
from wildtable.core.clock import Wait
from wildtable.core.creature import DEAD, DYING
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.lab.odds import odds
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
        doomed = _sure_to_die(game, action)
        at_risk = [name for name in lost if name not in doomed]
        fates = [f"{listing(doomed)} will die in that time."] if doomed else []
        fates += [f"{listing(at_risk)} could die in that time, or be left dying."] if at_risk else []
        hint = "" if action.fed else " Nobody is fed unless you say “fed”."
        raise NeedsConfirmation(f"{' '.join(fates)}{hint} Let it pass all the same?")


def _sure_to_die(game: Game, action: Action) -> list[str]:
    """Return the names of those whom no dice can save, or none if there are too many ways for the time to pass."""
    try:
        return [name for name, chance in odds(game, action).killed.items() if chance == 1]
    except Refusal:
        return []
