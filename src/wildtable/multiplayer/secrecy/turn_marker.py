"""Whose turn it is, as far as the players know. What they were last shown is kept in the scene's state."""

from typing import NamedTuple

from wildtable.core.game import Game
from wildtable.core.marks import SceneMark, none_of_it

TURN_MARK = SceneMark("marker", str, "", players_see=none_of_it)


class TurnMarker(NamedTuple):
    """A round, and the side or creature whose turn it is."""

    round: int
    turn: str

    @property
    def key(self) -> str:
        return f"{self.round} {self.turn}"

    def store_in(self, game: Game) -> None:
        TURN_MARK.set(game, self.key if self.turn else "")


def turn_marker(game: Game, seen_turns: set[str]) -> TurnMarker:
    """Return the latest turn that the players know of.

    Through the turn of somebody unseen, that is the turn of the last who was seen, even if they have since left.
    """
    begun = game.order.index(game.turn) + 1 if game.turn in game.order else 0
    latest = [TurnMarker(game.round - 1, turn) for turn in game.order[begun:] if game.round > 1]
    latest += [TurnMarker(game.round, turn) for turn in game.order[:begun]]
    last_shown = TURN_MARK.get(game)
    known = [marker for marker in latest if marker.turn in seen_turns or marker.key == last_shown]
    return known[-1] if known else TurnMarker(game.round, "")
