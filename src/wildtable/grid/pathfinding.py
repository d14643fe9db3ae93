"""Finding the cheapest route across the board (A31).

Of equally cheap routes, the best keeps off dangerous ground, and after that steps away from the fewest foes.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final

from mypy_extensions import mypyc_attr

from wildtable.grid.board import Board
from wildtable.grid.ground import DANGEROUS, FLOOR, WATER
from wildtable.grid.squares import FEET, NOWHERE
from wildtable.refusal import Refusal

SQUARES_SEARCHED: Final = 50_000  # for one move through stops; it is more than the largest map has
_CROWD: Final = 40  # more creatures than this are looked up by square
_MOST_ALTERNATIVES: Final = 4  # equally cheap routes to one square; a crowd would give very many
_INDEX_MASK: Final = (1 << 24) - 1
_DANGER_RANK: Final = 1024  # one dangerous square is worse than any number of foes


@mypyc_attr(acyclic=True)
class Route:
    """A route that ends on `square`. It holds its last step, and the route before that step."""

    def __init__(self, square: int) -> None:
        self.start = self.square = square
        self.before: Route | None = None
        self.feet = 0
        self.odd = False  # whether the next diagonal costs double, where they alternate
        self.dangerous = False  # whether some step went onto dangerous ground from other ground
        self.wet = False  # whether some step went into water
        self.provoked = 0  # a bit for each of the pathfinder's threats that it stepped away from

    def squares(self) -> list[int]:
        """Return every square that it steps onto, in order."""
        found = []
        step = self
        while step.before is not None:
            found.append(step.square)
            step = step.before
        found.reverse()
        return found

    def first_dangerous_square(self) -> int:
        """Return the first dangerous square that it entered from other ground, or NOWHERE."""
        first = self
        while first.before is not None and first.before.dangerous:
            first = first.before
        return first.square if self.dangerous else NOWHERE

    def provokes(self, threat: int) -> bool:
        """Return whether it steps away from the threat of that index in its pathfinder's `threats`."""
        return self.provoked >> threat & 1 == 1

    def risk(self) -> int:
        """Return a number that is lower for a safer route."""
        return (_DANGER_RANK if self.dangerous else 0) + (self.provoked.bit_count() if self.provoked else 0)

    def no_riskier_than(self, other: Route) -> bool:
        return (other.dangerous or not self.dangerous) and self.provoked & ~other.provoked == 0


