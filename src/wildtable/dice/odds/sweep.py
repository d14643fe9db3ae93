"""Keeping dice, in full generality: any kinds, any ranks, and any worth for the dice that are kept.

The faces are visited from the lowest up, deciding at each how many of the dice still in hand show it. Once the kept
ranks are filled, the other dice only need to be higher, and are counted in one step.
"""

from math import gcd, lcm

from wildtable.dice.modifiers import Keep, window
from wildtable.dice.odds import series
from wildtable.dice.odds.bags import Bags
from wildtable.dice.odds.budget import Budget, product_cost
from wildtable.dice.odds.counts import Counts, from_dense, from_table

# The bag still in hand, the dice still to pass over, the dice still to keep, and the total so far.
State = tuple[int, int, int, int]


def sweep(bags: Bags, keeps: list[Keep], worth: dict[int, Counts], budget: Budget) -> Counts:
    """The total of the dice that the keeps leave, where a kept die is worth `worth[face]`."""
    budget.spend(len(bags.codes.totals) * (4000 + 1000 * len(bags.kinds)) + 3000 * len(worth))
    sizes = [sum(bags.numbers(code)) for code in bags.codes.totals]
    windows = [window(keeps, size) for size in sizes]
    if len(bags.kinds) > 1 and len(sizes) > 1:
        downwards = bags.kinds[0].low > min(worth)  # meet the exploded dice first: their number varies most
    else:
        downwards = sizes[-1] - windows[-1][0] < windows[-1][1]
    if not downwards:
        return _Sweep(bags, windows, worth, budget).run()
    windows = [(size - stop, size - start) for size, (start, stop) in zip(sizes, windows, strict=True)]
    return (
        _Sweep(bags.negated(), windows, {-face: each.negated() for face, each in worth.items()}, budget).run().negated()
    )


