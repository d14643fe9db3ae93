"""Conditions that content defines: bonuses, damage or healing each turn, and the ways in which they end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from wildtable.core import bonuses, effects, health
from wildtable.core.clock import HOUR, MINUTE
from wildtable.core.creature import Creature
from wildtable.core.effects import BEAT, FIGHT_END, TURN_END, TURN_START, Condition, Effect
from wildtable.core.names import counted, keyword
from wildtable.dice import parse
from wildtable.games.animalia import wording

if TYPE_CHECKING:
    from wildtable.core.game import Game

ENDINGS: Final = {
    "next_turn": TURN_START | FIGHT_END,
    "damage": effects.HURT,
    "healing": effects.HEALED,
    "attack": effects.ATTACKED,
    "move": effects.WALKED,
    "fight_end": FIGHT_END,
    "rest": effects.RESTED,
}


class ContentCondition(Condition):
    """Its count is the turns that its bearer has ended. Outside a fight, a round's time stands for a turn."""

    def __init__(self, entry: dict[str, Any]) -> None:
        ends = 0
        for ending in entry["ends"]:
            ends |= ENDINGS[ending]
        super().__init__(
            keyword(entry["name"]),
            " ".join([entry["about"], *wording.condition_effects(entry)]).strip(),
            wording.condition_ending(entry),
            modifiers=bonuses.modifiers(entry["bonuses"], entry["name"]),
            ends=ends,
            hears=(TURN_END | BEAT if entry["turns"] else 0) | (BEAT if ends & TURN_START else 0),
            lasts=entry["minutes"] * MINUTE + entry["hours"] * HOUR,
            dt=entry["dt"],
            title=entry["name"],
        )
        self.entry = entry
        self.turns: int = entry["turns"]
        self.escape: str = entry["escape"]

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        entry = self.entry
        later = effect.updated(effect.count + 1, game.clock)
        creature.swap(effect, later)
        if entry["damage"] and creature.hp:  # it may fell a creature, but leaves the killing to others
            health.suffer(game, creature, parse(entry["damage"]), entry["type"])
        if entry["heal"]:
            roll_healing(game, creature, entry["heal"], 0)
        over = later.count >= self.turns or (event == BEAT and self.ends & TURN_START != 0)
        if over and later in creature.effects:
            self.end(game, creature, later)

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return f"{counted(self.turns - effect.count, 'turn')} left" if self.turns else ""


def roll_healing(game: Game, creature: Creature, healing: str, who: int) -> None:
    """Roll healing, with the dice of the creature whose id is `who`."""
    dice = parse(healing)
    amount = health.roll_amount(game, creature, dice, "healing", who)
    health.heal(game, creature, amount, health.shown(game, dice, amount) if game.logging else "")
