"""Whose turn it is, as far as the players know. What they were last shown is kept in the scene's state."""

from typing import NamedTuple

from wildtable.core.game import Game

MARK = "marker"


class Marker(NamedTuple):
    round: int
    slot: str

    def __str__(self) -> str:
        return f"{self.round} {self.slot}"

    def keep(self, game: Game) -> None:
        game.mark(MARK, self.slot and str(self))


def marker(game: Game, seen: set[str]) -> Marker:
    """Through the turn of somebody unseen it stays with the last who was seen, even if they have since left."""
    so_far = game.order.index(game.turn) + 1 if game.turn in game.order else 0
    turns = [Marker(game.round - 1, slot) for slot in game.order[so_far:] if game.round > 1]
    turns += [Marker(game.round, slot) for slot in game.order[:so_far]]
    known = [turn for turn in turns if turn.slot in seen or str(turn) == game.marks.get(MARK)]
    return known[-1] if known else Marker(game.round, "")
