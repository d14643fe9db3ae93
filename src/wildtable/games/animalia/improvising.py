"""The `spend` command: paying AP for something that the rules have no command for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed, Verb
from wildtable.core.creature import Creature
from wildtable.core.log import NOTE
from wildtable.core.names import quoted

if TYPE_CHECKING:
    from wildtable.core.game import Game

MAX_IMPROVISED_AP: Final = 8


class Improvise(Deed):
    verb = "spend"

    def __init__(self, actor: Creature, ap: int, description: str) -> None:
        super().__init__(actor)
        self.ap = ap
        self.description = description

    def points(self, game: Game) -> int:
        return self.ap

    def obstacle(self, game: Game) -> str:
        if not self.description:
            return f'Say what {self.actor.name} does, as in: {quoted(self.actor.name)} spend 1 "tips the table over"'
        return f"Nothing costs more than {MAX_IMPROVISED_AP} AP." if self.ap > MAX_IMPROVISED_AP else ""

    def apply(self, game: Game) -> None:
        price = f" for {game.rules.price(game, self)}" if self.paid(game) and self.ap else ""
        game.say(NOTE, "{} improvises{}: {}", self.actor, price, self.description)

    def label(self) -> str:
        return "Improvise"

    def words(self) -> list[str]:
        return [str(self.ap), f'"{self.description}"']


VERBS: Final[list[Verb]] = [
    Verb(
        "NAME spend N TEXT...",
        "Spend AP on anything else, and say what. The Designer decides what comes of it.",
        lambda args: Improvise(args.actor, args.number("N", least=0), " ".join(args.all("TEXT")).strip()),
        lambda game, actor: [Improvise(actor, 1, "tries something")],
        labels={"N": "AP", "TEXT": "On what"},
    ),
]
