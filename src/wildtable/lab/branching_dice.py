"""Dice that give every possible total in turn, so that running an action repeatedly visits each way that it can go."""

from __future__ import annotations

from bisect import bisect_right

from wildtable.core.chance import Chance
from wildtable.core.creature import Creature
from wildtable.dice import Expression


class Fork:
    """The possible totals of one roll, each with its weight, and the index of the one that the present run takes."""

    def __init__(self, answers: list[tuple[int, int]]) -> None:
        self.answers = answers
        self.weight = sum([weight for _, weight in answers])
        self.taken = 0


class BranchingDice(Chance):
    """Dice for one run after another. The chance of the present run is `ways` in `out_of`.

    Where an action affects several creatures independently, only the `focus` takes part.
    """

    def __init__(
        self, focus: Creature | None, groups: dict[tuple[str, tuple[int, ...]], list[tuple[int, int]]]
    ) -> None:
        super().__init__()
        self.focus = focus
        self.independent: list[Creature] = []  # those whom a run without a focus has left out
        self.ways = self.out_of = 1
        self._forks: list[Fork] = []
        self.depth = 0  # the number of rolls asked for so far in this run
        self._groups = groups

    def advance(self) -> bool:
        """Get ready for the next run. Return False if there is none."""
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
            self.independent += [creature for creature in creatures if creature not in self.independent]
        return [self.focus] if self.focus is not None and self.focus in creatures else []

    def answer(self, dice: Expression, cuts: tuple[int, ...]) -> int:
        if self.depth == len(self._forks):
            key = (dice.text, cuts)
            if key not in self._groups:
                self._groups[key] = group_by_cuts(dice.counts(), sorted(cuts)) if cuts else dice.counts()
            self._forks.append(Fork(self._groups[key]))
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


def group_by_cuts(counts: list[tuple[int, int]], cuts: list[int]) -> list[tuple[int, int]]:
    """Merge all the totals between two cuts into one, which has the sum of their weights."""
    groups: dict[int, tuple[int, int]] = {}
    for total, weight in counts:
        group = bisect_right(cuts, total)
        groups[group] = (total, groups[group][1] + weight if group in groups else weight)
    return list(groups.values())
