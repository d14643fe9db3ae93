"""Attacks: a check against Dodge, the natural 20, and armor by region (C2, C3)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core.actions import Deed, Verb
from wildtable.core.amends import amend_by
from wildtable.core.attacks import Attacking, attack_verb
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, circumstances, roll
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import Attack, Creature
from wildtable.core.effects import ATTACKED, send_event
from wildtable.core.grammar import Args
from wildtable.core.names import quoted
from wildtable.games.composure.sheet import sheet_of

if TYPE_CHECKING:
    from wildtable.core.game import Game

CLAUSES: Final[str] = f"[at REGION] {CIRCUMSTANCE_CLAUSES}"
NATURAL_20: Final = 20
TORSO: Final = "torso"


@mypyc_attr(acyclic=True)
class MakeAttack(Attacking):
    """An attack on one region of the target's body. A natural 20 doubles the damage, before armor comes off."""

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
            self.tell(game, attack, target, check, _verdict(hit, critical))
        if hit:
            self.deal(game, attack, target, critical, sheet_of(target).thresholds[self.region])
        send_event(game, self.actor, ATTACKED)

    def how(self, attack: Attack) -> str:
        return super().how(attack) + ("" if self.region == TORSO else f", at the {self.region}")

    def words(self) -> list[str]:
        return super().words() + ([] if self.region == TORSO else ["at", quoted(self.region)])


def _verdict(hit: bool, critical: bool) -> str:
    if critical:
        return "a critical hit"
    return "a hit" if hit else "a miss"


def read_attack(args: Args, choices: tuple[Attack, ...]) -> Deed:
    target = args.creature("TARGET")
    region = args.choice("at", sheet_of(target).thresholds, f"a region of {target.name}'s body")
    deed = MakeAttack(args.actor, target, choices, region or TORSO)
    deed.given = circumstances(args)
    return deed


VERBS: Final[list[Verb]] = [
    attack_verb(
        "Attack a creature's torso or, for no more, another region of its body.", CLAUSES, permissions={"at": ANYBODY}
    )
]
