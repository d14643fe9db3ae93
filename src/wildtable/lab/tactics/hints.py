"""What a game may tell the tactics."""

from __future__ import annotations

from wildtable.core.catalog import Book
from wildtable.core.creature import Creature
from wildtable.core.game import Game


class Hints:
    def __init__(self, book: Book) -> None:
        self.book = book

    def held(self, game: Game, creature: Creature) -> bool:
        return False
