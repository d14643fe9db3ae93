"""Finding the thin walls at a square, without looking at the others."""

from __future__ import annotations

from wildtable.grid.wall_joints import joints_in
from wildtable.grid.walls import Segment, by_square


class WallIndex:
    """Some segments, and the joints that close the cracks between them, by the squares that they may touch.

    It never changes. Given an index `like` it, of a map of the same size, it places only the segments that differ.
    """

    def __init__(self, segments: set[Segment], width: int, height: int, like: WallIndex | None = None) -> None:
        self.segments = segments
        before = like.segments if like else set[Segment]()
        added = by_square(list(segments - before), width, height)
        removed = by_square(list(before - segments), width, height)
        self._walls_at: dict[int, tuple[Segment, ...]] = like._walls_at.copy() if like else {}
        self._joints: dict[int, list[Segment]] = like._joints.copy() if like else {}
        self.at: dict[int, tuple[Segment, ...]] = like.at.copy() if like else {}
        _update(self._walls_at, added, removed)
        _update(self.at, added, removed)

        changed = set(added) | set(removed)
        if like:
            around = [down + across for down in (-width, 0, width) for across in (-1, 0, 1)]
            changed = {square + step for square in changed for step in around}
        old_joints: list[Segment] = []
        new_joints: list[Segment] = []
        for square in changed:
            old_joints += self._joints.pop(square, [])
            if joints := joints_in(square, self._walls_at, width, height):
                self._joints[square] = joints
                new_joints += joints
        _update(self.at, by_square(new_joints, width, height), by_square(old_joints, width, height))


def _update(
    at: dict[int, tuple[Segment, ...]], added: dict[int, list[Segment]], removed: dict[int, list[Segment]]
) -> None:
    for square, there in removed.items():
        gone = set(there)
        at[square] = tuple([segment for segment in at[square] if segment not in gone])
    for square, there in added.items():
        at[square] = at.get(square, ()) + tuple(there)
