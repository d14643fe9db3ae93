"""Trying actions out with other dice, and leaving the game as it was. Odds, bots and warnings all do it this way."""

from __future__ import annotations

from collections.abc import Iterator
from types import TracebackType
from typing import TYPE_CHECKING

from wildtable.core.chance import Chance
from wildtable.core.state import Snapshot

if TYPE_CHECKING:
    from wildtable.core.game import Game


class DryRun:
    """Within a `with` block, the game uses `chance` and writes no log. When the block ends, everything is put back.

    To follow each way that the dice can go, with a chance that has several:

        with DryRun(game, branches) as dry_run:
            for _ in dry_run.each_way():
                perform(game, action)
                ...  # look at the game
    """

    def __init__(self, game: Game, chance: Chance) -> None:
        self.game = game
        self.chance = chance
        self.start = game.snapshot()
        self._chance, self._logging, self._check, self._amends = game.chance, game.logging, game.check, game.amends

    def __enter__(self) -> DryRun:
        game = self.game
        game.chance, game.logging, game.amends = self.chance, False, ()
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        game = self.game
        game.restore(self.start)
        game.chance, game.logging, game.check, game.amends = self._chance, self._logging, self._check, self._amends

    def each_way(self, start: Snapshot | None = None) -> Iterator[None]:
        """Yield once for each way that the game's chance can answer, going back to `start` after each."""
        game = self.game
        while True:
            yield None
            game.restore(start or self.start)
            if not game.chance.advance():
                return
