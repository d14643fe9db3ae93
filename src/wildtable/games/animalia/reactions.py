"""Retaliate and opportunity attacks, which answer offers on another side's turn (A28 to A30)."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed, Verb
from wildtable.core.attacks import chosen_attacks, unarmed
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, circumstances
from wildtable.core.creature import DYING, HELPLESS, Attack, Creature
from wildtable.core.grammar import Args
from wildtable.core.names import titled
from wildtable.games.animalia.attacks import MakeAttack
from wildtable.games.animalia.sheet import Technique, animal, technique
from wildtable.grid.board import FLOOR

if TYPE_CHECKING:
    from wildtable.core.game import Game


class Reaction(MakeAttack):
    """An attack on whoever opened the offer."""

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
    """After damage from a foe's attack: strike back, at the attack's own cost, for half damage."""

    halved = True

    def __init__(self, game: Game, actor: Creature, choices: tuple[Attack, ...]) -> None:
        super().__init__(game, "retaliate", actor, choices)

    def obstacle(self, game: Game) -> str:
        if self.target is None:
            return f"{self.actor.name} can retaliate only just after taking damage from a foe's attack."
        return super().obstacle(game)


class Opportunity(Reaction):
    """As a foe steps away: a quick melee attack for 1 AP, as if the foe were still adjacent."""

    def __init__(self, game: Game, actor: Creature, choices: tuple[Attack, ...]) -> None:
        super().__init__(game, "opportunity", actor, choices)

    def obstacle(self, game: Game) -> str:
        if self.target is None:
            return f"{self.actor.name} has an opportunity only just after a foe steps away from it."
        return super().obstacle(game)

    def unfit(self, game: Game, attack: Attack) -> str:
        if not _quick(attack):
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


def _quick(attack: Attack) -> bool:
    return not attack.ranged and not attack.diameter and attack.cost <= 2


def _ready(actor: Creature, attack: Technique) -> bool:
    return animal(actor).can_use(attack) and not attack.spent_by(actor)


def _at_hand(game: Game, actor: Creature) -> tuple[Attack, ...]:
    return actor.sheet.attacks + tuple(unarmed(game, actor)) if game.modules else actor.sheet.attacks


def threats(game: Game, mover: Creature, feet: int) -> list[Creature]:
    """The foes within that distance who could take an opportunity attack on it."""
    found = []
    for foe in game.creatures:
        if (
            not foe.ap
            or foe.is_(HELPLESS | DYING)
            or foe.side == mover.side
            or game.board.distance(foe.at, mover.at) > feet
        ):
            continue
        if any(_quick(attack) and _ready(foe, technique(attack)) for attack in _at_hand(game, foe)):
            found.append(foe)
    return found


def _verb(name: str, about: str, make: Callable[[Game, Creature, tuple[Attack, ...]], Reaction]) -> Verb:
    def read(args: Args) -> Deed:
        deed = make(
            args.game, args.actor, chosen_attacks(args) if args.has("with") else _at_hand(args.game, args.actor)
        )
        deed.given = circumstances(args)
        return deed

    def options(game: Game, actor: Creature) -> list[Deed]:
        attacks = _at_hand(game, actor)
        deeds: list[Deed] = [make(game, actor, attacks)]
        return deeds + [make(game, actor, (attack,)) for attack in attacks if len(attacks) > 1]

    return Verb(f"NAME {name} [with ATTACK] {CIRCUMSTANCE_CLAUSES}", about, read, options)


VERBS: Final[list[Verb]] = [
    _verb("retaliate", "Strike back at a foe who has just damaged you, for half damage.", Retaliate),
    _verb("opportunity", "Strike a foe who has just stepped away from you, for 1 AP.", Opportunity),
]
