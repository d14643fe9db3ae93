"""Answers that change a result, such as a reroll: go back, and play the last command again with the same dice."""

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
    """Takes a fleeting offer. During the replay the rules find it with `amend_by`; `apply` pays for it afterwards."""

    effort = ANYTIME
    amended: Action | None = None  # the action that it plays again, once it has

    def barred(self, game: Game) -> str:
        # The offer is all that counts: a creature may answer the very blow that felled it.
        return "" if game.recall and game.offered(self.verb, self.actor) else self.unoffered(game)

    def unoffered(self, game: Game) -> str:
        return f"The last command gave {self.actor.name} nothing to {self.verb}."

    def succeeded(self, game: Game) -> bool | None:
        return self.amended.succeeded(game) if self.amended else None

    def announce(self, game: Game) -> None:
        """Tell the log why the command is being played again."""

    def revise(self, throws: list[Throw]) -> list[Throw]:
        """The dice that stand."""
        return throws


def amend_by(game: Game, verb: str, creature: Creature) -> Amend | None:
    """That creature's amendment to the command being played, if it has made one."""
    for amend in game.amends:
        if amend.actor is creature and amend.verb == verb:
            return amend
    return None
