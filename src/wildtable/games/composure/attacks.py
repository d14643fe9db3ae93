"""Attacks: a check against Dodge, the natural 20, and armor by region (C2, C3)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core.actions import Deed, Verb
from wildtable.core.amends import amend_by
from wildtable.core.attacks import Attacking, attack_verb
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, circumstances, roll
from wildtable.core.creature import Attack, Creature
from wildtable.core.effects import ATTACKED, send_event
from wildtable.core.grammar import Args
from wildtable.core.names import quoted
from wildtable.games.composure.sheet import character

if TYPE_CHECKING:
    from wildtable.core.game import Game

CLAUSES: Final[str] = f"[at REGION] {CIRCUMSTANCE_CLAUSES}"
NATURAL_20: Final = 20
TORSO: Final = "torso"


@mypyc_attr(acyclic=True)
class MakeAttack(Attacking):
    def __init__(self, actor: Creature, target: Creature, choices: tuple[Attack, ...], region: str = TORSO) -> None:
        super().__init__(actor, target, choices)
        self.region = region

    def apply(self, game: Game) -> None:
        attack, target = self.attack, self.target
        assert attack is not None and target is not None
        check = self.hit_roll(game, attack, target)
        hit = roll(game, check, game.rules.defense(game, target, self.actor, attack).sum, (NATURAL_20,))
        critical = check.dice_total == NATURAL_20 and not amend_by(game, "compose", target)
        if game.logging:
            self.tell(game, attack, target, check, "a critical hit" if critical else "a hit" if hit else "a miss")
        if hit:
            self.deal(game, attack, target, critical, character(target).thresholds[self.region])
        send_event(game, self.actor, ATTACKED)

    def how(self, attack: Attack) -> str:
        return super().how(attack) + ("" if self.region == TORSO else f", at the {self.region}")

    def words(self) -> list[str]:
        return super().words() + ([] if self.region == TORSO else ["at", quoted(self.region)])


def read_attack(args: Args, choices: tuple[Attack, ...]) -> Deed:
    target = args.creature("TARGET")
    region = args.choice("at", character(target).thresholds, f"a region of {target.name}'s body")
    deed = MakeAttack(args.actor, target, choices, region or TORSO)
    deed.given = circumstances(args)
    return deed


VERBS: Final[list[Verb]] = [
    attack_verb("Attack a creature's torso or, for no more, another region of its body.", CLAUSES)
]