class _Sweep:
    """Each state's value is a packed polynomial in the total so far, unless worths lie too far apart to pack.

    Then the total is part of the state, and the value is a plain weight.
    """

    def __init__(self, bags: Bags, windows: list[tuple[int, int]], worth: dict[int, Counts], budget: Budget) -> None:
        self.bags = bags
        self.worth = worth
        self.budget = budget
        self.in_hand = [kind.whole for kind in bags.kinds]  # the weight of each kind's faces not yet visited
        self.states: dict[State, int] = {}
        self.finished: dict[int, int] = {}

        self.least = min([each.low for each in worth.values()])
        self.spread = lcm(*[each.whole for each in worth.values()])  # a kept die multiplies the whole by this
        reach = max([each.high for each in worth.values()]) - self.least
        self.packed = self.spread > 1 or reach <= 16 * len(worth)
        takes = [stop - start for start, stop in windows]
        self.low = min([take * self.least for take in takes])

        weights, whole = self._starting_weights(takes)
        self.width = whole.bit_length() // 8 + 1
        self.slot = 8 * self.width if self.packed else 0
        size = max([take * (self.least + reach) for take in takes]) - self.low + 1 if self.packed else 1
        budget.admit(size, whole.bit_length())
        budget.spend(size * (400 + self.slot))
        for code, (start, stop), weight in zip(bags.codes.totals, windows, weights, strict=True):
            total = (stop - start) * self.least - self.low
            budget.spend(total * self.slot // 10)
            value, total = (weight << total * self.slot, 0) if self.packed else (weight, total)
            if start == stop:
                self._finish(code, total, value)
            else:
                self.states[code, start, stop - start, total] = value

    def _starting_weights(self, takes: list[int]) -> tuple[list[int], int]:
        """The bags' weights, scaled so that small and large bags end over one denominator; and that denominator."""
        codes, kinds = self.bags.codes, self.bags.kinds
        wholes = []
        for code, take in zip(codes.totals, takes, strict=True):
            pairs = zip(kinds, self.bags.numbers(code), strict=True)
            bits = sum([(kind.bits - 1) * number for kind, number in pairs]) + take * (self.spread.bit_length() - 1)
            self.budget.admit(1, bits)
            self.budget.spend(500 * len(kinds) + 4 * product_cost(bits + codes.bits, bits + 30))
            wholes.append(self._any_faces(code) * self.spread**take)
        whole = lcm(*wholes)
        weights = [weight * (whole // own) for weight, own in zip(codes.weights, wholes, strict=True)]
        common = gcd(*weights)
        return [weight // common for weight in weights], codes.whole * whole // common

    def run(self) -> Counts:
        shown: dict[int, list[tuple[int, int]]] = {}
        for index, kind in enumerate(self.bags.kinds):
            for face, weight in zip(kind.totals, kind.weights, strict=True):
                shown.setdefault(face, []).append((index, weight))
        for face in sorted(shown):
            for index, weight in shown[face]:
                self._visit(index, weight, self.worth[face])
        if self.packed:
            return from_dense(self.low, series.unpack(self.finished[0], self.width))
        self.budget.admit(len(self.finished), 8 * self.width)
        return from_table(self.finished).shifted(self.low)

    def _visit(self, index: int, weight: int, worth: Counts) -> None:
        """Decide how many dice of one kind show one face."""
        self.in_hand[index] -= weight
        higher, radix, slot = self.in_hand[index], self.bags.radix, self.slot
        unit: int = radix**index
        gain = worth.low - self.least
        step, shift = (0, gain * slot) if self.packed else (gain, 0)
        factor = 1
        if self.spread > 1:
            factor = series.pack([each * (self.spread // worth.whole) for each in worth.dense()], self.width)

        before = self.states
        states: dict[State, int] = {}
        self.budget.spend(3000 + 300 * len(before))
        for state, value in before.items():
            code, skip, take, total = state
            number = code // unit % radix
            if number == 0:
                states[state] = states.get(state, 0) + value
                continue
            needed = skip + take
            fewest, most = 0 if higher else number, min(number, needed - 1)
            self._spend(value, max(most + 1 - fewest, 0), most * weight.bit_length() + 10, take, shift, factor)
            ways, unfinished = weight**fewest, 0
            for count in range(fewest, most + 1):
                kept = count - skip if count > skip else 0
                moved = value * ways
                if kept:
                    moved = (moved if factor == 1 else moved * factor**kept) << kept * shift
                state = (code - count * unit, skip - count + kept, take - kept, total + kept * step)
                states[state] = states[state] + moved if state in states else moved
                if number >= needed:
                    unfinished = unfinished * higher + ways
                ways = ways * weight * (number - count) // (count + 1)
            if number >= needed:
                ways = (weight + higher) ** number - unfinished * higher ** (number - most)
                self._spend(value, 1, ways.bit_length(), 2 * take, shift, factor)
                self._finish(code - number * unit, total + take * step, value * ways * factor**take, take * shift)
        self.states = states

    def _spend(self, value: int, moves: int, ways_bits: int, take: int, shift: int, factor: int) -> None:
        bits, kept = value.bit_length() + ways_bits // 2, (take + 1) // 2
        each = 1200 + product_cost(bits, ways_bits // 2) + kept * shift // 12
        if factor != 1:
            grown = kept * factor.bit_length()
            each += product_cost(bits, grown) + product_cost(grown // 2, grown // 2)
        self.budget.spend(1500 + moves * each)

    def _any_faces(self, code: int) -> int:
        """The weight with which a bag's dice show any of the faces not yet visited."""
        ways = 1
        for weight in self.in_hand:
            if not code:
                break
            code, number = divmod(code, self.bags.radix)
            if number:
                ways *= weight**number
        return ways

    def _finish(self, code: int, total: int, value: int, shift: int = 0) -> None:
        if code:
            ways = self._any_faces(code)
            self.budget.spend(200 * len(self.in_hand) + product_cost(value.bit_length(), ways.bit_length()))
            value *= ways
        if value:
            self.finished[total] = self.finished.get(total, 0) + (value << shift)
