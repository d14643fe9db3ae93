"""The Designer's commands that change one creature, in every game. They cost nothing and offer no reactions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core import health
from wildtable.core.actions import Action, Verb
from wildtable.core.creature import Creature
from wildtable.core.damage import deal_damage
from wildtable.core.effects import Condition, Effect, afflict
from wildtable.core.grammar import Args
from wildtable.core.log import MOVED, NOTE
from wildtable.core.names import keyword
from wildtable.core.placement import no_room_for, place, whereabouts
from wildtable.dice import Expression

if TYPE_CHECKING:
    from wildtable.core.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class DesignerAction(Action):
    """Something that the Designer does to a living creature."""

    def __init__(self, target: Creature) -> None:
        self.target = target

    def refusal(self, game: Game) -> str:
        return f"{self.target.name} is dead." if self.target.dead else ""


class Damage(DesignerAction):
    verb = "damage"

    def __init__(self, args: Args) -> None:
        super().__init__(args.creature("NAME"))
        self.dice = args.dice("AMOUNT")
        self.momentum = args.has("momentum")
        word = keyword(args.word("TYPE"))
        if word and word not in health.DAMAGE_TYPES:  # it may be another book's clause
            args.game.setup.require(
                lambda book: any(v.name == "damage" and v.usage.knows(word) for v in book.verbs), word
            )
        self.type = args.choice("TYPE", health.DAMAGE_TYPES, "a damage type")

    def apply(self, game: Game) -> None:
        deal_damage(game, self.target, self.dice, self.type, momentum=self.momentum)


class Heal(DesignerAction):
    verb = "heal"

    def __init__(self, target: Creature, dice: Expression) -> None:
        super().__init__(target)
        self.dice = dice

    def apply(self, game: Game) -> None:
        amount = health.roll_amount(game, self.target, self.dice, "healing")
        health.heal(game, self.target, amount, health.shown(game, self.dice, amount))


class Temp(DesignerAction):
    verb = "temp"

    def __init__(self, target: Creature, dice: Expression, replace: bool) -> None:
        super().__init__(target)
        self.dice = dice
        self.replace = replace

    def apply(self, game: Game) -> None:
        amount = health.roll_amount(game, self.target, self.dice, "temporary HP")
        game.rules.grant_temp(game, self.target, max(0, amount), self.replace)


class Give(DesignerAction):
    verb = "give"

    def __init__(self, args: Args) -> None:
        super().__init__(args.creature("NAME"))
        self.kind = args.game.setup.giveable(args.word("CONDITION"))
        self.source = args.creature("from").id if args.has("from") else 0
        self.dt = args.number("dt", least=1)
        self.skill = "".join(args.skills("skill", self.target))

    def refusal(self, game: Game) -> str:
        if self.target.dead:
            return f"{self.target.name} is dead."
        effect = Effect(self.kind, game.clock, self.source, self.dt, self.skill)
        return self.kind.refusal(game, self.target, effect)

    def apply(self, game: Game) -> None:
        afflict(game, self.target, self.kind, self.source, self.dt, self.skill)


def removable(game: Game, creature: Creature) -> list[Condition]:
    """Return the conditions that the creature has and that `remove` could take away."""
    names = dict.fromkeys([name for effect in creature.effects for name in effect.kind.listed])
    kinds = [game.setup.condition(name) for name in names]
    return [kind for kind in kinds if not kind.stuck(game, creature)]


class Remove(Action):
    verb = "remove"

    def __init__(self, target: Creature, kind: Condition) -> None:
        self.target = target
        self.kind = kind

    def refusal(self, game: Game) -> str:
        return self.kind.stuck(game, self.target)

    def apply(self, game: Game) -> None:
        self.kind.lift(game, self.target)


class Place(Action):
    verb = "place"

    def __init__(self, target: Creature, square: int) -> None:
        self.target = target
        self.square = square

    def refusal(self, game: Game) -> str:
        return "" if self.square == self.target.at else no_room_for(game, self.target, self.square)

    def apply(self, game: Game) -> None:
        place(game, self.target, self.square)
        game.say(MOVED, "{} is placed at {}", self.target, whereabouts(game, self.target))


class Narrate(Action):
    """The `note` command, which writes a line in the log. Like a reaction, it leaves offers open."""

    verb = "note"
    reaction = True

    def __init__(self, words: str) -> None:
        self.words = words

    def apply(self, game: Game) -> None:
        game.say(NOTE, "{}", self.words)


VERBS: Final[list[Verb]] = [
    Verb("damage NAME AMOUNT [TYPE]", "Deal damage: a number, or dice.", Damage),
    Verb("heal NAME AMOUNT", "Restore HP.", lambda args: Heal(args.creature("NAME"), args.dice("AMOUNT"))),
    Verb(
        "temp NAME AMOUNT [replace]",
        "Grant temporary HP. With replace, even if that is less than it has.",
        lambda args: Temp(args.creature("NAME"), args.dice("AMOUNT"), args.has("replace")),
    ),
    Verb(
        "give NAME CONDITION [dt N] [from NAME] [skill SKILL]",
        "Give a condition, or start it afresh.",
        Give,
        title="Give a condition",
        labels={"from NAME": "Caused by"},
    ),
    Verb(
        "remove NAME CONDITION",
        "Take a condition away.",
        lambda args: Remove(args.creature("NAME"), args.game.setup.giveable(args.word("CONDITION"))),
        title="Remove a condition",
    ),
    Verb(
        "place NAME SQUARE",
        "Put a creature on any free square.",
        lambda args: Place(args.creature("NAME"), args.square("SQUARE")),
    ),
    Verb("note TEXT...", "Write a line in the log.", lambda args: Narrate(" ".join(args.all("TEXT")))),
]
