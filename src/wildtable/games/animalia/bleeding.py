"""Bleeding Out, the Help that stops it, and being stable (A27, A39, A40)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.checks import Check, attempt, new_check
from wildtable.core.clock import MINUTE
from wildtable.core.creature import DOWN, DYING, HELPLESS, Creature
from wildtable.core.effects import (
    BEAT,
    FIGHT_START,
    HEALED,
    HURT,
    NEVER,
    TURN_END,
    TURN_START,
    Condition,
    Effect,
    afflict,
)
from wildtable.core.health import Downed, die
from wildtable.games.animalia import schema
from wildtable.games.animalia.conditions import ASLEEP
from wildtable.games.animalia.sheet import sheet_of

if TYPE_CHECKING:
    from wildtable.core.game import Game

DEATH_CHECK_BASE_DT: Final = 8
HELPERS_TO_PASS: Final = 2


class Helped(Condition):
    """Help from one ally. The effect's amount is the skill that the ally lends."""

    def supersedes(self, new: Effect, old: Effect) -> bool:
        return old.kind is self and old.source == new.source

    def due(self, game: Game, creature: Creature, effect: Effect) -> int:
        """Outside a fight Help lapses after a minute (A9), unless it is waiting for a check against dying (A39)."""
        return NEVER if game.fighting or creature.has(BLEEDING) else effect.since + MINUTE

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return f"+{effect.amount} on its next check"


HELPED: Final = Helped(
    "helped",
    "Adds an ally's skill to its next check or, while it bleeds, to its check against dying.",
    "When used, or at its next turn. Outside a fight, after a minute.",
    ends=TURN_START | FIGHT_START,
    listed=(),
)


def count_helpers(creature: Creature) -> int:
    """Return how many allies are helping the creature."""
    return len([effect for effect in creature.effects if effect.kind is HELPED])


def use_help(check: Check) -> None:
    """Add the best Help that the creature has been given to its check, and use up all of its Help."""
    for effect in check.creature.effects:
        if effect.kind is HELPED:
            check.add(effect.amount, "Help", 0, HELPED.name)
    check.creature.lose(HELPED)


def stabilise_if_helped_enough(game: Game, creature: Creature) -> None:
    """Make a creature that is Bleeding Out stable, if enough allies are helping it at once."""
    if (
        creature.has(BLEEDING)
        and count_helpers(creature) >= game.setup.house_rules(schema.HouseRules).helpers_to_stabilise
    ):
        afflict(game, creature, STABLE)


def death_check(game: Game, creature: Creature, label: str) -> Check:
    """Return a check against dying. It adds the average of all three skills, and no modifiers."""
    sheet = sheet_of(creature)
    check = new_check(game, creature, (), label)
    check.add((sheet.arm + sheet.leg + sheet.head) // 3, "all skills")
    return check


class AtZeroHp(Downed):
    """A state of 0 HP. Healing ends it, and also wakes the creature."""

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if event == HEALED:
            self.end(game, creature, effect)
            creature.lose(ASLEEP)


class Bleeding(AtZeroHp):
    """Bleeding Out. The effect's count is the number of checks against dying made so far."""

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if event == HEALED:
            super().on(event, game, creature, effect)
        elif event == HURT or not self._passes_death_check(game, creature, effect):
            die(game, creature)

    def _passes_death_check(self, game: Game, creature: Creature, effect: Effect) -> bool:
        creature.swap(effect, effect.updated(effect.count + 1, game.clock))
        check = death_check(game, creature, "check against Bleeding Out")
        if count_helpers(creature) >= HELPERS_TO_PASS:
            check.certain = "tended by allies"
        use_help(check)
        return attempt(game, check, self._dt(effect))

    def _dt(self, effect: Effect) -> int:
        return DEATH_CHECK_BASE_DT + effect.count + 1

    def next_dt(self, game: Game, creature: Creature, effect: Effect) -> int | None:
        return self._dt(effect)

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return (
            "can't fail its next check" if count_helpers(creature) >= HELPERS_TO_PASS else f"next DT {self._dt(effect)}"
        )

    def stuck(self, game: Game, creature: Creature) -> str:
        if creature.is_(DYING) and not creature.has(self):
            return f"{creature.name} is Bleeding Out from hunger, and only eating ends that."
        return super().stuck(game, creature)


class Stable(AtZeroHp):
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
