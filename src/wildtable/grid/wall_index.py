"""Finding the thin walls at a square, without looking at the others."""

from __future__ import annotations

from wildtable.grid.walls import Segment, by_square


class WallIndex:
    """Some segments, by the squares that they may touch. It never changes.

    Given an index `like` it, of a map of the same size, it places only the segments that differ.
    """

    def __init__(self, segments: set[Segment], width: int, height: int, like: WallIndex | None = None) -> None:
        self.segments = segments
        self.at: dict[int, tuple[Segment, ...]] = {}
        added = segments
        if like is not None:
            self.at, added, removed = like.at.copy(), segments - like.segments, like.segments - segments
            for square in by_square(list(removed), width, height):
                self.at[square] = tuple([segment for segment in self.at[square] if segment not in removed])
        for square, there in by_square(list(added), width, height).items():
            self.at[square] = self.at.get(square, ()) + tuple(there)
