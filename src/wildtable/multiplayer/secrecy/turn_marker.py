"""Whose turn it is, as far as the players know. What they were last shown is kept in the scene's state."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from wildtable.core.creature import Creature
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


def turn_marker(game: Game, seen: Iterable[Creature], party_turns: set[str]) -> TurnMarker:
    """Return the turn that the players are told of.

    The Designer plays all the turns between two of the party's. An unseen creature's is counted as part of a seen
    creature's among them, so it changes nothing that the players are sent. If none of them is seen, no turn is named.
    """
    seen_turns = {game.turn_name(each) for each in seen if game.rules.by_sides or not each.dead} | party_turns
    if not game.fighting or game.turn in seen_turns:
        return TurnMarker(game.round, game.turn)
    earlier, later = (
        list(takewhile(lambda marker: marker.turn not in party_turns, _turns_from_now(game, step))) for step in (-1, 1)
    )
    last_shown = TURN_MARK.get(game)
    known = [marker for marker in earlier + later if marker.key == last_shown]
    known += [marker for marker in earlier + later if marker.turn in seen_turns]
    if known:
        return known[0]
    first = earlier[-1] if earlier else TurnMarker(game.round, game.turn)
    return TurnMarker(max(1, first.round - (first.turn == game.order[0])), "")  # the round of the party's last turn


def _turns_from_now(game: Game, step: int) -> Iterator[TurnMarker]:
    """Yield one round's worth of turns, beginning with the present one. A `step` of -1 goes back."""
    now = game.order.index(game.turn) if game.turn in game.order else 0
    for distance in range(len(game.order)):
        rounds, place = divmod(now + step * distance, len(game.order))
        if game.round + rounds > 0:
            yield TurnMarker(game.round + rounds, game.order[place])
