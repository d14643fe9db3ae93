"""The full rest (A47)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import health
from wildtable.core.clock import HOUR, duration
from wildtable.core.creature import Creature
from wildtable.core.effects import Condition, afflict
from wildtable.core.log import NOTE
from wildtable.games.animalia import terrain
from wildtable.games.animalia.conditions import UNRESTED
from wildtable.games.animalia.sheet import ONCE

if TYPE_CHECKING:
    from wildtable.core.game import Game

LONGEST_NAP: Final = 6 * HOUR
CAMP: Final = "camp"  # the scene's mark, from when a rest offers down time until any time passes
WAKING: Final = "waking"  # a creature's mark: [condition, skill] for each that its next full rest will bring


def on_waking(creature: Creature, kind: Condition, skill: str) -> None:
    creature.mark(WAKING, [*creature.marks.get(WAKING, []), [kind.name, skill]])


def rested(game: Game, creature: Creature, seconds: int) -> None:
    if seconds <= LONGEST_NAP:
        game.say(NOTE, "{} needs more than {} for a full rest", creature, duration(LONGEST_NAP))
        return
    max_hp, unrested = creature.sheet.max_hp, creature.effect(UNRESTED)
    healing = min(max_hp - creature.hp, max_hp // 2 if unrested and not unrested.count else max_hp)
    for mark in list(creature.marks):
        if mark.startswith(ONCE):
            creature.mark(mark, False)
    health.wake_rested(game, creature, healing // 2 if terrain.exposed(game, creature) else healing)
    for name, skill in creature.marks.get(WAKING, []):
        if name in game.setup.conditions:
            afflict(game, creature, game.setup.conditions[name], 0, 0, skill)
    creature.mark(WAKING, [])
