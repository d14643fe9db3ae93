"""The down time just before a full rest, in which some talents and items are used (A47)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import clock
from wildtable.core.actions import Action, Verb
from wildtable.core.creature import HELPLESS, Creature
from wildtable.core.grammar import Args
from wildtable.core.log import TURN
from wildtable.core.state import Offer
from wildtable.games.animalia.resting import DOWN_TIME_OFFERED, LONGEST_NAP
from wildtable.games.animalia.usables import UseAction, usables_of

if TYPE_CHECKING:
    from wildtable.core.game import Game

_REST: Final = next(verb for verb in clock.VERBS if verb.name == "rest")


class DownTime(UseAction):
    """Use a down-time talent or item. It is a reaction, so the other creatures' offers stay open."""

    verb = "downtime"
    reaction = True

    def barred(self, game: Game) -> str:
        if game.fighting or not (DOWN_TIME_OFFERED.is_set(game) or self.forced):
            return f"{self.usable.name} is for the down time just before a full rest, and `rest` will offer it."
        return super().barred(game)

    def apply(self, game: Game) -> None:
        super().apply(game)
        offer = game.offered(self.verb, self.actor)
        if offer and not _has_down_time_use(game, self.actor):
            game.withdraw(offer)


class OfferDownTime(clock.Rest):
    """The first `rest`, when somebody has a down-time use: it makes the offers, and no time passes.

    Odds ignore offers, so there it is the rest itself.
    """

    def apply(self, game: Game) -> None:
        if not game.logging:
            super().apply(game)
            return
        DOWN_TIME_OFFERED.set(game, True)
        game.say(TURN, "Down time comes first, and no time has passed yet. Rest again to sleep")
        for creature in game.creatures:
            if _has_down_time_use(game, creature):
                game.offer(Offer("downtime", creature.id))


def _has_down_time_use(game: Game, creature: Creature) -> bool:
    unspent = [usable for usable in usables_of(game, creature) if usable.down_time and not usable.is_spent_by(creature)]
    return bool(unspent) and not creature.is_(HELPLESS)


def _read_rest(args: Args) -> Action | None:
    """Return the action that offers down time, or None to let the ordinary `rest` be built."""
    game, rest = args.game, _REST.build(args)
    assert isinstance(rest, clock.Rest)
    if (
        rest.seconds > LONGEST_NAP
        and not DOWN_TIME_OFFERED.is_set(game)
        and any(_has_down_time_use(game, c) for c in game.creatures)
    ):
        return OfferDownTime(rest.seconds, rest.fed)
    return None


VERBS: Final[list[Verb]] = [
    Verb(
        "rest [N hours] [fed]",
        "If anybody has a down-time talent, the first rest only offers those, and the second is the sleep.",
        _read_rest,
        labels=_REST.labels,
    ),
]
