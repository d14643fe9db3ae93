"""Conditions, the effects that creatures carry, and the events that trigger them."""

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

# Events, each about the creature that carries the effect. Combine them with `|`.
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
    """One condition on one creature. It is never changed: `updated` makes another."""

    def __init__(
        self, kind: Condition, since: int, source: int = 0, amount: int = 0, note: str = "", count: int = 0
    ) -> None:
        self.kind = kind
        self.since = since  # on the game's clock
        self.beat = since  # when it last ticked
        self.source = source  # a creature's id
        self.amount = amount  # its DT, or its strength
        self.note = note  # its skill, or whatever else its kind needs
        self.count = count  # of turns, checks or stages

    def updated(self, count: int, beat: int) -> Effect:
        changed = Effect(self.kind, self.since, self.source, self.amount, self.note, count)
        changed.beat = beat
        return changed

    def dump(self) -> list[Any]:
        return [self.kind.name, self.since, self.beat, self.source, self.amount, self.note, self.count]


@mypyc_attr(allow_interpreted_subclasses=True)
class Condition:
    """A kind of effect. Plain ones are only data; others also listen for events in `on`.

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
        self.ending = ending  # and when it ends
        self.flags = flags
        self.modifiers = modifiers
        self.ends = ends  # the events that end it
        self.hears = hears  # the events that `on` wants
        self.lasts = lasts  # in seconds, if time ends it
        self.dt = dt  # to shake it off, unless another is given
        self.rank = rank  # a creature's effects hear an event in rising rank
        self.listed = (name,) if listed is None else listed  # its names in the state; none for mere bookkeeping
        self.hides = hides  # a name that the state leaves out, because this one says as much

    @property
    def giveable(self) -> bool:
        """Whether commands and content may name it."""
        return self.name in self.listed

    def modifiers_of(self, effect: Effect) -> tuple[Modifier, ...]:
        return self.modifiers

    def supersedes(self, new: Effect, old: Effect) -> bool:
        return old.kind is self

    def refusal(self, game: Game, creature: Creature, effect: Effect) -> str:
        """Why the Designer can't give it like this."""
        return ""

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        """The creature gains it."""
        creature.gain(effect)
        game.say(NOTE, "{} is {}", creature, self.title)

    def end(self, game: Game, creature: Creature, effect: Effect) -> None:
        """It runs its course."""
        creature.drop(effect)
        if self.listed and game.logging:
            game.say(NOTE, "{} is no longer {}", creature, self.title)

    def stuck(self, game: Game, creature: Creature) -> str:
        """Why it can't be lifted."""
        return "" if creature.has(self) else f"{creature.name} is not {self.title}."

    def lift(self, game: Game, creature: Creature) -> None:
        """The Designer, or a cure, takes it away."""
        if effect := creature.effect(self):
            self.end(game, creature, effect)

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        """One of the events that it `hears` has happened."""

    def due(self, game: Game, creature: Creature, effect: Effect) -> int:
        """When on the clock it next has something to do. `on` must then end it or move that time on."""
        return effect.since + self.lasts if self.lasts else NEVER

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        """How this one stands now, such as its next DT."""
        return ""


def afflict(game: Game, creature: Creature, kind: Condition, source: int = 0, dt: int = 0, note: str = "") -> None:
    """Give a condition, unless the creature is dead or immune."""
    if creature.dead:
        return
    if any(module.prevents(game, creature, kind) for module in game.modules):
        game.say(NOTE, "{} can't be {}", creature, kind.title)
        return
    kind.begin(game, creature, Effect(kind, game.clock, source, dt or kind.dt, note))
    game.rules.constrain(game, creature)


def send_event(game: Game, creature: Creature, event: int) -> None:
    """Tell the creature's effects of an event, in rank order."""
    if creature.hears & event:
        _tell(game, creature, event)


def _tell(game: Game, creature: Creature, event: int) -> None:
    game.depth += 1
    if game.depth > limits.TRIGGER_DEPTH:
        raise Refusal(f"The effects on {creature.name} set each other off more than {limits.TRIGGER_DEPTH} deep.")
    for effect in creature.effects:
        kind = effect.kind
        if (kind.hears | kind.ends) & event and creature.bears(effect):
            if kind.ends & event:
                kind.end(game, creature, effect)
            else:
                kind.on(event, game, creature, effect)
    game.depth -= 1
