"""Adding creatures to a scene and taking them out, even in the middle of a fight."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import limits
from wildtable.core.actions import Action, Verb
from wildtable.core.creature import Creature
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE
from wildtable.core.names import fold
from wildtable.core.numbering import kind_and_number, record_numbered
from wildtable.core.placement import free_squares, whereabouts

if TYPE_CHECKING:
    from wildtable.core.game import Game


def unused_name(game: Game, name: str) -> str:
    """Return the name if it is free, or else the first free one of Rat 2, Rat 3 and so on."""
    taken = {fold(creature.name) for creature in game.creatures}
    kind, number = kind_and_number(name)[0], 1
    while fold(name) in taken:
        number += 1
        name = f"{kind} {number}"
    return name


class Add(Action):
    verb = "add"

    def __init__(self, args: Args) -> None:
        game, word = args.game, args.word("FOE")
        original = game.find(word)
        self.fields = dict(original.sheet.fields if original else game.setup.entry("foe", word))
        self.name: str = original.name if original else self.fields.pop("name")
        self.fields.pop("player", None)
        if args.has("hidden"):
            self.fields["hidden"] = True
        self.count = args.number("N", 1, least=1)
        self.side = args.word("side") or (original.side if original else "foes")
        self.square = args.square("at")

    def refusal(self, game: Game) -> str:
        if len(game.creatures) + self.count > limits.CREATURES:
            return f"A scene holds at most {limits.CREATURES} creatures."
        if len(self.side) > limits.NAME_LENGTH:
            return f"A side's name is at most {limits.NAME_LENGTH} characters long."
        if len(free_squares(game, self.square, self.count)) < self.count:
            return f"There is no room for {self.count} around {game.board.name(self.square)}."
        return ""

    def apply(self, game: Game) -> None:
        added = []
        for square in free_squares(game, self.square, self.count):
            creature = game.add(unused_name(game, self.name), self.side, square, self.fields)
            game.say(NOTE, "{} appears at {}", creature, whereabouts(game, creature))
            added.append(creature)
        record_numbered(game, added, self.name)


class Dismiss(Action):
    verb = "dismiss"

    def __init__(self, creature: Creature) -> None:
        self.creature = creature

    def apply(self, game: Game) -> None:
        game.say(NOTE, "{} leaves the scene", self.creature)
        game.remove(self.creature)


VERBS: Final[list[Verb]] = [
    Verb(
        "add FOE [N] (at SQUARE) [side SIDE] [hidden]",
        "Bring in one or more of a foe, or copies of a creature, at a square and around it.",
        Add,
    ),
    Verb(
        "dismiss NAME",
        "Take a creature out of the scene.",
        lambda args: Dismiss(args.creature("NAME")),
        title="Dismiss from the scene",
    ),
]
