"""What a game may tell the tactics about playing it well. Its `tactics` module names a subclass as `HINTS`.

Hints only propose. Every deed is put to its own `refusal` before it is done, so a bad hint can't break a rule.
"""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core.actions import ANYTIME, Deed
from wildtable.core.attacks import Attacking, unarmed
from wildtable.core.chance import TableDice
from wildtable.core.creature import LYING, Attack, Creature
from wildtable.core.moving import MoveAction, Stand
from wildtable.core.play import answers, options
from wildtable.core.state import Offer
from wildtable.dice import Expression

if TYPE_CHECKING:
    from wildtable.core.game import Game

LEAST_DAMAGE: Final = 0.1  # so that attacks whose dice average nothing can still be ranked
_SAMPLES: Final = 180


@lru_cache(maxsize=256)
def thirds(dice: Expression) -> tuple[float, float, float]:
    """Roughly what dice come to when they are low, middling and high. It takes no longer for dice with hard odds."""
    source, size = TableDice(Random(0)), _SAMPLES // 3
    totals = sorted([dice.total(source) for _ in range(_SAMPLES)])
    return sum(totals[:size]) / size, sum(totals[size:-size]) / size, sum(totals[-size:]) / size


def average(dice: Expression) -> float:
    return sum(thirds(dice)) / 3


def legal(game: Game, deed: Deed | None) -> Deed | None:
    return None if deed is None or deed.refusal(game) else deed


def first_legal(game: Game, deeds: list[Deed]) -> Deed | None:
    for deed in deeds:
        if not deed.refusal(game):
            return deed
    return None


@mypyc_attr(allow_interpreted_subclasses=True)
class Hints:
    """Each default works for any game. A method that gives a deed gives a legal one, unless it says otherwise."""

    last_stand = False  # a creature at 0 HP can still attack

    # Attacking

    def attacks(self, game: Game, creature: Creature) -> list[Attack]:
        """Those worth making. It is asked once for each sheet, and so is `worth`."""
        return list(creature.sheet.attacks) or unarmed(game, creature)

    def worth(self, creature: Creature, attack: Attack) -> float:
        """For choosing among its attacks."""
        return max(LEAST_DAMAGE, average(attack.dice)) / max(1, attack.cost)

    def spent(self, creature: Creature, attack: Attack) -> bool:
        """Whether it has used up one of its `attacks`."""
        return False

    def strike(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> Deed | None:
        """The plain use of an attack on a creature, legal or not."""
        for deed in options(game, "attack", actor.id):
            if isinstance(deed, Attacking) and deed.target is target and attack in deed.choices:
                return deed
        return None

    def blast(self, game: Game, actor: Creature, attack: Attack, centre: int) -> Deed | None:
        """The same for an area."""
        for deed in options(game, "attack", actor.id):
            if isinstance(deed, Attacking) and deed.aim() == centre and attack in deed.choices:
                return deed
        return None

    # What any sensible player does

    def chore(self, game: Game, actor: Creature) -> Deed | None:
        """Something to see to before attacking or moving."""
        return legal(game, Stand(actor)) if actor.is_(LYING) and actor.up else None

    def may_move(self, game: Game, actor: Creature) -> bool:
        """Whether it is worth looking for a way."""
        return not game.rules.unaffordable(game, MoveAction(actor))

    def rearm(self, game: Game, actor: Creature) -> Deed | None:
        """It has no attack worth making."""
        return None

    def errands(self, game: Game, actor: Creature) -> list[int]:
        """The squares beside which it could `rearm`."""
        return []

    def needs_aid(self, game: Game, ally: Creature, actor: Creature, urgent: bool) -> bool:
        """Whether the actor should see to a fallen ally. With `urgent`, foes are still up."""
        return False

    def aid(self, game: Game, actor: Creature, ally: Creature) -> Deed | None:
        return None

    def spare(self, game: Game, actor: Creature) -> Deed | None:
        """A use for what is left of its turn, while foes are up."""
        return None

    def react(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        deeds = answers(game, offer)
        return deeds[0] if deeds else None

    def held(self, game: Game, creature: Creature) -> bool:
        """As its turn ends: whether it is dying, yet sure to last for as long as it is tended like this."""
        return False

    # What an expert weighs

    def strikes(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> list[Deed]:
        """Every way of using an attack on a creature, legal or not."""
        deed = self.strike(game, actor, attack, target)
        return [deed] if deed else []

    def tricks(self, game: Game, actor: Creature) -> list[Deed]:
        """Deeds other than moves and plain attacks, legal or not."""
        return self.deeds(game, actor, [verb for verb in game.setup.creature_verbs if verb not in ("move", "attack")])

    def deeds(self, game: Game, actor: Creature, verbs: list[str]) -> list[Deed]:
        found = [deed for verb in verbs for deed in options(game, verb, actor.id)]
        return [deed for deed in found if deed.effort != ANYTIME and not deed.reaction]

    def tempo(self, game: Game, strike: Deed, moves: int, now: bool) -> int:
        """How many such attacks it can make after that many moves, `now` or else in its next turn."""
        actor, rules = strike.actor, game.rules
        done, before = actor.done, actor.done_before
        if not now:
            actor.done, actor.done_before = (), done
        left = actor.ap if now else rules.allowance(game, actor)
        if moves:
            left -= moves * rules.cost(game, MoveAction(actor))
        cost = rules.cost(game, strike)
        actor.done, actor.done_before = done, before
        return max(0, left) // max(1, cost)

    def reserve(self, game: Game, creature: Creature) -> float:
        """What it has in hand for later, counted in attacks."""
        return 0.0
