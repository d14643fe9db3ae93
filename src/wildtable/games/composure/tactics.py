"""The hints that tell bots how to play Composure well."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed
from wildtable.core.creature import Attack, Creature
from wildtable.core.hints import LEAST_DAMAGE, Hints, average, legal
from wildtable.core.state import Offer
from wildtable.games.composure.attacks import TORSO, MakeAttack
from wildtable.games.composure.composure_points import Compose, Surge, composure
from wildtable.games.composure.dying import CRITICAL, Stabilise
from wildtable.games.composure.sheet import sheet_of

if TYPE_CHECKING:
    from wildtable.core.game import Game

_POINT_VALUE: Final = 1.9  # A point of Composure is worth this many attacks.
_HITTING_FACES: Final = 9  # Without any skill, this many faces of a d20 hit a typical Dodge.


class ComposureHints(Hints):
    last_stand = True

    def worth(self, creature: Creature, attack: Attack) -> float:
        roll_bonuses = sheet_of(creature).roll_bonuses
        hitting_faces = _HITTING_FACES + sum([roll_bonuses.get(skill, 0) for skill in attack.skills])
        return max(LEAST_DAMAGE, average(attack.dice)) * max(1, hitting_faces)

    def strike(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> Deed | None:
        """Return an attack on the region that has the least armor."""
        sheet, region = sheet_of(target), TORSO
        if sheet.armor:
            for other, threshold in sheet.thresholds.items():
                if threshold < sheet.thresholds[region]:
                    region = other
        return MakeAttack(actor, target, attack.alone, region)

    def needs_aid(self, game: Game, ally: Creature, actor: Creature, urgent: bool) -> bool:
        """Help any Critical ally, but while foes are up only with a first aid kit, which gives a fair chance."""
        return ally.has(CRITICAL) and (not urgent or sheet_of(actor).first_aid_kit)

    def aid(self, game: Game, actor: Creature, ally: Creature) -> Deed | None:
        return legal(game, Stabilise(actor, ally))

    def react(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        """Spend Composure to stabilise an ally or to avoid a hit, keeping the last point for a hit that downs it."""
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
        return _POINT_VALUE * composure(creature)


HINTS: Final = ComposureHints
