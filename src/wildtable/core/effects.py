"""Conditions, the effects that creatures have, and the events that effects listen for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import mypyc_attr

from wildtable.core import limits
from wildtable.core.log import NOTE
from wildtable.core.names import titled
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.creature import Creature
    from wildtable.core.game import Game
    from wildtable.core.modifiers import Modifier

# The events. Each is about the creature that has the effect. Combine them with `|`.
FIGHT_START: Final = 1
FIGHT_END: Final = 2
TURN_START: Final = 4
TURN_CLOSING: Final = 8  # just before TURN_END
TURN_END: Final = 16
ROUND_END: Final = 32
BEAT: Final = 64  # outside a fight, a round's time has passed
DUE: Final = 128  # the time that `Condition.due` named has come
HURT: Final = 256
HEALED: Final = 512
RESTED: Final = 1024
ATTACKED: Final = 2048  # it has made an attack
WALKED: Final = 4096  # it has made a move of its own
SETTLED: Final = 8192  # a command is complete

NEVER: Final = 1 << 53  # later than any time, and farther than any distance


@mypyc_attr(acyclic=True)
class Effect:
    """One condition on one creature. It is never changed: `updated` returns another."""

    def __init__(
        self,
        kind: Condition,
        since: int,
        source: int = 0,
        amount: int = 0,
        note: str = "",
        count: int = 0,
        dice: str = "",
    ) -> None:
        self.kind = kind
        self.since = since  # when it began, on the game's clock
        self.beat = since  # when it last got the BEAT event
        self.source = source  # the id of the creature that caused it, or 0
        self.amount = amount  # its DT, or its strength
        self.note = note  # its skill, or whatever else its kind needs
        self.count = count  # a count of turns, checks or stages
        self.dice = dice  # what it rolls, such as for damage over time

    def updated(self, count: int, beat: int) -> Effect:
        changed = Effect(self.kind, self.since, self.source, self.amount, self.note, count, self.dice)
        changed.beat = beat
        return changed

    def moved_to(self, kind: Condition, source: int, later: int = 0) -> Effect:
        """Return the same effect for another game, with that game's condition and ids, and a `later` clock."""
        moved = Effect(kind, self.since + later, source, self.amount, self.note, self.count, self.dice)
        moved.beat = self.beat + later
        return moved

    def dump(self) -> list[Any]:
        """Return it as a row, which ends with its dice only if it has any."""
        row: list[Any] = [self.kind.name, self.since, self.beat, self.source, self.amount, self.note, self.count]
        return [*row, self.dice] if self.dice else row


@mypyc_attr(allow_interpreted_subclasses=True)
class Condition:
    """A kind of effect. A simple condition is only data, and a subclass can also act on events in `on`.

    >>> winded = Condition("winded", "Out of breath.", "At its next turn.", ends=TURN_START)
    """

    def __init__(
        self,
        name: str,
        about: str,
        ending: str,
        *,
        flags: int = 0,
        modifiers: tuple[Modifier, ...] = (),
        ends: int = 0,
        hears: int = 0,
        lasts: int = 0,
        dt: int = 0,
        rank: int = 0,
        title: str = "",
        listed: tuple[str, ...] | None = None,
        hides: str = "",
    ) -> None:
        self.name = name
        self.title = title or titled(name)
        self.about = about  # what it does, for players
        self.ending = ending  # when it ends, for players
        self.flags = flags
        self.modifiers = modifiers
        self.ends = ends  # the events that end it
        self.hears = hears  # the events that are sent to `on`
        self.lasts = lasts  # in seconds, if time ends it
        self.dt = dt  # of the check that ends it, unless another DT is given
        self.rank = rank  # effects of a lower rank get each event first
        self.listed = (name,) if listed is None else listed  # its names in the reported state; it may have none
        self.hides = hides  # a condition that the reported state leaves out, because this one implies it

    @property
    def giveable(self) -> bool:
        """Whether commands and content may name it."""
        return self.name in self.listed

    def modifiers_of(self, effect: Effect) -> tuple[Modifier, ...]:
        """Return the modifiers that one effect of this kind gives."""
        return self.modifiers

    def supersedes(self, new: Effect, old: Effect) -> bool:
        """Return whether a new effect of this kind replaces an old effect."""
        return old.kind is self

    def refusal(self, game: Game, creature: Creature, effect: Effect) -> str:
        """Return why the Designer can't give it like this, or "" if they can."""
        return ""

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        """Put the effect on the creature, and log that."""
        creature.gain(effect)
        game.say(NOTE, "{} is {}", creature, self.title)

    def end(self, game: Game, creature: Creature, effect: Effect) -> None:
        """Take the effect off because it has run its course, and log that."""
        creature.drop(effect)
        if self.listed and game.logging:
            game.say(NOTE, "{} is no longer {}", creature, self.title)

    def stuck(self, game: Game, creature: Creature) -> str:
        """Return why the Designer or a cure can't remove it, or "" if they can."""
        return "" if creature.has(self) else f"{creature.name} is not {self.title}."

    def lift(self, game: Game, creature: Creature) -> None:
        """Remove it, as the Designer or a cure does."""
        if effect := creature.effect(self):
            self.end(game, creature, effect)

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        """Act on one of the events that it `hears`."""

    def due(self, game: Game, creature: Creature, effect: Effect) -> int:
        """Return the time at which it next has something to do. `on` must then end it, or make that time later."""
        return effect.since + self.lasts if self.lasts else NEVER

    def next_dt(self, game: Game, creature: Creature, effect: Effect) -> int | None:
        """Return the DT of the next check that this effect calls for or allows, or None if there is no such check."""
        return effect.amount if self.dt else None

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        """Describe how one effect stands now, such as by its next DT."""
        dt = self.next_dt(game, creature, effect)
        return "" if dt is None else f"DT {dt}"

    def ending_with(self, dt: int | None) -> str:
        """Return when one effect ends, given the DT of its check. With None, the sentence names no DT."""
        return self.ending


def afflict(game: Game, creature: Creature, kind: Condition, source: int = 0, dt: int = 0, note: str = "") -> None:
    """Give a creature a condition, unless it is dead or immune."""
    if creature.dead:
        return
    if any(module.prevents(game, creature, kind) for module in game.modules):
        game.say(NOTE, "{} can't be {}", creature, kind.title)
        return
    kind.begin(game, creature, Effect(kind, game.clock, source, dt or kind.dt, note))
    game.rules.constrain(game, creature)


def send_event(game: Game, creature: Creature, event: int) -> None:
    """Send an event to those of a creature's effects that listen for it, in order of rank."""
    if creature.hears & event:
        _deliver(game, creature, event)


def _deliver(game: Game, creature: Creature, event: int) -> None:
    first_line = len(game.log)
    game.depth += 1
    if game.depth > limits.TRIGGER_DEPTH:
        raise Refusal(f"The effects on {creature.name} set each other off more than {limits.TRIGGER_DEPTH} deep.")
    for effect in creature.effects:
        kind = effect.kind
        if (kind.hears | kind.ends) & event and creature.has_effect(effect):
            if kind.ends & event:
                kind.end(game, creature, effect)
            else:
                kind.on(event, game, creature, effect)
    game.depth -= 1
    game.credit_lines(first_line, creature)
