"""The exact odds of an action, found by running the rules once for each way that the dice can matter.

Nobody reacts, rerolls or parries in these runs.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Final

from wildtable.core.actions import Action
from wildtable.core.creature import Creature
from wildtable.core.effects import BEAT, ROUND_END, TURN_CLOSING, TURN_END, send_event
from wildtable.core.game import Game
from wildtable.core.play import perform
from wildtable.core.state import Snapshot
from wildtable.dice import DiceError
from wildtable.lab.branches import Branches
from wildtable.refusal import Refusal

BUDGET: Final = 25_000  # rolls over all the runs of one action; a crowded scene makes each run count for more
CROWD: Final = 25  # creatures that cost as much to put back as one roll costs to make
LONGEST_FRACTION: Final = 4_500  # bits in one run's denominator; Python won't print much longer numbers
ASSUMES: Final = "no reactions"


class Weight:
    """A chance being added up. Its terms are kept by denominator, since fractions are slow to add."""

    def __init__(self) -> None:
        self.terms: dict[int, int] = {}

    def add(self, run: Branches) -> None:
        self.terms[run.out_of] = self.terms.get(run.out_of, 0) + run.ways

    def value(self) -> Fraction:
        first, *others = [Fraction(ways, out_of) for out_of, ways in self.terms.items()] or [Fraction(0)]
        return sum(others, first)


class Fate:
    """What may befall one creature."""

    def __init__(self) -> None:
        self.losses: dict[int, Weight] = {}
        self.drops = Weight()
        self.deaths = Weight()

    def add(self, run: Branches, was: Creature, now: Creature) -> None:
        if now.hp < was.hp:
            self.losses.setdefault(was.hp - now.hp, Weight()).add(run)
            if now.hp == 0:
                self.drops.add(run)
        if now.dead and not was.dead:
            self.deaths.add(run)


class Odds:
    """`success` is None if there is no one check or hit to speak of. The tables name only those at some risk."""

    def __init__(self, success: Fraction | None, fates: dict[str, Fate]) -> None:
        self.success = success
        self.hp_lost: dict[str, dict[int, Fraction]] = {}
        self.felled = {name: fate.drops.value() for name, fate in fates.items() if fate.drops.terms}
        self.killed = {name: fate.deaths.value() for name, fate in fates.items() if fate.deaths.terms}
        for name, fate in fates.items():
            if losses := {lost: fate.losses[lost].value() for lost in sorted(fate.losses)}:
                unharmed = Fraction(1) - sum(losses.values())
                self.hp_lost[name] = {0: unharmed, **losses} if unharmed else losses

    def expected_loss(self, name: str) -> float:
        return sum([lost * float(chance) for lost, chance in self.hp_lost.get(name, {}).items()], 0.0)

    def report(self) -> dict[str, Any]:
        report: dict[str, Any] = {} if self.success is None else {"success": str(self.success)}
        return report | {
            "hp_lost": {
                name: {str(lost): str(chance) for lost, chance in losses.items()}
                for name, losses in self.hp_lost.items()
            },
            "felled": {name: str(chance) for name, chance in self.felled.items()},
            "killed": {name: str(chance) for name, chance in self.killed.items()},
            "assumes": ASSUMES,
        }


class Survey:
    """All the runs of one action."""

    def __init__(self, game: Game, action: Action) -> None:
        self.game = game
        self.action = action
        self.start = game.snapshot()
        self.spent = 0
        self.success: Fraction | None = None
        self.fates: dict[str, Fate] = {}
        self.bands: dict[tuple[str, tuple[int, ...]], list[tuple[int, int]]] = {}

    def explore(self, focus: Creature | None) -> list[Creature]:
        """Follow one creature, or else everyone. Returns those who turn out to fare apart, and so weren't followed."""
        game, start = self.game, self.start
        run = game.chance = Branches(focus, self.bands)
        watched = [index for index, creature in enumerate(start.originals) if focus is None or creature is focus]
        fates: dict[str, Fate] = {} if focus is None else {focus.name: Fate()}
        passes, judged = Weight(), False
        while True:
            perform(game, self.action)
            self.spent += run.depth + len(game.creatures) // CROWD
            if self.spent > BUDGET or run.out_of.bit_length() > LONGEST_FRACTION:
                raise Refusal(f"That can go too many ways: the limit for exact odds is {BUDGET:,} rolls to follow.")
            if (succeeded := self.action.succeeded(game)) is not None:
                judged = True
                if succeeded:
                    passes.add(run)
            _note(fates, run, start, watched)
            game.restore(start)
            if not run.advance():
                break
        self.fates.update(fates)
        if judged:
            self.success = passes.value()
        return run.set_apart


def _note(fates: dict[str, Fate], run: Branches, start: Snapshot, watched: list[int]) -> None:
    for index in watched:
        was, now = start.creatures[index], start.originals[index]
        if now.hp < was.hp or now.flags != was.flags:
            fates.setdefault(was.name, Fate()).add(run, was, now)


def odds(game: Game, action: Action) -> Odds:
    """The odds of an action whose `refusal` was just found empty. The game is left as it was."""
    survey, chance, telling, check = Survey(game, action), game.chance, game.logging, game.check
    game.logging = False
    try:
        apart = survey.explore(None)
        for creature in game.creatures:
            if creature in apart:
                survey.explore(creature)
    except DiceError as error:
        raise Refusal(str(error)) from None
    finally:
        game.restore(survey.start)
        game.chance, game.logging, game.check = chance, telling, check
    return Odds(survey.success, survey.fates)


class _Ordeal(Action):
    """What the end of its next turn and round hold for one creature."""

    def __init__(self, creature: Creature) -> None:
        self.creature = creature

    def apply(self, game: Game) -> None:
        for event in (TURN_CLOSING, TURN_END, ROUND_END) if game.fighting else (BEAT,):
            send_event(game, self.creature, event)


def peril(game: Game, creature: Creature) -> Fraction:
    """The chance that its conditions kill it within a round, if nothing is done."""
    return odds(game, _Ordeal(creature)).killed.get(creature.name, Fraction(0))
