"""Reactions that change a roll, such as a reroll. The game goes back and plays the last command again, with the same
dice.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from wildtable.core.actions import ANYTIME, Action, Deed
from wildtable.core.chance import Throw
from wildtable.core.creature import Creature

if TYPE_CHECKING:
    from wildtable.core.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class Amend(Deed):
    """A deed that changes the last command. It takes an offer that was made with `fleeting=True`.

    While the command is played again, the rules find the amendment with `amend_by`. Its `apply` runs afterwards, to pay
    for it.
    """

    effort = ANYTIME
    amended: Action | None = None  # the action that it plays again, once it has been performed

    def barred(self, game: Game) -> str:
        # Only the offer matters, because a creature may answer the very blow that took it to 0 HP.
        return "" if game.recall and game.offered(self.verb, self.actor) else self.unoffered(game)

    def unoffered(self, game: Game) -> str:
        """Return the refusal for a creature that has no such offer."""
        return f"The last command gave {self.actor.name} nothing to {self.verb}."

    def succeeded(self, game: Game) -> bool | None:
        return self.amended.succeeded(game) if self.amended else None

    def success_words(self, game: Game) -> str:
        return game.recall.action.success_words(game) if game.recall else ""

    def announce(self, game: Game) -> None:
        """Say in the log why the command is being played again."""

    def revise(self, throws: list[Throw]) -> list[Throw]:
        """Return the dice that are kept for the replay. Any other die is thrown again."""
        return throws


def amend_by(game: Game, verb: str, creature: Creature) -> Amend | None:
    """Return that creature's amendment to the command that is being played, if it has made one."""
    for amend in game.amends:
        if amend.actor is creature and amend.verb == verb:
            return amend
    return None
