"""Keeping dice, in full generality: any kinds, any ranks, and any worth for the dice that are kept.

The faces are visited from the lowest up, deciding at each how many of the dice still undecided show it. Once the kept
ranks are filled, the other dice only need to be higher, and are counted in one step.
"""

from math import gcd, lcm

from wildtable.dice.modifiers import Keep, kept_slice
from wildtable.dice.odds import polynomials
from wildtable.dice.odds.bags import Bags
from wildtable.dice.odds.budget import Budget, product_cost
from wildtable.dice.odds.counts import Counts, certain, from_dense, from_table

# The bag of dice still undecided, the dice still to pass over, the dice still to keep, and the total so far.
State = tuple[int, int, int, int]


def keep_any(bags: Bags, keeps: list[Keep], worth: dict[int, Counts], budget: Budget) -> Counts:
    """Return the total of the dice that the keeps leave, where a kept die is worth `worth[face]`."""
    budget.spend(len(bags.codes.totals) * (6000 + len(bags.kinds) * (1000 + bags.codes.high.bit_length())))
    sizes = [sum(bags.numbers(code)) for code in bags.codes.totals]
    kept_slices = [kept_slice(keeps, size) for size in sizes]
    if all(start == stop for start, stop in kept_slices):
        return certain(0)
    if len(bags.kinds) > 1 and len(sizes) > 1:
        downwards = bags.kinds[0].low > min(worth)  # meet the exploded dice first: their number varies most
    else:
        downwards = sizes[-1] - kept_slices[-1][0] < kept_slices[-1][1]
    if not downwards:
        return _FaceByFace(bags, kept_slices, worth, budget).run()
    kept_slices = [(size - stop, size - start) for size, (start, stop) in zip(sizes, kept_slices, strict=True)]
    return (
        _FaceByFace(bags.negated(), kept_slices, {-face: each.negated() for face, each in worth.items()}, budget)
        .run()
        .negated()
    )


