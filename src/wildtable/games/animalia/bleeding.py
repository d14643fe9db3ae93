"""Bleeding Out, the Help that stops it, and being stable (A27, A39, A40)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.checks import Check, attempt, new_check
from wildtable.core.creature import DOWN, DYING, HELPLESS, Creature
from wildtable.core.effects import BEAT, FIGHT_START, HEALED, HURT, TURN_END, TURN_START, Condition, Effect, afflict
from wildtable.core.health import Downed, die
from wildtable.games.animalia.conditions import ASLEEP
from wildtable.games.animalia.sheet import animal

if TYPE_CHECKING:
    from wildtable.core.game import Game

BASE_DT: Final = 8
HELPERS_TO_BE_SURE: Final = 2


class Helped(Condition):
    def supersedes(self, new: Effect, old: Effect) -> bool:
        return old.kind is self and old.source == new.source

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return f"+{effect.amount} on its next check"


HELPED: Final = Helped(
    "helped",
    "Adds an ally's skill to its next check or, while it bleeds, to its check against dying.",
    "When used, or at its next turn.",
    ends=TURN_START | FIGHT_START,
    listed=(),
)


def helpers(creature: Creature) -> int:
    return sum(effect.kind is HELPED for effect in creature.effects)


def use_help(check: Check) -> None:
    """Add the best of the Help that it has been given, and use all of it up."""
    for effect in check.creature.effects:
        if effect.kind is HELPED:
            check.add(effect.amount, "Help", 0, HELPED.name)
    check.creature.lose(HELPED)


def tend(game: Game, creature: Creature) -> None:
    """It has just been helped, which with enough helpers stops the bleeding."""
    if creature.has(BLEEDING) and helpers(creature) >= game.setup.house["helpers_to_stabilise"]:
        afflict(game, creature, STABLE)


def last_gasp(game: Game, creature: Creature, label: str) -> Check:
    """The check against dying: the average of all three skills, which no other effect touches."""
    sheet = animal(creature)
    check = new_check(game, creature, (), label)
    check.add((sheet.arm + sheet.leg + sheet.head) // 3, "all skills")
    return check


class AtZero(Downed):
    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if event == HEALED:
            self.end(game, creature, effect)
            creature.lose(ASLEEP)


class Bleeding(AtZero):
    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if event == HEALED:
            super().on(event, game, creature, effect)
        elif event == HURT or not self._holds_on(game, creature, effect):
            die(game, creature)

    def _holds_on(self, game: Game, creature: Creature, effect: Effect) -> bool:
        creature.swap(effect, effect.updated(effect.count + 1, game.clock))
        check = last_gasp(game, creature, "check against Bleeding Out")
        if helpers(creature) >= HELPERS_TO_BE_SURE:
            check.certain = "tended by allies"
        use_help(check)
        return attempt(game, check, self._dt(effect))

    def _dt(self, effect: Effect) -> int:
        return BASE_DT + effect.count + 1

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return "can't fail its next check" if helpers(creature) >= HELPERS_TO_BE_SURE else f"next DT {self._dt(effect)}"

    def stuck(self, game: Game, creature: Creature) -> str:
        if creature.is_(DYING) and not creature.has(self):
            return f"{creature.name} is Bleeding Out from hunger, and only eating ends that."
        return super().stuck(game, creature)


class Stable(AtZero):
    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if event == HURT:
            afflict(game, creature, BLEEDING)
        super().on(event, game, creature, effect)


BLEEDING: Final = Bleeding(
    "bleeding_out",
    "Half speed, half AP and no attacks. As its turn ends it checks against dying, harder each time, and any damage "
    "kills it. One helper adds a skill to that check, and with two it can't fail.",
    "On gaining HP, or when enough allies help at once to make it stable.",
    flags=DOWN | DYING,
    hears=TURN_END | BEAT | HURT | HEALED,
    rank=1,
)
STABLE: Final = Stable(
    "stable",
    "Unconscious at 0 HP, but no longer dying.",
    "On gaining HP. Damage starts the bleeding again.",
    flags=DOWN | HELPLESS,
    hears=HURT | HEALED,
    rank=1,
    hides="passed_out",
)

CONDITIONS: Final[list[Condition]] = [BLEEDING, STABLE, HELPED]
