"""Resistance checks, which lessen the damage of a trap, poison or spell (P5)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import health
from wildtable.core.actions import ANYTIME, Deed, Verb
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, attempt, circumstances, new_check, prepare, skills_label
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.damage import HALVED, deal_damage
from wildtable.core.effects import afflict
from wildtable.core.grammar import Args, choose
from wildtable.core.log import BOON, DOOM
from wildtable.games.prowess.sheet import RESISTANCES

if TYPE_CHECKING:
    from wildtable.core.game import Game

WIDE_MARGIN: Final = 10


class Resist(Deed):
    """A resistance check against damage and perhaps a condition.

    On a pass the creature takes half the damage, or none if it passes by the wide margin. On a failure it takes all the
    damage and the condition, and the damage is doubled if it fails by the wide margin.
    """

    verb = "resist"
    effort = ANYTIME
    passive = True

    def __init__(self, args: Args) -> None:
        super().__init__(args.actor)
        self.resistance = args.choice("RESISTANCE", RESISTANCES, "a resistance")
        self.dt = args.number("dt")
        self.dice = args.dice("for")
        self.type = choose(args.word("for", 1), health.DAMAGE_TYPES, "a damage type") if args.word("for", 1) else ""
        self.gives = args.game.setup.giveable(args.word("gives")) if args.has("gives") else None
        self.given = circumstances(args)

    def success_words(self, game: Game) -> str:
        return "to resist"

    def apply(self, game: Game) -> None:
        actor, skills = self.actor, (self.resistance,)
        check = new_check(game, actor, skills, skills_label(skills))
        check.against = self.gives.name if self.gives else ""
        needed = self.dt - prepare(game, check, self.given).sum
        passed = attempt(game, check, self.dt, (needed - WIDE_MARGIN + 1, needed + WIDE_MARGIN))
        check.wide = check.rolled and abs(check.total - self.dt) >= WIDE_MARGIN
        if passed and check.wide:
            game.say(BOON, "{} passes by {} or more, and comes to no harm", actor, WIDE_MARGIN)
            return
        if check.wide:
            game.say(DOOM, "{} fails by {} or more: a critical hit", actor, WIDE_MARGIN)
        deal_damage(game, actor, self.dice, self.type, doubled=check.wide, halvings=HALVED if passed else ())
        if self.gives and not passed:
            afflict(game, actor, self.gives)


VERBS: Final[list[Verb]] = [
    Verb(
        f"NAME resist RESISTANCE (dt N) (for AMOUNT [TYPE]) [gives CONDITION] {CIRCUMSTANCE_CLAUSES}",
        "Resist a trap, poison or spell: half damage on a pass, none by 10, double on failing by 10.",
        Resist,
        labels={"for AMOUNT": "Damage", "for TYPE": "Damage type"},
        permissions={"for": ANYBODY, "gives": ANYBODY},
    )
]
