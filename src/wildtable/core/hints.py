"""What a game can tell the tactics about playing it well. Its `tactics` module names a subclass as `HINTS`.

Hints only propose. Every deed is checked by its own `refusal` before it is done, so a bad hint can't break a rule.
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

LEAST_DAMAGE: Final = 0.1  # It lets attacks whose dice average nothing be ranked too.
_SAMPLES: Final = 180


@lru_cache(maxsize=256)
def thirds(dice: Expression) -> tuple[float, float, float]:
    """Return roughly the averages of the lowest, middle and highest third of the dice's totals.

    They come from a fixed sample, so dice whose exact odds are hard take no longer.
    """
    source, size = TableDice(Random(0)), _SAMPLES // 3
    totals = sorted([dice.total(source) for _ in range(_SAMPLES)])
    return sum(totals[:size]) / size, sum(totals[size:-size]) / size, sum(totals[-size:]) / size


def average(dice: Expression) -> float:
    """Return roughly the dice's average total."""
    return sum(thirds(dice)) / 3


def legal(game: Game, deed: Deed | None) -> Deed | None:
    """Return the deed if the rules allow it now, or else None."""
    return None if deed is None or deed.refusal(game) else deed


def first_legal(game: Game, deeds: list[Deed]) -> Deed | None:
    """Return the first of the deeds that the rules allow now, or None."""
    for deed in deeds:
        if not deed.refusal(game):
            return deed
    return None


@mypyc_attr(allow_interpreted_subclasses=True)
class Hints:
    """A game's advice to the tactics. Each default works for any game.

    A method that returns a deed returns a legal one, unless it says otherwise.
    """

    last_stand = False  # whether a creature at 0 HP can still attack

    # Attacking

    def attacks(self, game: Game, creature: Creature) -> list[Attack]:
        """Return the attacks that are worth making. It is asked once for each sheet, and so is `worth`."""
        return list(creature.sheet.attacks) or unarmed(game, creature)

    def worth(self, creature: Creature, attack: Attack) -> float:
        """Return a number that ranks a creature's attacks. The highest is tried first."""
        return max(LEAST_DAMAGE, average(attack.dice)) / max(1, attack.cost)

    def spent(self, creature: Creature, attack: Attack) -> bool:
        """Return whether the creature has used up one of its `attacks`."""
        return False

    def strike(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> Deed | None:
        """Return the deed that makes this attack on a creature in the plain way, legal or not."""
        for deed in options(game, "attack", actor.id):
            if isinstance(deed, Attacking) and deed.target is target and attack in deed.choices:
                return deed
        return None

    def blast(self, game: Game, actor: Creature, attack: Attack, centre: int) -> Deed | None:
        """Return the deed that centres this area attack on a square, legal or not."""
        for deed in options(game, "attack", actor.id):
            if isinstance(deed, Attacking) and deed.aim() == centre and attack in deed.choices:
                return deed
        return None

    # What every tactic but `random` asks

    def chore(self, game: Game, actor: Creature) -> Deed | None:
        """Return a deed to do before attacking or moving, such as standing up."""
        return legal(game, Stand(actor)) if actor.is_(LYING) and actor.up else None

    def may_move(self, game: Game, actor: Creature) -> bool:
        """Return whether the actor could move now. If not, the tactic doesn't look for a path."""
        return not game.rules.unaffordable(game, MoveAction(actor))

    def rearm(self, game: Game, actor: Creature) -> Deed | None:
        """Return a deed that gets the actor a weapon. It is asked when the actor has no attack worth making."""
        return None

    def errands(self, game: Game, actor: Creature) -> list[int]:
        """Return the squares beside which the actor could `rearm`."""
        return []

    def needs_aid(self, game: Game, ally: Creature, actor: Creature, urgent: bool) -> bool:
        """Return whether the actor should help a fallen ally. With `urgent`, foes are still up."""
        return False

    def aid(self, game: Game, actor: Creature, ally: Creature) -> Deed | None:
        """Return a deed that helps an adjacent ally who `needs_aid`."""
        return None

    def spare(self, game: Game, actor: Creature) -> Deed | None:
        """Return a use for what is left of the actor's turn, while foes are up."""
        return None

    def react(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        """Return the deed that takes an offer, or None to pass."""
        deeds = answers(game, offer)
        return deeds[0] if deeds else None

    def held(self, game: Game, creature: Creature) -> bool:
        """Return whether a dying creature is sure to survive while it is tended as it is.

        It is asked as its turn ends.
        """
        return False

    # What only `expert` asks

    def strikes(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> list[Deed]:
        """Return every way of making this attack on a creature, legal or not."""
        deed = self.strike(game, actor, attack, target)
        return [deed] if deed else []

    def tricks(self, game: Game, actor: Creature) -> list[Deed]:
        """Return the deeds worth trying other than moves and plain attacks, legal or not."""
        return self.deeds(game, actor, [verb for verb in game.setup.creature_verbs if verb not in ("move", "attack")])

    def deeds(self, game: Game, actor: Creature, verbs: list[str]) -> list[Deed]:
        """Return the actor's deeds of these verbs, legal or not, without reactions and deeds allowed at any time."""
        found = [deed for verb in verbs for deed in options(game, verb, actor.id)]
        return [deed for deed in found if deed.effort != ANYTIME and not deed.reaction]

    def tempo(self, game: Game, strike: Deed, moves: int, now: bool) -> int:
        """Return how many of these attacks are left after that many moves, in this turn (`now`) or the next."""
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
        """Return what the creature has saved for later, counted in attacks."""
        return 0.0