class _FaceByFace:
    """Each state's value is a packed polynomial in the total so far, unless worths lie too far apart to pack.

    Then the total is part of the state, and the value is a plain weight. Packed values start that way too, and take
    in their total at their first move, when many states merge.
    """

    def __init__(
        self, bags: Bags, kept_slices: list[tuple[int, int]], worth: dict[int, Counts], budget: Budget
    ) -> None:
        self.bags = bags
        self.worth = worth
        self.budget = budget
        self.unvisited = [kind.denominator for kind in bags.kinds]  # the weight of each kind's faces not yet visited
        self.states: dict[State, int] = {}
        self.finished: dict[int, int] = {}

        self.least = min([each.low for each in worth.values()])
        self.spread = lcm(*[each.denominator for each in worth.values()])  # a kept die multiplies the whole by this
        reach = max([each.high for each in worth.values()]) - self.least
        self.packed = self.spread > 1 or reach <= 16 * len(worth)
        takes = [stop - start for start, stop in kept_slices]
        self.low = min([take * self.least for take in takes])

        weights, denominator = self._starting_weights(takes)
        self.width = denominator.bit_length() // 8 + 1
        self.slot = 8 * self.width if self.packed else 0
        size = max([take * (self.least + reach) for take in takes]) - self.low + 1 if self.packed else 1
        budget.check_size(size, denominator.bit_length())
        budget.spend(size * (400 + self.slot))
        for code, (start, stop), weight in zip(bags.codes.totals, kept_slices, weights, strict=True):
            total = (stop - start) * self.least - self.low
            if start == stop:
                self._finish(code, total, weight, 0)
            else:
                self.states[code, start, stop - start, total] = weight

    def _starting_weights(self, takes: list[int]) -> tuple[list[int], int]:
        """Return the bags' weights, scaled so that bags of every size share a denominator, and that denominator."""
        codes, kinds = self.bags.codes, self.bags.kinds
        denominators = []
        for code, take in zip(codes.totals, takes, strict=True):
            pairs = zip(kinds, self.bags.numbers(code), strict=True)
            bits = sum([(kind.bits - 1) * number for kind, number in pairs]) + take * (self.spread.bit_length() - 1)
            self.budget.check_size(1, bits)
            self.budget.spend(500 * len(kinds) + 4 * product_cost(bits + codes.bits, bits + 30))
            denominators.append(self._any_faces(code) * self.spread**take)
        denominator = lcm(*denominators)
        weights = [weight * (denominator // own) for weight, own in zip(codes.weights, denominators, strict=True)]
        common = gcd(*weights)
        return [weight // common for weight in weights], codes.denominator * denominator // common

    def run(self) -> Counts:
        shown: dict[int, list[tuple[int, int]]] = {}
        for index, kind in enumerate(self.bags.kinds):
            for face, weight in zip(kind.totals, kind.weights, strict=True):
                shown.setdefault(face, []).append((index, weight))
        for face in sorted(shown):
            for index, weight in shown[face]:
                self._visit(index, weight, self.worth[face])
        if self.packed:
            return from_dense(self.low, polynomials.unpack(self.finished[0], self.width))
        self.budget.check_size(len(self.finished), 8 * self.width)
        return from_table(self.finished).shifted(self.low)

    def _visit(self, index: int, weight: int, worth: Counts) -> None:
        """Decide how many dice of one kind show one face."""
        self.unvisited[index] -= weight
        higher, radix, slot = self.unvisited[index], self.bags.radix, self.slot
        unit: int = radix**index
        gain = worth.low - self.least
        step, shift = (0, gain * slot) if self.packed else (gain, 0)
        factor = 1
        if self.spread > 1:
            factor = polynomials.pack([each * (self.spread // worth.denominator) for each in worth.dense()], self.width)

        states: dict[State, int] = {}
        budget, held = self.budget, 0
        budget.spend(3000 + len(self.states) * (1000 + radix.bit_length() * len(self.unvisited) // 2))
        for state, value in self.states.items():
            code, skip, take, total = state
            number = code // unit % radix
            if number == 0:
                states[state] = states[state] + value if state in states else value
                continue
            needed = skip + take
            lead, total = (total * slot, 0) if self.packed else (0, total)
            fewest, most = 0 if higher else number, min(number, needed - 1)
            budget.spend(max(most - fewest, 1) * (1000 + code.bit_length() + step.bit_length()))
            ways, unfinished = weight**fewest, 0
            for count in range(fewest, most + 1):
                kept = count - skip if count > skip else 0
                moved = self._scaled(value, ways, factor, kept, lead + kept * shift) << lead + kept * shift
                state = (code - count * unit, skip - count + kept, take - kept, total + kept * step)
                if state in states:
                    states[state] += moved
                else:
                    states[state] = moved
                    held += 2000 + moved.bit_length()
                    budget.check_memory(held)
                if number >= needed:
                    unfinished = unfinished * higher + ways
                ways = ways * weight * (number - count) // (count + 1)
            if number >= needed:
                ways = (weight + higher) ** number - unfinished * higher ** (number - most)
                budget.spend(2 * product_cost(ways.bit_length(), ways.bit_length()))
                moved = self._scaled(value, ways, factor, take, 0)
                self._finish(code - number * unit, total + take * step, moved, lead + take * shift)
        self.states = states

    def _scaled(self, value: int, ways: int, factor: int, kept: int, shift: int) -> int:
        """Return a value times a move's ways and its kept dice's worth. The budget also pays for the coming `shift`."""
        bits, ways_bits = value.bit_length(), ways.bit_length()
        cost = 1500 + product_cost(bits, ways_bits) + shift // 6
        if factor == 1:
            self.budget.spend(cost)
            return value * ways
        grown = kept * factor.bit_length() + ways_bits
        self.budget.spend(cost + product_cost(bits, grown) + product_cost(grown // 2, grown // 2))
        scale: int = ways * factor**kept
        return value * scale

    def _any_faces(self, code: int) -> int:
        """Return the weight with which a bag's dice show any of the faces not yet visited."""
        ways = 1
        for weight in self.unvisited:
            if not code:
                break
            code, number = divmod(code, self.bags.radix)
            if number:
                ways *= weight**number
        return ways

    def _finish(self, code: int, total: int, value: int, shift: int) -> None:
        if self.packed:
            total, shift = 0, shift + total * self.slot
        ways, before = self._any_faces(code), self.finished.get(total, 0)
        cost = product_cost(value.bit_length(), ways.bit_length()) + (shift + before.bit_length()) // 10
        self.budget.spend(1500 + total.bit_length() + (200 + code.bit_length()) * len(self.unvisited) + cost)
        if value and ways:
            self.finished[total] = before + (value * ways << shift)
