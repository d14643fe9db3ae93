"""Composure points: spending one to change a roll or to buy actions, and the breakdown at 0 points (C9, C10)."""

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
from wildtable.core.state import AmendableCommand, Offer
from wildtable.games.composure.attacks import NATURAL_20, MakeAttack
from wildtable.games.composure.dying import CRITICAL, STABLE, Stabilise
from wildtable.games.composure.sheet import sheet_of
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

# The creature marks that hold its present points. Without the mark, it has what its sheet says.
COMPOSURE: Final = "composure"
FOCUS: Final = "focus"


def composure(creature: Creature) -> int:
    """Return the creature's Composure points, which are never more than its Willpower."""
    willpower = sheet_of(creature).willpower
    return min(willpower, creature.count(COMPOSURE)) if COMPOSURE in creature.marks else willpower


def focus(creature: Creature) -> int:
    """Return the creature's Focus Points."""
    return creature.count(FOCUS) if FOCUS in creature.marks else sheet_of(creature).focus


def set_composure(game: Game, creature: Creature, points: int) -> None:
    """Set the creature's Composure, and begin or end its breakdown to match."""
    creature.record(COMPOSURE, points)
    if points:
        BREAKDOWN.lift(game, creature)
    elif not creature.has(BREAKDOWN):
        afflict(game, creature, BREAKDOWN)


def set_focus(creature: Creature, points: int) -> None:
    if points and creature.has(BREAKDOWN):
        raise Refusal(f"{creature.name} can't regain Focus during a breakdown.")
    creature.record(FOCUS, points)


def _spend_point(game: Game, creature: Creature) -> None:
    left = composure(creature) - 1
    if game.logging:
        game.say(NOTE, "{} spends 1 Composure{}", creature, Secret(creature, SHEET, f"; {left} left"))
    set_composure(game, creature, left)


class Breakdown(Condition):
    """The state of having no Composure. Giving it takes all the points, and removing it gives one back."""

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
    """Return whether anybody could spend Composure on this action's roll."""
    if isinstance(action, MakeAttack):
        return can_compose(action.actor) or (action.target is not None and can_compose(action.target))
    return isinstance(action, (MakeCheck, Stabilise)) and can_compose(action.actor)


def judge(game: Game, check: Check) -> None:
    """Decide a roll that has been made, if a natural 20 or a point of Composure overrides its total.

    A natural 20 hits whatever its target spends. Any other roll goes the way of whoever last spent a point on it.
    """
    if check.stat == HIT and check.dice_total == NATURAL_20:
        check.success = True
    elif game.amends:
        check.success = game.amends[-1].actor is check.creature


def offer_compose(game: Game, recall: AmendableCommand) -> None:
    """Offer `compose` to the creature that failed the last roll or was hit by it, if it could react before the roll.

    Once the target of an attack has spent a point, nobody may answer that.
    """
    check = game.check
    if check is None:
        return
    target = check.other if check.stat == HIT else None
    loser = target if check.success else check.creature
    if loser is None or (target is not None and amend_by(game, "compose", target)):
        return
    before_roll = recall.before.creature(loser.id)
    if before_roll is not None and can_compose(before_roll):
        game.offer(Offer("compose", loser.id, fleeting=True))


class Compose(Amend):
    """Spend a point so that a failed roll passes, a hit misses, or a critical hit becomes a plain one."""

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
        _spend_point(game, self.actor)

    def label(self) -> str:
        return "Spend Composure"


class Surge(Deed):
    """Spend a point for 2 more actions, or for 1 while Critical."""

    verb = "surge"
    effort = FREE
    fight_only = True

    def obstacle(self, game: Game) -> str:
        if self.actor.has(STABLE):
            return f"{self.actor.name} is stable at 0 HP, and can't push for more."
        return "" if composure(self.actor) else f"{self.actor.name} has no Composure left."

    def extra_actions(self) -> int:
        return 1 if self.actor.has(CRITICAL) else 2

    def apply(self, game: Game) -> None:
        self.actor.ap += self.extra_actions()
        game.say(BOON, "{} surges, for {} more", self.actor, counted(self.extra_actions(), "action"))
        _spend_point(game, self.actor)

    def label(self) -> str:
        return f"Surge (+{counted(self.extra_actions(), 'action')})"


def costs_a_point(deed: Deed) -> bool:
    return isinstance(deed, (Compose, Surge))


VERBS: Final[list[Verb]] = [
    simple_verb(
        "compose",
        "Spend 1 Composure on the last roll: a failure passes, a hit on you misses, a critical hit is a plain one.",
        Compose,
    ),
    simple_verb("surge", "Spend 1 Composure on your own turn for 2 more actions, or 1 while Critical.", Surge),
]