@mypyc_attr(acyclic=True)
class Pathfinder:
    """Finds routes for one move, given the squares that can't be passed and those that are better avoided."""

    def __init__(self, board: Board, blocked: list[int], threats: list[int], feared: int = NOWHERE) -> None:
        self.board = board
        self.blocked = blocked  # squares that can't be passed
        self.threats = threats  # the squares of foes who attack whoever steps away from them
        self.feared = feared  # a square that no step may come closer to
        self.dry = False  # whether to keep out of water
        self._blocked_set = set(blocked) if len(blocked) > _CROWD else None
        self._threats_near = _by_neighbour(board, threats) if len(threats) > _CROWD else None

    def step(self, route: Route, to: int) -> Route | None:
        """Return the route with one more step, or None if that step may not be taken."""
        board, at = self.board, route.square
        if not self._allows(at, to):
            return None
        ground = board.ground[to]
        longer = Route(to)
        longer.start, longer.before = route.start, route
        longer.feet = route.feet + board.step_cost(at, to, route.odd)
        longer.odd = route.odd != (board.alternating and board.diagonal(at, to))
        longer.dangerous = route.dangerous or (ground == DANGEROUS and board.ground[at] != DANGEROUS)
        longer.wet = route.wet or ground == WATER
        longer.provoked = route.provoked | self._provokes(at, to)
        return longer

    def _allows(self, at: int, to: int) -> bool:
        board = self.board
        if self._blocked_set is None:
            for square in self.blocked:  # when compiled, this is much faster than `in`
                if square == to:
                    return False
        elif to in self._blocked_set:
            return False
        if self.dry and board.ground[to] == WATER:
            return False
        return self.feared == NOWHERE or board.distance(to, self.feared) >= board.distance(at, self.feared)

    def _provokes(self, at: int, to: int) -> int:
        board, provoked = self.board, 0
        near = None if self._threats_near is None else self._threats_near.get(at, [])
        for place in range(len(self.threats if near is None else near)):
            index = place if near is None else near[place]
            threat = self.threats[index]
            if board.distance(threat, at) <= FEET < board.distance(threat, to) and board.adjacent(threat, at):
                provoked |= 1 << index
        return provoked

    def route(self, start: int, stops: list[int], limit: int) -> Route | None:
        """Return the best route through `stops` in order, or None if every one is longer than `limit` feet."""
        if len(stops) == 1 and (known := self._empty_board_route(start, stops[0], limit)) is not None:
            return known
        route: Route | None = Route(start)
        searched = 0
        for stop in stops:
            if searched > SQUARES_SEARCHED:
                raise Refusal(f"One move searches at most {SQUARES_SEARCHED:,} squares. Give fewer stops.")
            if route is not None:
                reached: dict[int, Route] = {}
                route = self._search(route, stop, limit, reached)
                searched += len(reached)
        return route

    def reach(self, start: int, limit: int) -> dict[int, Route]:
        """Return the best route to each square within `limit` feet."""
        reached: dict[int, Route] = {}
        self._search(Route(start), NOWHERE, limit, reached)
        return reached

    def straight(self, start: int, direction: tuple[int, int], limit: int) -> Route:
        """Return the route that goes in one direction until it is blocked, or would end over `limit` feet away."""
        board, route = self.board, Route(start)
        while True:
            to = board.neighbour(route.square, direction)
            longer = self.step(route, to) if board.can_step(route.square, to) else None
            if longer is None or board.distance(start, to) > limit:
                return route
            route = longer

    def _empty_board_route(self, start: int, goal: int, limit: int) -> Route | None:
        """Return the best route across the empty board, if nothing blocks or threatens it now. The board caches it."""
        board = self.board
        known = board.cached_route(start, goal)
        if known is None:
            empty = Pathfinder(board, [], [])
            known = empty._direct_route(start, goal) or empty._search(Route(start), goal, limit, {})
            if known is None:
                return None
            board.cache_route(known)
        step = known
        while (before := step.before) is not None:
            if not self._allows(before.square, step.square) or self._provokes(before.square, step.square):
                return None
            step = before
        return known if known.feet <= limit else None

    def _direct_route(self, start: int, goal: int) -> Route | None:
        """Return the route that goes diagonally and then straight, if it is all open floor. None can be cheaper."""
        board = self.board
        route: Route | None = Route(start)
        while route is not None and (at := route.square) != goal:
            to = board.step_toward(at, goal)
            route = self.step(route, to) if board.ground[to] == FLOOR and board.can_step(at, to) else None
        return route

    def _search(self, start: Route, goal: int, limit: int, reached: dict[int, Route]) -> Route | None:
        """Search with A* for `goal` or, if that is NOWHERE, outward as far as the limit. This fills `reached`."""
        board = self.board
        routes = [start]
        queue = [0]  # see `_queue_item`
        # These are the cheapest routes to each square, of which none is safer than another in every way.
        alternatives = {2 * start.square + start.odd: [start]}
        while queue:
            route = routes[heappop(queue) & _INDEX_MASK]
            if route.square == goal:
                return route
            if route.square not in reached:
                reached[route.square] = route
            for to in board.steps(route.square):
                left = 0 if goal == NOWHERE else board.distance(to, goal)
                longer = self.step(route, to) if route.feet + FEET + left <= limit else None
                if longer is not None and longer.feet + left <= limit and _add_if_competitive(longer, alternatives):
                    heappush(queue, _queue_item(longer, left, len(routes)))
                    routes.append(longer)
        return None


def _queue_item(route: Route, left: int, index: int) -> int:
    """Pack the search's order into one number, which a heap compares much faster than a tuple.

    The order is by the least that the whole route can cost, then its risk, the feet `left`, and its `index` among the
    routes. On the largest map with the most creatures, the risk and the feet left each fit in 11 bits.
    """
    return (((route.feet + left) << 11 | route.risk()) << 11 | left) << 24 | index


def _by_neighbour(board: Board, squares: list[int]) -> dict[int, list[int]]:
    """Return, for each square, the indexes of those of `squares` that are within 5 ft of it."""
    found: dict[int, list[int]] = {}
    for index, square in enumerate(squares):
        for neighbour in board.within(square, FEET):
            found.setdefault(neighbour, []).append(index)
    return found


def _add_if_competitive(route: Route, alternatives: dict[int, list[Route]]) -> bool:
    """Add a route to the best routes to its square, and return True, unless one of them is as good in every way."""
    key = 2 * route.square + route.odd
    others = alternatives.get(key)
    if others is None or route.feet < others[0].feet:
        alternatives[key] = [route]
        return True
    if route.feet > others[0].feet or any(other.no_riskier_than(route) for other in others):
        return False
    if len(others) >= _MOST_ALTERNATIVES and any(other.risk() <= route.risk() for other in others):
        return False
    others.append(route)
    return True
