"""A distribution as integer weights, and the ways to combine independent ones."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate
from math import gcd, lcm, log2
from operator import add, mul, sub

from wildtable.dice.odds import polynomials
from wildtable.dice.odds.budget import Budget, product_cost


class Counts:
    """Rising `totals`, each with a positive weight. `denominator` is the sum of the weights. It is never changed."""

    def __init__(self, totals: list[int], weights: list[int], denominator: int = 0) -> None:
        self.totals = totals
        self.weights = weights
        self.denominator = denominator or sum(weights)
        self.bits = self.denominator.bit_length()
        self.low = totals[0]
        self.high = totals[-1]
        self.width = self.high - self.low + 1

    def dense(self) -> list[int]:
        """Return a weight for every number from `low` to `high`, zeros included."""
        if self.width == len(self.totals):
            return self.weights
        weights = [0] * self.width
        for total, weight in zip(self.totals, self.weights, strict=True):
            weights[total - self.low] = weight
        return weights

    def negated(self) -> "Counts":
        return Counts([-total for total in reversed(self.totals)], self.weights[::-1], self.denominator)

    def shifted(self, by: int) -> "Counts":
        return Counts([total + by for total in self.totals], self.weights, self.denominator) if by else self

    def reduced(self) -> "Counts":
        common = gcd(*self.weights)
        return self if common == 1 else Counts(self.totals, [weight // common for weight in self.weights])

    def same(self, other: "Counts") -> bool:
        return self.totals == other.totals and self.weights == other.weights


def certain(total: int) -> Counts:
    return Counts([total], [1], 1)


def from_dense(low: int, weights: list[int]) -> Counts:
    """Return a distribution from a weight for each total from `low` up, zeros included."""
    if all(weights):
        return Counts(list(range(low, low + len(weights))), weights)
    return Counts([total for total, weight in enumerate(weights, low) if weight], [each for each in weights if each])


def from_table(table: dict[int, int]) -> Counts:
    totals = sorted(table)
    return Counts(totals, [table[total] for total in totals])


def mapped(counts: Counts, totals: list[int]) -> Counts:
    """Return the same weights on other totals, which may repeat and come in any order."""
    table: dict[int, int] = {}
    for total, weight in zip(totals, counts.weights, strict=True):
        table[total] = table.get(total, 0) + weight
    return from_table(table)


def combined(a: Counts, b: Counts, operation: Callable[[int, int], int], budget: Budget) -> Counts:
    """Return the distribution of any operation on two totals, worked out pair by pair."""
    budget.spend(3000 + len(a.totals) * len(b.totals) * (200 + product_cost(a.bits, b.bits)))
    table: dict[int, int] = {}
    pairs = list(zip(b.totals, b.weights, strict=True))
    for left, left_weight in zip(a.totals, a.weights, strict=True):
        for right, right_weight in pairs:
            total = operation(left, right)
            table[total] = table.get(total, 0) + left_weight * right_weight
        if len(table) > 1000:
            budget.check_size(len(table), a.bits + b.bits - 1)
    budget.check_size(len(table), a.bits + b.bits - 1)
    budget.spend(500 * len(table))
    return from_table(table)


def plus(a: Counts, b: Counts, budget: Budget) -> Counts:
    """Return the distribution of the sum of two totals."""
    if a.width == 1:
        a, b = b, a
    if b.width == 1:
        budget.spend(1500 + 60 * len(a.totals))
        return a.shifted(b.low)
    size = a.width + b.width - 1
    if 2 * size > len(a.totals) * len(b.totals):
        return combined(a, b, add, budget)
    budget.check_size(size, a.bits + b.bits - 1)
    budget.spend(150 * size)
    return from_dense(a.low + b.low, polynomials.multiply(a.dense(), b.dense(), budget))


def sum_of_copies(die: Counts, number: int, budget: Budget) -> Counts:
    """Return the sum of `number` of these dice."""
    if number == 0 or die.width == 1:
        return certain(number * die.low)
    if number == 1:
        return die
    if die.width > 32 * len(die.totals):
        total = die
        for _ in range(number - 1):
            total = plus(total, die, budget)
        return total
    size = number * (die.width - 1) + 1
    budget.check_size(size, _power_bits(die.denominator, number))
    budget.spend(3000 + 100 * size)
    return from_dense(number * die.low, polynomials.power(die.dense(), number, budget))


def fair_sum(dice: dict[int, int], budget: Budget) -> Counts:
    """Return the sum of fair dice numbered from 0, given as how many there are of each size."""
    size = sum([number * (sides - 1) for sides, number in dice.items()]) + 1
    bits = sum([_power_bits(sides, number) for sides, number in dice.items()])
    budget.check_size(size, bits)
    return from_dense(0, polynomials.fair_product(dice, size, bits, budget))


def sum_of_rolled_number(die: Counts, number: Counts, budget: Budget) -> Counts:
    """Return the sum of a rolled number of these dice."""
    if number.width == 1:
        return sum_of_copies(die, number.low, budget)
    reach = max(die.high, 0) - min(die.low, 0)
    if number.width > 4 * len(number.totals) or reach > 32 * len(die.totals):
        sums = [sum_of_copies(die, total, budget) for total in number.totals]
        return mixture(list(zip(sums, number.weights, strict=True)), budget)

    # Horner's rule: add a die to everything so far, then let in the chance of stopping one die sooner.
    budget.check_size(number.width * reach, _power_bits(die.denominator, number.high) + number.bits)
    faces, chances = die.dense(), number.dense()
    low, weights, scale = 0, [chances[-1]], 1
    for chance in reversed(chances[:-1]):
        low, weights, scale = low + die.low, polynomials.multiply(weights, faces, budget), scale * die.denominator
        if chance:
            weights = [0] * low + weights + [0] * (1 - low - len(weights))
            low = min(low, 0)
            weights[-low] += chance * scale
    return plus(from_dense(low, weights), sum_of_copies(die, number.low, budget), budget)


def _power_bits(base: int, exponent: int) -> int:
    spare = max(base.bit_length() - 64, 0)  # a float can't hold every base
    return int(exponent * (log2(base >> spare) + spare))


def mixture(choices: list[tuple[Counts, int]], budget: Budget) -> Counts:
    """Return the result of choosing one of the distributions at random, each with the weight beside it."""
    if len(choices) == 1:
        return choices[0][0]
    budget.spend(
        sum([1000 + 2 * product_cost(counts.bits, counts.bits + share.bit_length()) for counts, share in choices])
    )
    denominator = lcm(*[counts.denominator for counts, _ in choices])
    scales = [share * (denominator // counts.denominator) for counts, share in choices]
    common = gcd(*scales)
    table: dict[int, int] = {}
    for (counts, _), scale in zip(choices, scales, strict=True):
        scale //= common
        budget.spend(len(counts.totals) * (250 + product_cost(counts.bits, scale.bit_length())))
        for total, weight in zip(counts.totals, counts.weights, strict=True):
            table[total] = table.get(total, 0) + weight * scale
        budget.check_size(len(table), counts.bits + scale.bit_length() - 1)
    return from_table(table)


def comparison_weights(a: Counts, b: Counts, budget: Budget) -> tuple[int, int, int]:
    """Return the weights with which `a` is less than, equal to and more than `b`."""
    if len(a.totals) < len(b.totals):
        more, equal, less = comparison_weights(b, a, budget)
        return less, equal, more
    budget.spend(len(a.totals) * (50 + a.bits // 20) + len(b.totals) * (400 + 2 * product_cost(a.bits, b.bits)))
    below = [0, *accumulate(a.weights)]
    less = equal = 0
    for total, weight in zip(b.totals, b.weights, strict=True):
        index = bisect_left(a.totals, total)
        less += below[index] * weight
        if index < len(a.totals) and a.totals[index] == total:
            equal += a.weights[index] * weight
    return less, equal, a.denominator * b.denominator - less - equal


def highest(dice: list[tuple[Counts, int]], budget: Budget) -> Counts:
    """Return the highest of several dice, given as each kind and how many there are of it."""
    floor = max([die.low for die, _ in dice])
    totals = sorted({total for die, _ in dice for total in die.totals if total >= floor})
    bits = sum([_power_bits(die.denominator, number) for die, number in dice])
    budget.check_size(len(totals), bits)
    budget.spend(len(totals) * len(dice) * (500 + product_cost(bits // 2, bits // 2)))
    none_above = [1] * len(totals)
    for die, number in dice:
        below = [0, *accumulate(die.weights)]
        own = [below[bisect_left(die.totals, total + 1)] ** number for total in totals]
        none_above = list(map(mul, none_above, own))
    return Counts(totals, list(map(sub, none_above, [0, *none_above])), none_above[-1])
