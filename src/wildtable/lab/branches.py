"""The chance that gives every answer in turn, so that re-running an action visits each way that it can go."""

from __future__ import annotations

from bisect import bisect_right

from wildtable.core.chance import Chance
from wildtable.core.creature import Creature
from wildtable.dice import Expression


class Fork:
    """One question's answers, each with its weight, and the one that the present run takes."""

    def __init__(self, answers: list[tuple[int, int]]) -> None:
        self.answers = answers
        self.weight = sum([weight for _, weight in answers])
        self.taken = 0


class Branches(Chance):
    """A run's chance is `ways` in `out_of`. Of the creatures that fare apart, only the `focus` takes part."""

    def __init__(self, focus: Creature | None, bands: dict[tuple[str, tuple[int, ...]], list[tuple[int, int]]]) -> None:
        super().__init__()
        self.focus = focus
        self.set_apart: list[Creature] = []
        self.ways = self.out_of = 1
        self._forks: list[Fork] = []
        self.depth = 0  # questions asked so far in this run
        self._bands = bands

    def advance(self) -> bool:
        """Get ready for the next run, unless that was the last."""
        while self._forks and self._forks[-1].taken == len(self._forks[-1].answers) - 1:
            self._forks.pop()
        if not self._forks:
            return False
        self._forks[-1].taken += 1
        self.depth = 0
        self.ways = self.out_of = 1
        return True

    def apart(self, creatures: list[Creature]) -> list[Creature]:
        if self.focus is None:
            self.set_apart += [creature for creature in creatures if creature not in self.set_apart]
        return [self.focus] if self.focus is not None and self.focus in creatures else []

    def answer(self, dice: Expression, cuts: tuple[int, ...]) -> int:
        if self.depth == len(self._forks):
            key = (dice.text, cuts)
            if key not in self._bands:
                self._bands[key] = banded(dice.counts(), sorted(cuts)) if cuts else dice.counts()
            self._forks.append(Fork(self._bands[key]))
        return self._take()

    def draw(self, sides: int) -> int:
        if self.depth == len(self._forks):
            self._forks.append(Fork([(face, 1) for face in range(1, sides + 1)]))
        return self._take()

    def _take(self) -> int:
        fork = self._forks[self.depth]
        self.depth += 1
        answer, weight = fork.answers[fork.taken]
        self.ways *= weight
        self.out_of *= fork.weight
        return answer


def banded(counts: list[tuple[int, int]], cuts: list[int]) -> list[tuple[int, int]]:
    """One answer for all the totals between two cuts."""
    bands: dict[int, tuple[int, int]] = {}
    for total, weight in counts:
        band = bisect_right(cuts, total)
        bands[band] = (total, bands[band][1] + weight if band in bands else weight)
    return list(bands.values())
