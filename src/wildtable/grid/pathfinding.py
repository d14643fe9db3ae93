"""The cheapest way across the board (A31).

Of equally cheap ways, the best keeps off dangerous ground, and then slips away from the fewest foes.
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
_RIVALS: Final = 4  # equally cheap ways to one square; past many foes they would multiply without end
_DANGER_RANK: Final = 1024  # one dangerous square is worse than any number of foes


@mypyc_attr(acyclic=True)
class Route:
    """A way that ends on `square`, as its last step and the route before that."""

    def __init__(self, square: int) -> None:
        self.start = self.square = square
        self.before: Route | None = None
        self.feet = 0
        self.odd = False  # the next diagonal is a dear one, where they alternate
        self.dangerous = False  # some step went onto dangerous ground from other ground
        self.wet = False  # some step went into water
        self.provoked = 0  # a bit for each of the walk's threats that it stepped away from

    def squares(self) -> list[int]:
        """Every square stepped on, in order, without the first."""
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
        return self.dangerous * _DANGER_RANK + self.provoked.bit_count()

    def no_riskier_than(self, other: Route) -> bool:
        return (other.dangerous or not self.dangerous) and self.provoked & ~other.provoked == 0


@mypyc_attr(acyclic=True)
class Pathfinder:
    """One creature's view of the board for one move."""

    def __init__(self, board: Board, blocked: list[int], threats: list[int], feared: int = NOWHERE) -> None:
        self.board = board
        self.blocked = blocked  # squares that can't be passed
        self.threats = threats  # squares of those who would strike as it leaves them
        self.feared = feared  # a square that no step may come closer to
        self.dry = False  # keep out of water
        self._barred = set(blocked) if len(blocked) > _CROWD else None
        self._watchers = _by_neighbour(board, threats) if len(threats) > _CROWD else None

    def step(self, route: Route, to: int) -> Route | None:
        """The route one step longer, or None if this walker may not take it."""
        board, at = self.board, route.square
        if not self._allows(at, to):
            return None
        ground = board.ground[to]
        longer = Route(to)
        longer.start, longer.before = route.start, route
        longer.feet = route.feet + board.stride(at, to, route.odd)
        longer.odd = route.odd != (board.alternating and board.diagonal(at, to))
        longer.dangerous = route.dangerous or (ground == DANGEROUS and board.ground[at] != DANGEROUS)
        longer.wet = route.wet or ground == WATER
        longer.provoked = route.provoked | self._provokes(at, to)
        return longer

    def _allows(self, at: int, to: int) -> bool:
        board = self.board
        barred = to in self.blocked if self._barred is None else to in self._barred
        if barred or (self.dry and board.ground[to] == WATER):
            return False
        return self.feared == NOWHERE or board.distance(to, self.feared) >= board.distance(at, self.feared)

    def _provokes(self, at: int, to: int) -> int:
        board, provoked = self.board, 0
        near = None if self._watchers is None else self._watchers.get(at, [])
        for place in range(len(self.threats if near is None else near)):
            index = place if near is None else near[place]
            threat = self.threats[index]
            if board.distance(threat, at) <= FEET < board.distance(threat, to) and board.near(threat, at):
                provoked |= 1 << index
        return provoked

    def route(self, start: int, stops: list[int], limit: int) -> Route | None:
        """The best way through `stops` in order, if one is no longer than `limit` feet."""
        if len(stops) == 1 and (usual := self._usual(start, stops[0], limit)) is not None:
            return usual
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
        """The best way to each square within `limit` feet."""
        reached: dict[int, Route] = {}
        self._search(Route(start), NOWHERE, limit, reached)
        return reached

    def straight(self, start: int, direction: tuple[int, int], limit: int) -> Route:
        """Return the route that goes in one direction until it is blocked, or would end over `limit` feet away."""
        board, route = self.board, Route(start)
        while True:
            to = board.neighbour(route.square, direction)
            longer = self.step(route, to) if board.allows(route.square, to) else None
            if longer is None or board.distance(start, to) > limit:
                return route
            route = longer

    def _usual(self, start: int, goal: int, limit: int) -> Route | None:
        """The way that the board remembers from when it was empty, if no creature spoils it."""
        board = self.board
        known = board.cached_route(start, goal)
        if known is None:
            empty = Pathfinder(board, [], [])
            known = empty._beeline(start, goal) or empty._search(Route(start), goal, limit, {})
            if known is None:
                return None
            board.cache_route(known)
        step = known
        while (before := step.before) is not None:
            if not self._allows(before.square, step.square) or self._provokes(before.square, step.square):
                return None
            step = before
        return known if known.feet <= limit else None

    def _beeline(self, start: int, goal: int) -> Route | None:
        """Diagonally and then straight, if that is all open floor, in which case no way is cheaper."""
        board = self.board
        route: Route | None = Route(start)
        while route is not None and (at := route.square) != goal:
            to = board.step_toward(at, goal)
            route = self.step(route, to) if board.ground[to] == FLOOR and board.allows(at, to) else None
        return route

    def _search(self, start: Route, goal: int, limit: int, reached: dict[int, Route]) -> Route | None:
        """A* to `goal`, or with NOWHERE as the goal, outward until the limit. Fills `reached` on the way."""
        board = self.board
        routes = [start]
        queue = [(0, 0, 0, 0)]  # the least that the whole way can cost, its risk, the feet left, its place in `routes`
        rivals = {2 * start.square + start.odd: [start]}  # the cheapest routes to a square, none safer than another
        while queue:
            route = routes[heappop(queue)[3]]
            if route.square == goal:
                return route
            if route.square not in reached:
                reached[route.square] = route
            for to in board.steps(route.square):
                left = 0 if goal == NOWHERE else board.distance(to, goal)
                longer = self.step(route, to) if route.feet + FEET + left <= limit else None
                if longer is not None and longer.feet + left <= limit and _holds_its_own(longer, rivals):
                    heappush(queue, (longer.feet + left, longer.risk(), left, len(routes)))
                    routes.append(longer)
        return None


def _by_neighbour(board: Board, squares: list[int]) -> dict[int, list[int]]:
    """For each square, the places in `squares` of those within 5 ft."""
    found: dict[int, list[int]] = {}
    for index, square in enumerate(squares):
        for neighbour in board.around(square, FEET):
            found.setdefault(neighbour, []).append(index)
    return found


def _holds_its_own(route: Route, rivals: dict[int, list[Route]]) -> bool:
    """Whether no known route to its square is as good in every way; if so, it joins them."""
    key = 2 * route.square + route.odd
    others = rivals.get(key)
    if others is None or route.feet < others[0].feet:
        rivals[key] = [route]
        return True
    if route.feet > others[0].feet or any(other.no_riskier_than(route) for other in others):
        return False
    if len(others) >= _RIVALS and any(other.risk() <= route.risk() for other in others):
        return False
    others.append(route)
    return True
