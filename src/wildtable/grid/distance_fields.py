"""Walking distances from one square to many others, cached for a board, and the paths that follow from them.

Each square can have a small field of its own. Only landmarks, which are one square in sixteen, have a field of the
whole board, so a long path leads to the landmark that is nearest to its goal.

A cost is in half squares, so that diagonals that alternate can count as their average.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from wildtable.grid.board import Board
from wildtable.grid.ground import DANGEROUS, FLOOR
from wildtable.grid.squares import FEET, NOWHERE
from wildtable.grid.tie_breaking import TieBreaker

STEP: Final = 2  # the cost of a straight step onto floor
UNREACHABLE: Final = 2**28
SMALL_RADIUS: Final = 8 * STEP
_WHOLE_RADIUS: Final = 0xFFF0  # nearly the most that a field's two bytes hold
_LANDMARK_SPACING: Final = 4
_LANDMARK_RADIUS: Final = 3 * STEP
_STEP_LIMIT: Final = 8  # Every step costs less than this.
_MOST_CACHED: Final = 12_000_000  # squares, over all fields


def cost_of(feet: int) -> int:
    """Return the cost of walking that far across floor."""
    return feet // FEET * STEP


@mypyc_attr(acyclic=True)
class DistanceField:
    """The cost of walking from an origin to each square of some whole rows, which begin at the square `first`.

    To save memory the costs are stored as bytes. Each is stored plus one, with 0 for a square that can't be reached.
    """

    def __init__(self, first: int, stored: list[int], highest: int) -> None:
        self.first: i64 = first
        self.size: i64 = len(stored)
        self._two_bytes = highest > 0xFF
        self._low = bytes([value & 0xFF for value in stored] if self._two_bytes else stored)
        self._high = bytes([value >> 8 for value in stored]) if self._two_bytes else b""

    def cost(self, square: i64) -> int:
        """Return the cost of walking to a square, or UNREACHABLE."""
        index = square - self.first
        if index < 0 or index >= self.size:
            return UNREACHABLE
        value: i64 = self._low[index]
        if self._two_bytes:
            value += self._high[index] << 8
        return value - 1 if value else UNREACHABLE

    def within(self, limit: int) -> list[int]:
        """Return the squares that can be reached for no more than that cost."""
        first, low = self.first, self._low
        if self._two_bytes:
            return [square for square in range(first, first + self.size) if self.cost(square) <= limit]
        return [first + index for index in range(self.size) if 0 < low[index] <= limit + 1]


class DistanceFields:
    """The fields of one board. Each is worked out when it is first asked for."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._small: list[DistanceField | None] = [None] * board.size
        self._whole: list[DistanceField | None] = [None] * board.size
        self._landmarks: list[list[int] | None] = [None] * board.size
        self._edges: list[list[int] | None] = [None] * board.size
        self._shared_edges: dict[tuple[int, ...], list[int]] = {}
        self._squares_cached = 0

    def small(self, origin: int) -> DistanceField:
        """Return the field that reaches as far as SMALL_RADIUS from a square."""
        field = self._small[origin]
        if field is None:
            field = self._make_room_for(self._search(origin, SMALL_RADIUS))
            self._small[origin] = field
        return field

    def whole(self, origin: int) -> DistanceField:
        """Return the field from a square to the whole board."""
        field = self._whole[origin]
        if field is None:
            field = self._make_room_for(self._search(origin, _WHOLE_RADIUS))
            self._whole[origin] = field
        return field

    def of_landmark_near(self, square: int, ties: TieBreaker) -> DistanceField:
        """Return the whole field of the landmark that is nearest to a square. A square with none near is its own."""
        landmarks = self._landmarks[square] or self._find_landmarks(square)
        return self.whole(ties.first(landmarks))

    def rough_cost(self, start: int, goal: int, ties: TieBreaker) -> int:
        """Return the cost of walking between two squares, or UNREACHABLE. A long way may be a few squares out."""
        if cost_of(self.board.distance(goal, start)) <= SMALL_RADIUS:
            cost = self.small(goal).cost(start)
            if cost < UNREACHABLE:
                return cost
        return max(SMALL_RADIUS, self.of_landmark_near(goal, ties).cost(start))

    def step_cost(self, at: int, to: int) -> int:
        return (self.board.step_cost(at, to, False) + self.board.step_cost(at, to, True)) // FEET

    def path_to_origin(self, field: DistanceField, start: int, most_steps: int, ties: TieBreaker) -> list[int]:
        """Return the first steps of a cheapest path from a square to the field's origin. It prefers safe ground."""
        board = self.board
        path: list[int] = []
        at, cost = start, field.cost(start)
        while cost and len(path) < most_steps:
            # A step's rank is twice the cost that is left after it, plus 1 if it is onto dangerous ground.
            best, best_rank = NOWHERE, 2 * cost
            unbeatable = 2 * (cost - STEP) if board.ground[at] == FLOOR and not board.alternating else -1
            for square in ties.neighbours(at):
                rank = 2 * field.cost(square)
                if rank < best_rank and board.ground[square] == DANGEROUS:
                    rank += 1
                if rank < best_rank:
                    best, best_rank = square, rank
                    if rank == unbeatable:
                        break
            if best == NOWHERE:
                break
            path.append(best)
            at, cost = best, best_rank // 2
        return path

    def path_from_origin(self, field: DistanceField, end: int, ties: TieBreaker) -> list[int]:
        """Return every step of a cheapest path from the field's origin to a square."""
        path = self.path_to_origin(field, end, UNREACHABLE, ties)
        path.insert(0, end)
        path.pop()
        path.reverse()
        return path

    def _find_landmarks(self, square: int) -> list[int]:
        """Find and cache the landmarks that are nearest to a square, all equally so."""
        field = self._search(square, _LANDMARK_RADIUS)
        found = [near for near in self.board.within(square, _LANDMARK_RADIUS // STEP * FEET) if self._is_landmark(near)]
        least = min([_LANDMARK_RADIUS] + [field.cost(near) for near in found])
        nearest = self._landmarks[square] = [near for near in found if field.cost(near) == least] or [square]
        return nearest

    def _is_landmark(self, square: int) -> bool:
        """Landmarks are counted from the nearer edge, so that a board's mirror image has the same ones."""
        board = self.board
        x, y = board.position(square)
        from_side, from_end = min(x, board.width - 1 - x), min(y, board.height - 1 - y)
        return from_side % _LANDMARK_SPACING == 1 and from_end % _LANDMARK_SPACING == 1

    def _make_room_for(self, field: DistanceField) -> DistanceField:
        """Count a new field's size, and empty the caches if they have grown too large."""
        self._squares_cached += field.size
        if self._squares_cached > _MOST_CACHED:
            self._small, self._whole = [None] * self.board.size, [None] * self.board.size
            self._squares_cached = field.size
        return field

    def _search(self, origin: int, radius: int) -> DistanceField:
        """Run Dijkstra's search, with a bucket for each cost. Its values are costs plus one, as fields store them."""
        board, rows = self.board, radius // STEP
        first = max(0, origin // board.width - rows) * board.width
        stored = [0] * (min(board.height, origin // board.width + rows + 1) * board.width - first)
        buckets: list[list[int]] = [[] for _ in range(_STEP_LIMIT)]
        buckets[1].append(origin)
        stored[origin - first] = value = pending = 1
        while pending:
            bucket = buckets[value % _STEP_LIMIT]
            for square in bucket:
                if stored[square - first] == value and value + STEP <= radius + 1:
                    for edge in self._edges[square] or self._find_edges(square):
                        to, total = square + (edge >> 3), value + (edge & 7)
                        known = stored[to - first]
                        if (known == 0 or total < known) and total <= radius + 1:
                            stored[to - first] = total
                            buckets[total % _STEP_LIMIT].append(to)
                            pending += 1
            pending -= len(bucket)
            bucket.clear()
            value += 1
        return DistanceField(first, stored, value)

    def _find_edges(self, square: int) -> list[int]:
        """Find and cache the steps from a square.

        Each is one number: what the step adds to the square's index, and then its cost in the last three bits. So
        squares with the same surroundings can share one list.
        """
        edges = [(to - square) << 3 | self.step_cost(square, to) for to in self.board.steps(square)]
        edges = self._edges[square] = self._shared_edges.setdefault(tuple(edges), edges)
        return edges
