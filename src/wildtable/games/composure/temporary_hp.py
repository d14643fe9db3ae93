"""Temporary HP, which stacks, runs out after a minute, and keeps a creature acting at 0 HP (C4, C8)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import health
from wildtable.core.clock import MINUTE, duration
from wildtable.core.creature import DOWN, Creature
from wildtable.core.effects import SETTLED, Condition, Effect, afflict
from wildtable.core.log import NOTE
from wildtable.games.composure.dying import STABLE

if TYPE_CHECKING:
    from wildtable.core.game import Game


class TemporaryHp(Condition):
    """Times a creature's temporary HP. If that runs out at 0 HP, the creature is left stable."""

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if not creature.temp_hp:
            creature.drop(effect)

    def end(self, game: Game, creature: Creature, effect: Effect) -> None:
        creature.drop(effect)
        if creature.temp_hp:
            creature.temp_hp = 0
            game.say(NOTE, "{}'s temporary HP runs out", creature)
        if not creature.hp and not creature.is_(DOWN):
            afflict(game, creature, STABLE)

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return f"{duration(effect.since + self.lasts - game.clock)} left"


TEMPORARY_HP: Final = TemporaryHp(
    "bolstered",
    "It has temporary HP, and acts normally even at 0 HP.",
    "A minute after the last grant.",
    hears=SETTLED,
    lasts=MINUTE,
    title="Temporary HP",
    listed=(),
)


def maximum(creature: Creature) -> int:
    """Return the most temporary HP that the creature can have."""
    return creature.sheet.max_hp // 2


def grant(game: Game, creature: Creature, amount: int, replace: bool) -> None:
    """Add to the creature's temporary HP, or replace it. Gaining any ends Critical or Stable."""
    total = min(maximum(creature), amount if replace else creature.temp_hp + amount)
    if amount and total:
        health.replace_temp(game, creature, total, True)
        creature.gain(Effect(TEMPORARY_HP, game.clock))
        for effect in creature.effects:
            if effect.kind.flags & DOWN:
                effect.kind.end(game, creature, effect)
    elif replace:
        TEMPORARY_HP.lift(game, creature)
    else:
        game.say(NOTE, "{} gains no temporary HP", creature)
