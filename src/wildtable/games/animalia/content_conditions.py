"""Conditions that content defines: bonuses, damage or healing each turn, and the ways in which they end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import bonuses, effects, health
from wildtable.core.clock import HOUR, MINUTE
from wildtable.core.creature import Creature
from wildtable.core.damage import deal_damage
from wildtable.core.effects import BEAT, FIGHT_END, TURN_END, TURN_START, Condition, Effect
from wildtable.core.names import counted, keyword
from wildtable.dice import parse
from wildtable.games.animalia import schema, wording

if TYPE_CHECKING:
    from wildtable.core.game import Game

_ENDING_EVENTS: Final = {
    "next_turn": TURN_START | FIGHT_END,
    "damage": effects.HURT,
    "healing": effects.HEALED,
    "attack": effects.ATTACKED,
    "move": effects.WALKED,
    "fight_end": FIGHT_END,
    "rest": effects.RESTED,
}


class ContentCondition(Condition):
    """A condition that a scene or pack defines.

    The effect's count is the number of turns that the creature has ended with it. Outside a fight, each round's worth
    of time counts as a turn.
    """

    def __init__(self, definition: schema.Condition) -> None:
        ends = 0
        for ending in definition.ends:
            ends |= _ENDING_EVENTS[ending]
        super().__init__(
            keyword(definition.name),
            " ".join([definition.about, *wording.condition_effects(definition)]).strip(),
            wording.condition_ending(definition, definition.dt),
            modifiers=bonuses.modifiers(definition.bonuses, definition.name),
            ends=ends,
            hears=(TURN_END | BEAT if definition.turns else 0) | (BEAT if ends & TURN_START else 0),
            lasts=definition.minutes * MINUTE + definition.hours * HOUR,
            dt=definition.dt,
            title=definition.name,
        )
        self.definition = definition
        self.turns = definition.turns
        self.escape: str = definition.escape

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        definition = self.definition
        later = effect.updated(effect.count + 1, game.clock)
        creature.swap(effect, later)
        if definition.damage and creature.hp:  # it can bring a creature to 0 HP, but does no damage there
            deal_damage(game, creature, parse(definition.damage), definition.type)
        if definition.heal:
            roll_healing(game, creature, definition.heal, 0)
        over = later.count >= self.turns or (event == BEAT and self.ends & TURN_START != 0)
        if over and later in creature.effects:
            self.end(game, creature, later)

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        left = f"{counted(self.turns - effect.count, 'turn')} left" if self.turns else ""
        return "; ".join([part for part in (super().status(game, creature, effect), left) if part])

    def ending_with(self, dt: int | None) -> str:
        return wording.condition_ending(self.definition, dt)


def roll_healing(game: Game, creature: Creature, healing: str, who: int) -> None:
    """Roll the dice and heal the creature by their total. `who` is the id of the creature whose dice they are."""
    dice = parse(healing)
    amount = health.roll_amount(game, creature, dice, "healing", who)
    health.heal(game, creature, amount, health.shown(game, dice, amount) if game.logging else "")
