"""Time passing. The clock jumps from one thing that is due to the next, so a year in which nothing happens is quick."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import limits
from wildtable.core.actions import Action, Verb
from wildtable.core.creature import Creature
from wildtable.core.effects import BEAT, DUE, NEVER, Effect
from wildtable.core.grammar import Args
from wildtable.core.log import TURN
from wildtable.core.names import counted
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

MINUTE: Final = 60
HOUR: Final = 60 * MINUTE
DAY: Final = 24 * HOUR
NIGHT: Final = 8 * HOUR  # the length of a rest, unless another is given
UNITS: Final = {"days": DAY, "hours": HOUR, "minutes": MINUTE, "seconds": 1}


def duration(seconds: int) -> str:
    """Return a length of time in its two largest units.

    >>> duration(26 * HOUR + 5)
    '1 day 2 hours'
    """
    parts = []
    for name, size in UNITS.items():
        if seconds >= size:
            parts.append(counted(seconds // size, name[:-1]))
            seconds %= size
    return " ".join(parts[:2]) or "no time"


def _next_beat(game: Game, effect: Effect) -> int:
    """Return when an effect next gets the BEAT event, which stands in for its turn outside a fight."""
    return effect.beat + game.setup.round_seconds if effect.kind.hears & BEAT and not game.fighting else NEVER


def next_due(game: Game, creature: Creature) -> int:
    """Return the next time at which any of a creature's effects has something to do."""
    soonest = NEVER
    for effect in creature.effects:
        soonest = min(soonest, min(effect.kind.due(game, creature, effect), _next_beat(game, effect)))
    return soonest


def _run_due(game: Game, creature: Creature) -> int:
    """Run a creature's effects that are due now, and return how many there were."""
    done = 0
    for effect in creature.effects:
        kind = effect.kind
        if effect not in creature.effects:
            continue
        if kind.due(game, creature, effect) <= game.clock:
            done += 1
            if kind.hears & DUE:
                kind.on(DUE, game, creature, effect)
            else:
                kind.end(game, creature, effect)
        elif _next_beat(game, effect) <= game.clock:
            done += 1
            ticked = effect.updated(effect.count, game.clock)
            creature.swap(effect, ticked)
            kind.on(BEAT, game, creature, ticked)
    return done


def advance(game: Game, seconds: int) -> None:
    """Move the clock on, and run all that is due up to and including the last second.

    Things happen in order of time, and then in the scene's order.
    """
    game.rules.elapse(game, seconds)
    end = game.clock + seconds
    creatures = game.chance.apart(game.creatures)
    dues = [next_due(game, creature) for creature in creatures]
    done = 0
    while done <= limits.TIMED_EVENTS:
        first = -1
        for index in range(len(dues)):
            if dues[index] <= end and (first < 0 or dues[index] < dues[first]):
                first = index
        if first < 0:
            game.clock = end
            return
        game.clock = max(game.clock, dues[first])
        done += max(1, _run_due(game, creatures[first]))
        dues[first] = next_due(game, creatures[first])
    raise Refusal(f"More than {limits.TIMED_EVENTS:,} things would happen in that time. Let less of it pass at once.")


class Wait(Action):
    verb = "wait"

    def __init__(self, seconds: int, fed: bool) -> None:
        self.seconds = seconds
        self.fed = fed

    def refusal(self, game: Game) -> str:
        if game.fighting:
            return f"Nobody can {self.verb} during a fight. Finish it first."
        if self.seconds > limits.WAIT_YEARS * 366 * DAY:
            return f"At most {limits.WAIT_YEARS} years can pass at once."
        return "" if self.seconds else "That is less than a second."

    def apply(self, game: Game) -> None:
        game.say(TURN, "Everyone {}s for {}{}", self.verb, duration(self.seconds), ", well fed" if self.fed else "")
        for creature in game.creatures:
            if self.fed and not creature.dead:
                game.rules.provide(game, creature, game.clock + self.seconds)
        advance(game, self.seconds)


class Rest(Wait):
    verb = "rest"

    def apply(self, game: Game) -> None:
        super().apply(game)
        for creature in game.chance.apart(game.creatures):
            if not creature.dead:
                game.rules.rested(game, creature, self.seconds)


def _seconds(args: Args, unit: int) -> int:
    numerator, denominator = args.decimal("N")
    return numerator * unit // denominator


VERBS: Final[list[Verb]] = [
    Verb(
        "wait N seconds|minutes|hours|days [fed]",
        "Let time pass outside a fight. With fed, everyone eats throughout.",
        lambda args: Wait(_seconds(args, UNITS[args.word("seconds|minutes|hours|days")]), args.has("fed")),
        labels={"N": "How long", "seconds|minutes|hours|days": "Unit"},
    ),
    Verb(
        "rest [N hours] [fed]",
        "Everyone sleeps, for 8 hours unless you say otherwise.",
        lambda args: Rest(_seconds(args, HOUR) if args.has("N") else NIGHT, args.has("fed")),
        labels={"N": "How long"},
    ),
]
