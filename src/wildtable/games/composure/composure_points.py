"""Composure itself: turning a roll, buying actions, and the breakdown when it is gone (C9, C10)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import FREE, Action, Deed, Verb, simple_verb
from wildtable.core.amends import Amend, amend_by
from wildtable.core.checks import Check, MakeCheck
from wildtable.core.creature import Creature
from wildtable.core.effects import Condition, Effect, afflict
from wildtable.core.log import BOON, DOOM, NOTE, SHEET, Secret
from wildtable.core.modifiers import FAILURE, HIT, ROLLS, Modifier
from wildtable.core.names import counted
from wildtable.core.state import Offer, Recall
from wildtable.games.composure.attacks import NATURAL_20, MakeAttack
from wildtable.games.composure.dying import CRITICAL, STABLE, Stabilise
from wildtable.games.composure.sheet import character
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

COMPOSURE: Final = "composure"  # a creature's marks, once they differ from its sheet
FOCUS: Final = "focus"


def composure(creature: Creature) -> int:
    willpower = character(creature).willpower
    return min(willpower, creature.count(COMPOSURE)) if COMPOSURE in creature.marks else willpower


def focus(creature: Creature) -> int:
    return creature.count(FOCUS) if FOCUS in creature.marks else character(creature).focus


def set_composure(game: Game, creature: Creature, points: int) -> None:
    creature.record(COMPOSURE, points)
    if points:
        BREAKDOWN.lift(game, creature)
    elif not creature.has(BREAKDOWN):
        afflict(game, creature, BREAKDOWN)


def set_focus(creature: Creature, points: int) -> None:
    if points and creature.has(BREAKDOWN):
        raise Refusal(f"{creature.name} can't regain Focus during a breakdown.")
    creature.record(FOCUS, points)


def _spend(game: Game, creature: Creature) -> None:
    left = composure(creature) - 1
    if game.logging:
        game.say(NOTE, "{} spends 1 Composure{}", creature, Secret(creature, SHEET, f"; {left} left"))
    set_composure(game, creature, left)


class Breakdown(Condition):
    """It is one and the same as having no Composure, so giving and removing it change that."""

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        creature.record(COMPOSURE, 0)
        creature.record(FOCUS, 0)
        creature.gain(effect)
        game.say(DOOM, "{} has a breakdown", creature)

    def end(self, game: Game, creature: Creature, effect: Effect) -> None:
        creature.record(COMPOSURE, max(1, composure(creature)))
        creature.drop(effect)
        game.say(BOON, "{}'s breakdown is over", creature)


BREAKDOWN: Final = Breakdown(
    "breakdown",
    "Its Willpower checks fail, its other rolls take -2, and it has no Focus.",
    "On regaining Composure: a rest gives back one point.",
    modifiers=(Modifier(ROLLS, -2, "breakdown"), Modifier(ROLLS, 0, "breakdown", FAILURE, ("willpower",))),
)


def can_compose(creature: Creature) -> bool:
    return creature.up and composure(creature) > 0


def amendable(action: Action) -> bool:
    if isinstance(action, MakeAttack):
        return can_compose(action.actor) or (action.target is not None and can_compose(action.target))
    return isinstance(action, (MakeCheck, Stabilise)) and can_compose(action.actor)


def judge(game: Game, check: Check) -> None:
    """A natural 20 hits, and stays a hit whatever its target spends. Composure turns any other roll."""
    if check.stat == HIT and check.dice_total == NATURAL_20:
        check.success = True
    elif game.amends:
        check.success = game.amends[-1].actor is check.creature


def offer(game: Game, recall: Recall) -> None:
    """To whoever failed the roll, or was hit by it, as they stood before it. The target has the last word."""
    check = game.check
    if check is None:
        return
    target = check.other if check.stat == HIT else None
    loser = target if check.success else check.creature
    if loser is None or (target is not None and amend_by(game, "compose", target)):
        return
    was = recall.before.creature(loser.id)
    if was is not None and can_compose(was):
        game.offer(Offer("compose", loser.id, fleeting=True))


class Compose(Amend):
    """A failed roll passes, a hit misses, or a critical hit is a plain one."""

    verb = "compose"

    def unoffered(self, game: Game) -> str:
        name = self.actor.name
        if not composure(self.actor):
            return f"{name} has no Composure left."
        if not self.actor.up:
            return f"{name} is in no state to react."
        return f"Composure answers a roll that {name} has just failed, or a hit just taken, and only once."

    def announce(self, game: Game) -> None:
        game.say(BOON, "{} keeps calm, so this happens instead", self.actor)

    def apply(self, game: Game) -> None:
        _spend(game, self.actor)

    def label(self) -> str:
        return "Spend Composure"


class Surge(Deed):
    """A point buys 2 more actions, or 1 while Critical."""

    verb = "surge"
    effort = FREE
    fight_only = True

    def obstacle(self, game: Game) -> str:
        if self.actor.has(STABLE):
            return f"{self.actor.name} is stable at 0 HP, and can't push for more."
        return "" if composure(self.actor) else f"{self.actor.name} has no Composure left."

    def gained(self) -> int:
        return 1 if self.actor.has(CRITICAL) else 2

    def apply(self, game: Game) -> None:
        self.actor.ap += self.gained()
        game.say(BOON, "{} surges, for {} more", self.actor, counted(self.gained(), "action"))
        _spend(game, self.actor)

    def label(self) -> str:
        return f"Surge (+{counted(self.gained(), 'action')})"


VERBS: Final[list[Verb]] = [
    simple_verb(
        "compose",
        "Spend 1 Composure on the last roll: a failure passes, a hit on you misses, a critical hit is a plain one.",
        Compose,
    ),
    simple_verb("surge", "Spend 1 Composure on your own turn for 2 more actions, or 1 while Critical.", Surge),
]
