"""The full rest (A47)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import health
from wildtable.core.clock import HOUR, duration
from wildtable.core.creature import Creature
from wildtable.core.effects import Condition, afflict
from wildtable.core.log import NOTE
from wildtable.core.marks import SceneMark, all_of_it
from wildtable.games.animalia import terrain
from wildtable.games.animalia.conditions import UNRESTED
from wildtable.games.animalia.sheet import SPENT_PREFIX

if TYPE_CHECKING:
    from wildtable.core.game import Game

LONGEST_NAP: Final = 6 * HOUR  # a rest must be longer than this to be a full one
# It is set from when a rest offers down time until any time passes.
DOWN_TIME_OFFERED: Final = SceneMark("camp", bool, False, players_see=all_of_it)
CONDITIONS_ON_WAKING: Final = "waking"  # a creature mark: a [condition, skill] for each that the next full rest gives


def give_on_waking(creature: Creature, kind: Condition, skill: str) -> None:
    """Arrange for the creature to gain a condition at the end of its next full rest."""
    creature.mark(CONDITIONS_ON_WAKING, [*creature.marks.get(CONDITIONS_ON_WAKING, []), [kind.name, skill]])


def finish_rest(game: Game, creature: Creature, seconds: int) -> None:
    """End a rest of that length. A full one heals, restores spent abilities and brings down time's conditions."""
    if seconds <= LONGEST_NAP:
        game.say(NOTE, "{} needs more than {} for a full rest", creature, duration(LONGEST_NAP))
        return
    max_hp, unrested = creature.sheet.max_hp, creature.effect(UNRESTED)
    healing = min(max_hp - creature.hp, max_hp // 2 if unrested and not unrested.count else max_hp)
    for mark in list(creature.marks):
        if mark.startswith(SPENT_PREFIX):
            creature.mark(mark, False)
    health.wake_rested(game, creature, healing // 2 if terrain.is_exposed(game, creature) else healing)
    for name, skill in creature.marks.get(CONDITIONS_ON_WAKING, []):
        if name in game.setup.conditions:
            afflict(game, creature, game.setup.conditions[name], 0, 0, skill)
    creature.mark(CONDITIONS_ON_WAKING, [])
