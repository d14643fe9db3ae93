"""Finding the move that brings a creature nearer to where it wants to be."""

from __future__ import annotations

from typing import Final

from wildtable.core.actions import Deed
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.hints import first_legal, legal
from wildtable.core.moving import Move, move_range, swim_range
from wildtable.core.play import options
from wildtable.core.setup import Setup
from wildtable.grid.board import DANGEROUS, FLOOR, PARTIAL_COVER, WATER
from wildtable.grid.squares import FEET, NOWHERE
from wildtable.lab.tactics.bearing import bearings
from wildtable.lab.tactics.fields import FAR, NEARBY, STEP, Field, Fields, cost_of

_CROWDED: Final = 6 * STEP  # how much farther it will walk to a square that is free,
_RISKY: Final = 3 * STEP  # or to one that is safe


class Way:
    """Toward a square beside `mark`. One move gets as far as the first `stops` of its `squares`."""

    def __init__(self, mark: int, squares: list[int]) -> None:
        self.mark = mark
        self.squares = squares
        self.stops = 0


class Scout:
    """It plans as if every door were open and nobody in the way. The move itself goes round those who are."""

    def __init__(self, setup: Setup) -> None:
        self.board = setup.board(tuple(setup.doors))
        self.fields = Fields(self.board)
        self._bearings = bearings(self.board)
        self.bearing = self._bearings[0]
        self._sheltered: set[int] | None = None

    def seed(self, seed: int) -> None:
        self.bearing = self._bearings[seed % len(self._bearings)]

    def sheltered(self, square: int) -> bool:
        """Whether any cover is next to it."""
        if self._sheltered is None:
            covers = [cover for cover in range(self.board.size) if self.board.ground[cover] >= PARTIAL_COVER]
            self._sheltered = {near for cover in covers for near in self.board.around(cover, FEET)}
        return square in self._sheltered

    def between(self, mark: int, square: int) -> int:
        """The cost of the way, to within a few squares if it is long, or FAR if there is none."""
        cost = self.fields.nearby(mark).cost(square) if cost_of(self.board.distance(mark, square)) <= NEARBY else FAR
        return cost if cost < FAR else max(NEARBY, self._beacon(mark).cost(square))

    def _beacon(self, mark: int) -> Field:
        return self.fields.whole(self.bearing.first(self.fields.landmarks(mark)))

    def way(self, game: Game, actor: Creature, marks: list[int]) -> Way:
        """To the nearest of some squares or, if walls forbid that, as near to one as it can get."""
        feet = move_range(game, actor)
        way = self._short_way(game, actor, marks) or self._long_way(actor, marks, feet // FEET + 1)
        board, limit, at, cost = game.board, cost_of(feet) + 1, actor.at, 0
        for square in way.squares:
            cost += self.fields.step(at, square)
            if board.ground[square] == WATER:
                limit = cost_of(swim_range(game, actor)) + 1
            if cost > limit or not self._open_between(game, at, square):
                break
            way.stops += 1
            at = square
        return way

    def _open_between(self, game: Game, at: int, to: int) -> bool:
        return game.board is self.board or game.board.allows(at, to)

    def _short_way(self, game: Game, actor: Creature, marks: list[int]) -> Way | None:
        best, end, least = NOWHERE, NOWHERE, FAR
        for mark in marks:
            if cost_of(self.board.distance(actor.at, mark)) - STEP <= min(least, NEARBY):
                field = self.fields.nearby(actor.at)
                for heading in self.bearing.headings(mark):
                    square = mark + heading
                    cost = field.cost(square)
                    if cost < least:
                        cost += _CROWDED if square != actor.at and game.occupant(square) is not None else 0
                        cost += _RISKY if game.board.ground[square] == DANGEROUS else 0
                        if cost < least:
                            best, end, least = mark, square, cost
        return None if end == NOWHERE else Way(best, self._outward(self.fields.nearby(actor.at), end))

    def _long_way(self, actor: Creature, marks: list[int], length: int) -> Way:
        nearest, gap = marks[0], FAR
        for mark in marks:
            if (feet := self.board.distance(actor.at, mark)) < gap:
                nearest, gap = mark, feet
        best, least = nearest, self._beacon(nearest).cost(actor.at)
        for mark in marks:
            if mark != nearest and cost_of(self.board.distance(actor.at, mark)) < least:
                cost = self._beacon(mark).cost(actor.at)
                if cost < least:
                    best, least = mark, cost
        if least < FAR:
            return Way(best, self._inward(self._beacon(best), actor.at, length))
        field = self.fields.whole(actor.at)
        ranks = [
            (self.board.distance(s, nearest), field.cost(s), self.bearing.rank(s), s) for s in field.within(FAR - 1)
        ]
        return Way(nearest, self._outward(field, min(ranks)[3]))

    def _inward(self, field: Field, start: int, length: int) -> list[int]:
        """The first steps of a cheapest way from a square to the field's origin."""
        squares: list[int] = []
        here = field.cost(start)
        while here and len(squares) < length:
            best, least = NOWHERE, 2 * here
            downhill = STEP if self.board.ground[start] == FLOOR and not self.board.alternating else FAR  # at most
            for heading in self.bearing.headings(start):
                square = start + heading
                rank = 2 * field.cost(square)
                if rank < least and (rank := rank + int(self.board.ground[square] == DANGEROUS)) < least:
                    best, least = square, rank
                    if rank == 2 * (here - downhill):
                        break
            if best == NOWHERE:
                break
            squares.append(best)
            start, here = best, least >> 1
        return squares

    def _outward(self, field: Field, end: int) -> list[int]:
        """A cheapest way from the field's origin to a square."""
        squares = self._inward(field, end, FAR)
        squares.insert(0, end)
        squares.pop()
        squares.reverse()
        return squares

    def advance(self, game: Game, actor: Creature, way: Way) -> Deed | None:
        """As far along the way as it can get, or else open the door that stops it."""
        for index in range(way.stops - 1, -1, -1):
            square = self._foothold(game, actor, way, index)
            if square != NOWHERE and (move := legal(game, Move(actor, game.board, [square]))):
                return move
        shut = not self._open_between(game, actor.at, way.squares[0] if way.squares else way.mark)
        return first_legal(game, options(game, "open", actor.id)) if shut else None

    def _foothold(self, game: Game, actor: Creature, way: Way, index: int) -> int:
        """That square of the way or, if it is taken or dangerous, one beside it that serves as well."""
        board, squares, stop = game.board, way.squares, way.squares[index]
        free = game.occupant(stop) is None
        if free and board.ground[stop] != DANGEROUS:
            return stop
        before = squares[index - 1] if index else actor.at
        onward = squares[index + 1] if index + 1 < len(squares) else way.mark
        for heading in self.bearing.headings(before):
            square = before + heading
            if board.distance(square, onward) <= FEET and board.ground[square] != DANGEROUS:
                as_near = self.fields.step(before, square) <= self.fields.step(before, stop)
                if as_near and board.near(square, onward) and game.occupant(square) is None:
                    return square
        return stop if free else NOWHERE
