"""How to play Composure well, for the lab's tactics."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed
from wildtable.core.creature import Attack, Creature
from wildtable.core.hints import LEAST_DAMAGE, Hints, average, legal
from wildtable.core.state import Offer
from wildtable.games.composure.attacks import TORSO, MakeAttack
from wildtable.games.composure.composure_points import Compose, Surge, composure
from wildtable.games.composure.dying import CRITICAL, Stabilise
from wildtable.games.composure.sheet import character

if TYPE_CHECKING:
    from wildtable.core.game import Game

POINT: Final = 1.9  # a point of Composure, in attacks
_HITTING_FACES: Final = 9  # of a d20, against a typical Dodge, before skill


class ComposureHints(Hints):
    last_stand = True

    def worth(self, creature: Creature, attack: Attack) -> float:
        worth = character(creature).worth
        hitting_faces = _HITTING_FACES + sum([worth.get(skill, 0) for skill in attack.skills])
        return max(LEAST_DAMAGE, average(attack.dice)) * max(1, hitting_faces)

    def strike(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> Deed | None:
        """At the region with the least armor."""
        sheet, region = character(target), TORSO
        if sheet.armor:
            for other, threshold in sheet.thresholds.items():
                if threshold < sheet.thresholds[region]:
                    region = other
        return MakeAttack(actor, target, attack.alone, region)

    def needs_aid(self, game: Game, ally: Creature, actor: Creature, urgent: bool) -> bool:
        """In the thick of it, only with a fair chance."""
        return ally.has(CRITICAL) and (not urgent or character(actor).first_aid_kit)

    def aid(self, game: Game, actor: Creature, ally: Creature) -> Deed | None:
        return legal(game, Stabilise(actor, ally))

    def react(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        """Composure is for saving a friend and for turning blows, and the last point for a blow that fells."""
        recall = game.recall
        if recall is None:
            return None
        if isinstance(recall.action, MakeAttack):
            wanted = recall.action.target is actor and (composure(actor) > 1 or not actor.up)
        else:
            wanted = isinstance(recall.action, Stabilise)
        return legal(game, Compose(actor)) if wanted else None

    def tricks(self, game: Game, actor: Creature) -> list[Deed]:
        return [] if actor.ap else [Surge(actor)]

    def reserve(self, game: Game, creature: Creature) -> float:
        return POINT * composure(creature)


HINTS: Final = ComposureHints
