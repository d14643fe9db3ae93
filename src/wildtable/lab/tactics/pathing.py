"""How a bot finds a path toward a foe or a square, and the move that takes it along that path."""

from __future__ import annotations

from typing import Final

from wildtable.core.actions import Deed
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.hints import first_legal
from wildtable.core.moving import legal_move, move_range, swim_range
from wildtable.core.play import options
from wildtable.core.setup import Setup
from wildtable.grid.distance_fields import SMALL_RADIUS, STEP, UNREACHABLE, DistanceFields, cost_of
from wildtable.grid.ground import DANGEROUS, FULL_COVER, PARTIAL_COVER, WATER
from wildtable.grid.squares import FEET, NOWHERE
from wildtable.grid.tie_breaking import tie_breakers

# A bot will walk this much farther to end on a square that is free, or on one that is safe.
_OCCUPIED_COST: Final = 6 * STEP
_DANGEROUS_COST: Final = 3 * STEP


class Approach:
    """A path toward a square beside `goal`."""

    def __init__(self, goal: int, squares: list[int]) -> None:
        self.goal = goal
        self.squares = squares
        self.steps_in_range = 0  # the number of its squares that one move can reach


class Navigator:
    """Plans paths as if every door were open and nobody in the way. The move itself goes round those who are."""

    def __init__(self, setup: Setup) -> None:
        self.board = setup.board(tuple(setup.layout.doors))
        self.fields = DistanceFields(self.board)
        self._tie_breakers = tie_breakers(self.board)
        self.ties = self._tie_breakers[0]
        self._beside_cover: set[int] | None = None

    def seed(self, seed: int) -> None:
        """Choose how this fight breaks ties, so that over many fights no side of the map is favoured."""
        self.ties = self._tie_breakers[seed % len(self._tie_breakers)]

    def squares_beside_cover(self) -> set[int]:
        if self._beside_cover is None:
            board = self.board
            covers = [square for square in range(board.size) if board.ground[square] in (PARTIAL_COVER, FULL_COVER)]
            self._beside_cover = {near for cover in covers for near in board.within(cover, FEET)}
        return self._beside_cover

    def approach(self, game: Game, actor: Creature, goals: list[int]) -> Approach:
        """Return a path to the nearest of some squares or, if walls forbid that, to as near one as it can get."""
        feet = move_range(game, actor)
        path = self._short_approach(game, actor.at, goals) or self._long_approach(actor.at, goals, feet // FEET + 1)
        limit, at, cost = cost_of(feet) + 1, actor.at, 0
        for square in path.squares:
            cost += self.fields.step_cost(at, square)
            if game.board.ground[square] == WATER:
                limit = cost_of(swim_range(game, actor)) + 1
            if cost > limit or self._door_is_shut(game, at, square):
                break
            path.steps_in_range += 1
            at = square
        return path

    def _door_is_shut(self, game: Game, at: int, to: int) -> bool:
        return game.board is not self.board and not game.board.can_step(at, to)

    def _short_approach(self, game: Game, start: int, goals: list[int]) -> Approach | None:
        """Return the best path that stays within the small field around `start`, if there is one."""
        best, end, least = NOWHERE, NOWHERE, UNREACHABLE
        for goal in goals:
            lower_bound = cost_of(self.board.distance(start, goal)) - STEP
            if lower_bound <= least and lower_bound <= SMALL_RADIUS:
                field = self.fields.small(start)
                for square in self.ties.neighbours(goal):
                    cost = field.cost(square)
                    if cost < least:
                        if square != start and game.occupant(square) is not None:
                            cost += _OCCUPIED_COST
                        if game.board.ground[square] == DANGEROUS:
                            cost += _DANGEROUS_COST
                        if cost < least:
                            best, end, least = goal, square, cost
        if end == NOWHERE:
            return None
        return Approach(best, self.fields.path_from_origin(self.fields.small(start), end, self.ties))

    def _long_approach(self, start: int, goals: list[int], most_steps: int) -> Approach:
        """Return the first steps toward the landmark of the nearest goal."""
        board, fields, ties = self.board, self.fields, self.ties
        nearest, least_feet = goals[0], UNREACHABLE
        for goal in goals:
            if (feet := board.distance(start, goal)) < least_feet:
                nearest, least_feet = goal, feet
        best, best_field = nearest, fields.of_landmark_near(nearest, ties)
        least = best_field.cost(start)
        for goal in goals:
            if goal != nearest and cost_of(board.distance(start, goal)) < least:
                field = fields.of_landmark_near(goal, ties)
                if (cost := field.cost(start)) < least:
                    best, best_field, least = goal, field, cost
        if least == UNREACHABLE:
            return self._closest_approach(start, nearest)
        return Approach(best, fields.path_to_origin(best_field, start, most_steps, ties))

    def _closest_approach(self, start: int, goal: int) -> Approach:
        """Return a path to the square that is nearest to a goal that can't be reached."""
        field = self.fields.whole(start)
        ranked = [
            (self.board.distance(square, goal), field.cost(square), self.ties.rank(square), square)
            for square in field.within(UNREACHABLE - 1)
        ]
        return Approach(goal, self.fields.path_from_origin(field, min(ranked)[3], self.ties))

    def advance(self, game: Game, actor: Creature, path: Approach) -> Deed | None:
        """Return the move that goes farthest along the path, or else the deed that opens the door in its way."""
        for index in range(path.steps_in_range - 1, -1, -1):
            square = self._place_to_stop(game, actor, path, index)
            if square != NOWHERE and (move := legal_move(game, actor, square)):
                return move
        if self._door_is_shut(game, actor.at, path.squares[0] if path.squares else path.goal):
            return first_legal(game, options(game, "open", actor.id))
        return None

    def _place_to_stop(self, game: Game, actor: Creature, path: Approach, index: int) -> int:
        """Return that square of the path or, if it is occupied or dangerous, one beside it that serves as well."""
        board, squares, stop = game.board, path.squares, path.squares[index]
        free = game.occupant(stop) is None
        if free and board.ground[stop] != DANGEROUS:
            return stop
        before = squares[index - 1] if index else actor.at
        after = squares[index + 1] if index + 1 < len(squares) else path.goal
        for square in self.ties.neighbours(before):
            if board.distance(square, after) <= FEET and board.ground[square] != DANGEROUS:
                no_dearer = self.fields.step_cost(before, square) <= self.fields.step_cost(before, stop)
                if no_dearer and board.adjacent(square, after) and game.occupant(square) is None:
                    return square
        return stop if free else NOWHERE
