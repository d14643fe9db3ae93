"""Bags (multisets) of dice, for a pool that has several kinds of die in numbers that are themselves random."""

from wildtable.dice.odds.budget import Budget
from wildtable.dice.odds.counts import Counts


class Bags:
    """Every bag of dice that a pool could be, with its weight. Within a bag the dice are independent.

    A bag is written as one number in base `radix`, whose digit k says how many dice of `kinds[k]` it holds. Merging
    two bags adds their numbers, so the arithmetic of totals serves for bags too.
    """

    def __init__(self, kinds: list[Counts], codes: Counts, radix: int) -> None:
        self.kinds = kinds
        self.codes = codes
        self.radix = radix

    def numbers(self, code: int) -> list[int]:
        """Return how many dice of each kind a bag holds."""
        numbers = []
        for _ in self.kinds:
            code, number = divmod(code, self.radix)
            numbers.append(number)
        return numbers

    def negated(self) -> "Bags":
        return Bags([kind.negated() for kind in self.kinds], self.codes, self.radix)

    def faces(self, budget: Budget) -> list[int]:
        """Return every face of every kind, and charge the budget in advance for visiting each."""
        budget.spend(12_000 * sum([len(kind.totals) for kind in self.kinds]))
        return sorted({total for kind in self.kinds for total in kind.totals})


def bag_of_one(kind: Counts, kinds: list[Counts], radix: int) -> int:
    """The code of a bag with just one die of this kind, which is added to `kinds` if it is new."""
    kind = kind.reduced()
    unit = 1
    for known in kinds:
        if known.same(kind):
            return unit
        unit *= radix
    kinds.append(kind)
    return unit
