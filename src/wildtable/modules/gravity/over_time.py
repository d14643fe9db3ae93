"""Healing over time, which ticks as a turn starts, and damage over time, as it ends (G6)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import health, limits
from wildtable.core.actions import Verb
from wildtable.core.creature import DYING, Creature
from wildtable.core.damage import deal_damage
from wildtable.core.designer_commands import DesignerAction
from wildtable.core.effects import BEAT, TURN_CLOSING, TURN_START, Condition, Effect
from wildtable.core.grammar import Args
from wildtable.core.log import HEALTH, NOTE, Secret
from wildtable.core.names import counted
from wildtable.dice import parse

if TYPE_CHECKING:
    from wildtable.core.game import Game

MOST_TURNS: Final = 1000


class OverTime(Condition):
    """Healing or damage that repeats, of which a creature may have several.

    The effect's count is the ticks to come, and its note is the damage type, if there is one.
    """

    def supersedes(self, new: Effect, old: Effect) -> bool:
        return False

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        if effect.count > 1:
            creature.swap(effect, effect.updated(effect.count - 1, game.clock))
        else:
            creature.drop(effect)
        dice, was_dying = parse(effect.dice), creature.is_(DYING)
        game.say(NOTE, "{}'s {} ticks", creature, self.title.lower())
        if self is HEALING_OVER_TIME:
            amount = health.roll_amount(game, creature, dice, "healing")
            health.heal(game, creature, amount, health.shown(game, dice, amount))
        else:
            deal_damage(game, creature, dice, effect.note)
            if event == BEAT and not was_dying:
                _count_first_dying_turn(game, creature)

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return f"{effect.dice} {effect.note}".rstrip() + f" for {counted(effect.count, 'turn')}"


def _count_first_dying_turn(game: Game, creature: Creature) -> None:
    """Count the turn in which a tick downed a creature as its first turn of dying, as would happen in a fight."""
    for effect in creature.effects:
        if effect.kind.flags & DYING and effect.kind.hears & BEAT:
            creature.swap(effect, effect.updated(effect.count, game.clock - game.setup.round_seconds))


HEALING_OVER_TIME: Final = OverTime(
    "healing_over_time",
    "It regains HP as each turn starts.",
    "When its turns run out.",
    hears=TURN_START | BEAT,
    rank=-2,
    title="Healing over time",
    listed=(),
)
DAMAGE_OVER_TIME: Final = OverTime(
    "damage_over_time",
    "It takes damage as each turn ends.",
    "When its turns run out.",
    hears=TURN_CLOSING | BEAT,
    rank=-1,
    title="Damage over time",
    listed=(),
)
_KINDS: Final = {"heal": HEALING_OVER_TIME, "damage": DAMAGE_OVER_TIME}


def active_effects(creature: Creature) -> list[Effect]:
    return [effect for effect in creature.effects if isinstance(effect.kind, OverTime)]


def describe(effect: Effect) -> dict[str, object]:
    """Return the effect as a creature's reported state lists it."""
    return {
        "does": "heal" if effect.kind is HEALING_OVER_TIME else "damage",
        "amount": effect.dice,
        "type": effect.note,
        "turns": effect.count,
    }


class StartOverTime(DesignerAction):
    verb = "overtime"

    def __init__(self, args: Args) -> None:
        super().__init__(args.creature("NAME"))
        self.kind = _KINDS[args.word("heal|damage")]
        self.dice = args.dice("AMOUNT")
        self.type = args.choice("TYPE", health.DAMAGE_TYPES, "a damage type")
        self.turns = args.number("for", least=1)

    def refusal(self, game: Game) -> str:
        if self.type and self.kind is HEALING_OVER_TIME:
            return f"Healing has no type, so leave out “{self.type}”."
        if self.turns > MOST_TURNS or len(active_effects(self.target)) >= limits.LIST_ITEMS:
            return f"A creature has at most {limits.LIST_ITEMS} such effects, each of at most {MOST_TURNS:,} turns."
        return super().refusal(game)

    def apply(self, game: Game) -> None:
        effect = Effect(self.kind, game.clock, note=self.type, count=self.turns, dice=self.dice.text)
        self.target.gain(effect)
        details = Secret(self.target, HEALTH, f": {self.kind.status(game, self.target, effect)}")
        game.say(NOTE, "{} is under {}{}", self.target, self.kind.title.lower(), details)


class HaltOverTime(DesignerAction):
    verb = "halt"

    def __init__(self, args: Args) -> None:
        super().__init__(args.creature("NAME"))
        kind = _KINDS.get(args.word("heal|damage"))
        self.effects = [effect for effect in active_effects(self.target) if kind is None or effect.kind is kind]

    def refusal(self, game: Game) -> str:
        return "" if self.effects else f"{self.target.name} has no such effect over time."

    def apply(self, game: Game) -> None:
        for effect in active_effects(self.target):
            if any(effect.kind is halted.kind for halted in self.effects):
                self.target.drop(effect)
                game.say(NOTE, "{}'s {} stops", self.target, effect.kind.title.lower())


CONDITIONS: Final[list[Condition]] = [HEALING_OVER_TIME, DAMAGE_OVER_TIME]
VERBS: Final[list[Verb]] = [
    Verb(
        "overtime NAME heal|damage AMOUNT [TYPE] (for N turns)",
        "Heal a creature as each of its turns starts, or damage it as each ends.",
        StartOverTime,
        labels={"heal|damage": "Effect"},
    ),
    Verb(
        "halt NAME [heal|damage]",
        "Stop a creature's effects over time, or those of one kind.",
        HaltOverTime,
        labels={"heal|damage": "Effect"},
    ),
]
