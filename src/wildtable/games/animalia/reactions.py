"""Retaliate and opportunity attacks, which answer offers on another side's turn (A28 to A30)."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from wildtable.core import reach
from wildtable.core.actions import Deed, Verb
from wildtable.core.attacks import chosen_attacks, unarmed
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, circumstances
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import DYING, HELPLESS, Attack, Creature
from wildtable.core.grammar import Args
from wildtable.core.names import titled
from wildtable.games.animalia.attacks import MakeAttack
from wildtable.games.animalia.sheet import as_weapon_attack, sheet_of
from wildtable.grid.ground import FLOOR

if TYPE_CHECKING:
    from wildtable.core.game import Game


class Reaction(MakeAttack):
    """An attack on the foe whose action opened the offer."""

    reaction = True
    fight_only = True

    def __init__(self, game: Game, verb: str, actor: Creature, choices: tuple[Attack, ...]) -> None:
        offer = game.offered(verb, actor)
        super().__init__(actor, game.creature(offer.target) if offer else None, choices)
        self.verb = verb

    def apply(self, game: Game) -> None:
        if offer := game.offered(self.verb, self.actor):
            game.withdraw(offer)
        super().apply(game)

    def label(self) -> str:
        return titled(self.verb) + (f" ({self.choices[0].name})" if self.with_words() else "")

    def words(self) -> list[str]:
        return self.with_words()


class Retaliate(Reaction):
    """Strike back after taking damage from a foe's attack, at the attack's own cost and for half damage."""

    halvings: tuple[str, ...] = ("halved for Retaliate",)

    def __init__(self, game: Game, actor: Creature, choices: tuple[Attack, ...]) -> None:
        super().__init__(game, "retaliate", actor, choices)

    def obstacle(self, game: Game) -> str:
        if self.target is None:
            return f"{self.actor.name} can retaliate only just after taking damage from a foe's attack."
        return super().obstacle(game)


class Opportunity(Reaction):
    """Make a melee attack for 1 AP on a foe who steps away, as if the foe were still adjacent."""

    def __init__(self, game: Game, actor: Creature, choices: tuple[Attack, ...]) -> None:
        super().__init__(game, "opportunity", actor, choices)

    def obstacle(self, game: Game) -> str:
        if self.target is None:
            return f"{self.actor.name} has an opportunity only just after a foe steps away from it."
        return super().obstacle(game)

    def unfit(self, game: Game, attack: Attack) -> str:
        if not _allows_opportunity(attack):
            return f"An opportunity attack is a 5-ft attack that costs 1 or 2 AP, which {attack.name} is not."
        return super().unfit(game, attack)

    def unreached(self, game: Game, attack: Attack) -> str:
        return ""

    def cover(self, game: Game, target: Creature) -> int:
        return FLOOR

    def points(self, game: Game) -> int:
        return 1

    def counts_as(self) -> tuple[str, ...]:
        return ("opportunity",)


def _allows_opportunity(attack: Attack) -> bool:
    """Return whether the attack can be an opportunity attack: 5 ft, no area, and at most 2 AP."""
    return not attack.ranged and not attack.diameter and attack.cost <= 2


def _available_attacks(game: Game, actor: Creature) -> tuple[Attack, ...]:
    """Return the attacks in hand, and those that modules give."""
    return actor.sheet.attacks + tuple(unarmed(game, actor)) if game.modules else actor.sheet.attacks


def _has_opportunity_attack(game: Game, creature: Creature) -> bool:
    sheet = sheet_of(creature)
    for each in _available_attacks(game, creature):
        attack = as_weapon_attack(each)
        if _allows_opportunity(attack) and sheet.can_use(attack) and not attack.is_spent_by(creature):
            return True
    return False


def threats(game: Game, mover: Creature, feet: int) -> list[Creature]:
    """Return the foes within that distance who could make an opportunity attack on the mover."""
    return [
        foe
        for foe in game.creatures
        if foe.side != mover.side
        and foe.ap
        and not foe.is_(HELPLESS | DYING)
        and reach.distance(game, foe, mover) <= feet
        and _has_opportunity_attack(game, foe)
    ]


def _reaction_verb(name: str, about: str, make: Callable[[Game, Creature, tuple[Attack, ...]], Reaction]) -> Verb:
    def read(args: Args) -> Deed:
        deed = make(
            args.game,
            args.actor,
            chosen_attacks(args) if args.has("with") else _available_attacks(args.game, args.actor),
        )
        deed.given = circumstances(args)
        return deed

    def options(game: Game, actor: Creature) -> list[Deed]:
        attacks = _available_attacks(game, actor)
        deeds: list[Deed] = [make(game, actor, attacks)]
        return deeds + [make(game, actor, (attack,)) for attack in attacks if len(attacks) > 1]

    return Verb(
        f"NAME {name} [with ATTACK] {CIRCUMSTANCE_CLAUSES}", about, read, options, permissions={"with": ANYBODY}
    )


VERBS: Final[list[Verb]] = [
    _reaction_verb("retaliate", "Strike back at a foe who has just damaged you, for half damage.", Retaliate),
    _reaction_verb("opportunity", "Strike a foe who has just stepped away from you, for 1 AP.", Opportunity),
]
