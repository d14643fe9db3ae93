"""Conditions that several games share: lying prone, and dying after a number of turns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core.creature import DOWN, DYING, LYING, NUMB, Creature
from wildtable.core.effects import BEAT, HEALED, TURN_END, Condition, Effect, afflict
from wildtable.core.health import Downed, die
from wildtable.core.log import DOOM, HEALTH, Secret
from wildtable.core.modifiers import Modifier
from wildtable.core.names import counted
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

PRONE: Final = Condition("prone", "On the ground, with a speed of 5.", "On standing up.", flags=LYING)


def fall_prone(game: Game, creature: Creature) -> None:
    if not creature.has(PRONE):
        afflict(game, creature, PRONE)


@mypyc_attr(allow_interpreted_subclasses=True)
class Countdown(Downed):
    """A creature at 0 HP lies prone and takes no more damage, and dies after some turns unless it gains HP.

    The effect's `count` is the number of turns left. Outside a fight, the time of one round counts as a turn.
    """

    def __init__(self, name: str, about: str, ending: str, modifiers: tuple[Modifier, ...], flags: int = 0) -> None:
        flags |= DOWN | DYING | NUMB
        super().__init__(name, about, ending, flags=flags, modifiers=modifiers, hears=TURN_END | BEAT | HEALED, rank=1)

    def turns(self, game: Game, creature: Creature) -> int:
        """Return how many turns the creature has when the countdown begins."""
        raise NotImplementedError

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        super().begin(game, creature, effect.updated(self.turns(game, creature), game.clock))
        fall_prone(game, creature)

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if event == HEALED:
            self.end(game, creature, effect)
        elif effect.count <= 1:
            die(game, creature)
        else:
            creature.swap(effect, effect.updated(effect.count - 1, game.clock))
            if game.logging:
                left = Secret(creature, HEALTH, f": {counted(effect.count - 1, 'turn')} left")
                game.say(DOOM, "{} is slipping away{}", creature, left)

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return f"{counted(effect.count, 'turn')} left"

    def turns_left(self, creature: Creature) -> int | None:
        effect = creature.effect(self)
        return effect.count if effect else None

    def set_turns(self, creature: Creature, turns: int) -> None:
        effect = creature.effect(self)
        if effect is None or not turns:
            raise Refusal(f"Only a creature that is {self.title} has turns left, and it has at least 1.")
        creature.swap(effect, effect.updated(turns, effect.beat))
