"""Filled's reroll: once between full rests, a creature may throw again one of its dice that shows 1 (A50)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Verb, simple_verb
from wildtable.core.amends import Amend, amend_by
from wildtable.core.chance import ANEW, Throw
from wildtable.core.creature import Creature
from wildtable.core.log import BOON
from wildtable.core.state import AmendableCommand, Offer
from wildtable.games.animalia.conditions import MAY_REROLL
from wildtable.games.animalia.sheet import SPENT_PREFIX

if TYPE_CHECKING:
    from wildtable.core.game import Game

REROLL_SPENT: Final = SPENT_PREFIX + "reroll"


def has_reroll(creature: Creature) -> bool:
    return creature.is_(MAY_REROLL) and REROLL_SPENT not in creature.marks


def offer_rerolls(game: Game, recall: AmendableCommand) -> None:
    """Offer a reroll to each creature that had one before the last command and threw a 1 in it."""
    for earlier in recall.before.creatures:
        if has_reroll(earlier) and any(throw.who == earlier.id and throw.face == 1 for throw in recall.throws):
            creature = game.creature(earlier.id)
            if creature is not None and not amend_by(game, "reroll", creature):
                game.offer(Offer("reroll", earlier.id, fleeting=True))


class Reroll(Amend):
    verb = "reroll"

    def unoffered(self, game: Game) -> str:
        name = self.actor.name
        if not self.actor.is_(MAY_REROLL):
            return f"{name} must be Filled to reroll."
        if not has_reroll(self.actor):
            return f"{name} has used the reroll, and gets it back after a full rest."
        return f"None of {name}'s dice showed a 1 in the last command."

    def announce(self, game: Game) -> None:
        game.say(BOON, "{} is Filled and rerolls a 1, so this happens instead", self.actor)

    def revise(self, throws: list[Throw]) -> list[Throw]:
        for index, old in enumerate(throws):
            if old.who == self.actor.id and old.face == 1:
                throws[index] = Throw(old.who, old.label, old.about, old.sides, ANEW)
                break
        return throws

    def apply(self, game: Game) -> None:
        self.actor.mark(REROLL_SPENT, True)


VERBS: Final[list[Verb]] = [simple_verb("reroll", "While Filled, throw a 1 from the last command again. Free.", Reroll)]
