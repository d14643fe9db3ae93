"""Temporary HP, which stacks, runs out after a minute, and holds up a creature at 0 HP (C4, C8)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import health
from wildtable.core.clock import MINUTE, duration
from wildtable.core.creature import DOWN, Creature
from wildtable.core.effects import SETTLED, Condition, Effect, afflict
from wildtable.core.log import NOTE
from wildtable.games.composure.dying import CRITICAL, STABLE

if TYPE_CHECKING:
    from wildtable.core.game import Game


class Bolstered(Condition):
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


BOLSTERED: Final = Bolstered(
    "bolstered",
    "It has temporary HP, and acts normally even at 0 HP.",
    "A minute after the last grant.",
    hears=SETTLED,
    lasts=MINUTE,
    title="Temporary HP",
    listed=(),
)


def cap(creature: Creature) -> int:
    return creature.sheet.max_hp // 2


def grant_temp(game: Game, creature: Creature, amount: int, replace: bool) -> None:
    total = min(cap(creature), amount if replace else creature.temp_hp + amount)
    if amount and total:
        health.replace_temp(game, creature, total, True)
        creature.gain(Effect(BOLSTERED, game.clock))
        for effect in creature.effects:
            if effect.kind.flags & DOWN:
                effect.kind.end(game, creature, effect)
    elif replace:
        BOLSTERED.lift(game, creature)
    else:
        game.say(NOTE, "{} gains no temporary HP", creature)


def fell(game: Game, creature: Creature) -> None:
    if not creature.temp_hp:
        afflict(game, creature, CRITICAL)
