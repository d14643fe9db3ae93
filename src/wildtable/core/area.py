"""The area that an attack or an effect covers, and who is inside it (A21)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.creature import Creature
from wildtable.grid.ground import SOLID

if TYPE_CHECKING:
    from wildtable.core.game import Game


class Area:
    """All that is within half a diameter of a centre square, and not walled off from it."""

    def __init__(self, centre: int, diameter: int) -> None:
        self.centre = centre
        self.diameter = diameter  # in feet

    def refusal(self, game: Game) -> str:
        """Return why no area can be put there, or "" if it can."""
        if game.board.ground[self.centre] == SOLID:
            return f"{game.board.name(self.centre)} is a wall, and an area needs an open square as its centre."
        return ""

    def squares(self, game: Game) -> list[int]:
        return game.board.area(self.centre, self.diameter)

    def contains(self, game: Game, creature: Creature) -> bool:
        return game.board.in_area(self.centre, self.diameter, creature.at)

    def creatures(self, game: Game) -> list[Creature]:
        """Return the living creatures inside, in the scene's order."""
        return [creature for creature in game.creatures if not creature.dead and self.contains(game, creature)]
