"""The hints that tell bots how to play Prowess well."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed
from wildtable.core.creature import Attack, Creature
from wildtable.core.hints import LEAST_DAMAGE, Hints, average, legal
from wildtable.core.moving import MoveAction
from wildtable.core.state import Offer
from wildtable.games.prowess.attacks import MakeAttack, Parry
from wildtable.games.prowess.prowess_dice import unspent
from wildtable.games.prowess.sheet import sheet_of
from wildtable.games.prowess.turns import COSTS_MOVE, cost_of, has_attack, has_move

if TYPE_CHECKING:
    from wildtable.core.game import Game

_DIE_VALUE: Final = 0.4  # A prowess die is worth this many attacks.
_HOPED_FOR_FACE: Final = 4  # This is what a d6 shows with a little luck.
_HITTING_FACES: Final = 10  # Without any skill, this many faces of a d20 beat a typical Evasion check.


class ProwessHints(Hints):
    def worth(self, creature: Creature, attack: Attack) -> float:
        sheet = sheet_of(creature)
        skill = sum([sheet.scores.get(name, 0) + sheet.proficiency_bonuses.get(name, 0) for name in attack.skills])
        damage = average(attack.dice) + sum([modifier.amount for modifier in attack.modifiers])
        return max(LEAST_DAMAGE, damage) * max(1, _HITTING_FACES + skill)

    def strike(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> Deed | None:
        return MakeAttack(actor, target, attack.alone)

    def may_move(self, game: Game, actor: Creature) -> bool:
        return has_move(actor) and super().may_move(game, actor)

    def react(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        """Parry with as many dice as are likely to be enough. With too few, use them all only if the hit downs it."""
        shortfall = game.check.dt - game.check.total if game.check else _HOPED_FOR_FACE
        dice = ceil(shortfall / _HOPED_FOR_FACE)
        if dice <= unspent(actor):
            return legal(game, Parry(actor, dice))
        return None if actor.up else legal(game, Parry(actor, unspent(actor)))

    def strikes(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> list[Deed]:
        counts = dict.fromkeys([0, min(1, unspent(actor)), unspent(actor)])
        return [MakeAttack(actor, target, attack.alone, dice) for dice in counts]

    def tricks(self, game: Game, actor: Creature) -> list[Deed]:
        return []

    def tempo(self, game: Game, strike: Deed, moves: int, now: bool) -> int:
        actor = strike.actor
        if moves > 1 or (moves == 1 and cost_of(game, MoveAction(actor)) != COSTS_MOVE):
            return 0
        if now and (not has_attack(actor) or (moves == 1 and not has_move(actor))):
            return 0
        return 1

    def reserve(self, game: Game, creature: Creature) -> float:
        return _DIE_VALUE * unspent(creature)


HINTS: Final = ProwessHints
