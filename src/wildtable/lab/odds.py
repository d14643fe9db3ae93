"""The exact odds of an action, found by running the rules once for each way that the dice can matter.

Nobody reacts, rerolls or parries in these runs.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Final

from wildtable.core.actions import Action
from wildtable.core.creature import Creature
from wildtable.core.dry_run import DryRun
from wildtable.core.effects import BEAT, ROUND_END, TURN_CLOSING, TURN_END, send_event
from wildtable.core.game import Game
from wildtable.core.play import perform
from wildtable.core.state import Snapshot
from wildtable.dice import DiceError
from wildtable.lab.branching_dice import BranchingDice
from wildtable.refusal import Refusal

BUDGET: Final = 25_000  # rolls, over all the runs of one action
CREATURES_PER_ROLL: Final = 25  # Restoring this many creatures takes as long as a roll, and counts as one.
LONGEST_FRACTION: Final = 4_500  # bits in one run's denominator; Python won't print much longer numbers
ASSUMES: Final = "no reactions"


class ChanceSum:
    """A sum of chances. Its terms are kept by denominator, since fractions are slow to add."""

    def __init__(self) -> None:
        self.terms: dict[int, int] = {}

    def add(self, dice: BranchingDice) -> None:
        self.terms[dice.out_of] = self.terms.get(dice.out_of, 0) + dice.ways

    def value(self) -> Fraction:
        first, *others = [Fraction(ways, out_of) for out_of, ways in self.terms.items()] or [Fraction(0)]
        return sum(others, first)


class CreatureOdds:
    """One creature's chances of losing each amount of HP, of dropping to 0 and of dying, and its average damage."""

    def __init__(self) -> None:
        self.losses: dict[int, ChanceSum] = {}
        self.drops = ChanceSum()
        self.deaths = ChanceSum()
        self.damage = 0.0

    def add(self, dice: BranchingDice, was: Creature, now: Creature, damage: int) -> None:
        if damage:
            self.damage += damage * (dice.ways / dice.out_of)
        if now.hp < was.hp:
            self.losses.setdefault(was.hp - now.hp, ChanceSum()).add(dice)
            if now.hp == 0:
                self.drops.add(dice)
        if now.dead and not was.dead:
            self.deaths.add(dice)


class Odds:
    """The odds of one action.

    `success` is None if the action has no single check or hit. `hp_lost`, `felled` (dropped to 0 HP), `killed` and
    `damage` (the average of what the log would report) are by name, and hold only the creatures that are at some risk.
    """

    def __init__(self, success: Fraction | None, success_of: str, creatures: dict[str, CreatureOdds]) -> None:
        self.success = success
        self.success_of = success_of  # such as "to hit"; see `Action.success_words`
        self.hp_lost: dict[str, dict[int, Fraction]] = {}
        self.felled = {name: fate.drops.value() for name, fate in creatures.items() if fate.drops.terms}
        self.killed = {name: fate.deaths.value() for name, fate in creatures.items() if fate.deaths.terms}
        self.damage = {name: fate.damage for name, fate in creatures.items() if fate.damage}
        for name, fate in creatures.items():
            if losses := {lost: fate.losses[lost].value() for lost in sorted(fate.losses)}:
                unharmed = Fraction(1) - sum(losses.values())
                self.hp_lost[name] = {0: unharmed, **losses} if unharmed else losses

    def expected_loss(self, name: str) -> float:
        return sum([lost * float(chance) for lost, chance in self.hp_lost.get(name, {}).items()], 0.0)

    def report(self) -> dict[str, Any]:
        """Return the `odds` of a `Reply`, with each fraction as a string."""
        success = {} if self.success is None else {"success": str(self.success), "success_of": self.success_of}
        return {
            **success,
            "hp_lost": {
                name: {str(lost): str(chance) for lost, chance in losses.items()}
                for name, losses in self.hp_lost.items()
            },
            "felled": {name: str(chance) for name, chance in self.felled.items()},
            "killed": {name: str(chance) for name, chance in self.killed.items()},
            "mean_damage": {name: round(damage, 4) for name, damage in self.damage.items()},
            "assumes": ASSUMES,
        }


class Enumeration:
    """Runs one action in every way that it can go, and adds up the chances."""

    def __init__(self, game: Game, action: Action, between_runs: Callable[[], None] | None = None) -> None:
        self.game = game
        self.action = action
        self.between_runs = between_runs
        self.rolls_followed = 0
        self.success: Fraction | None = None
        self.creatures: dict[str, CreatureOdds] = {}
        self.groups: dict[tuple[str, tuple[int, ...]], list[tuple[int, int]]] = {}

    def explore(self, focus: Creature | None) -> list[Creature]:
        """Add up the odds for one creature or, with no focus, for everyone.

        Return the creatures that were left out because they are affected independently. Each needs a call of its own.
        """
        game, dice = self.game, BranchingDice(focus, self.groups)
        watched = [index for index, creature in enumerate(game.creatures) if focus is None or creature is focus]
        creatures: dict[str, CreatureOdds] = {} if focus is None else {focus.name: CreatureOdds()}
        passes, has_check = ChanceSum(), False
        with DryRun(game, dice) as dry_run:
            for _ in dry_run.each_way():
                if self.between_runs is not None:
                    self.between_runs()
                damage: dict[int, int] = {}
                game.damage_taken = damage
                perform(game, self.action)
                self.rolls_followed += dice.depth + len(game.creatures) // CREATURES_PER_ROLL
                if self.rolls_followed > BUDGET or dice.out_of.bit_length() > LONGEST_FRACTION:
                    raise Refusal(f"That can go too many ways: the limit for exact odds is {BUDGET:,} rolls to follow.")
                if (succeeded := self.action.succeeded(game)) is not None:
                    has_check = True
                    if succeeded:
                        passes.add(dice)
                _record_harm(creatures, dice, dry_run.start, watched, damage)
        self.creatures.update(creatures)
        if has_check:
            self.success = passes.value()
        return dice.independent


def _record_harm(
    creatures: dict[str, CreatureOdds], dice: BranchingDice, start: Snapshot, watched: list[int], damage: dict[int, int]
) -> None:
    for index in watched:
        was, now = start.creatures[index], start.originals[index]
        if now.hp < was.hp or now.flags != was.flags or was.id in damage:
            creatures.setdefault(was.name, CreatureOdds()).add(dice, was, now, damage.get(was.id, 0))


def odds(game: Game, action: Action, between_runs: Callable[[], None] | None = None) -> Odds:
    """Return the odds of an action that the rules allow. The game is left as it was.

    `between_runs` is called before each run of the action.
    """
    enumeration = Enumeration(game, action, between_runs)
    try:
        independent = enumeration.explore(None)
        for creature in game.creatures:
            if creature in independent:
                enumeration.explore(creature)
    except DiceError as error:
        raise Refusal(str(error)) from None
    finally:
        game.damage_taken = None
    return Odds(enumeration.success, action.success_words(game), enumeration.creatures)


class _EndOfRound(Action):
    """Sends one creature the events of the end of its next turn and round."""

    def __init__(self, creature: Creature) -> None:
        self.creature = creature

    def apply(self, game: Game) -> None:
        for event in (TURN_CLOSING, TURN_END, ROUND_END) if game.fighting else (BEAT,):
            send_event(game, self.creature, event)


def death_chance(game: Game, creature: Creature) -> Fraction:
    """Return the chance that a creature's conditions kill it within a round, if nothing is done."""
    return odds(game, _EndOfRound(creature)).killed.get(creature.name, Fraction(0))
