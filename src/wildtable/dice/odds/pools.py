"""The exact odds of a pool and its modifiers."""

from wildtable.dice.die import Die
from wildtable.dice.limits import MAX_EXTRA
from wildtable.dice.modifiers import Clamp, Count, Explode, FaceModifier, Keep, PoolModifier, Reroll, kept_slice
from wildtable.dice.odds.bags import Bags, bag_of_one
from wildtable.dice.odds.budget import Budget, product_cost
from wildtable.dice.odds.counts import (
    Counts,
    certain,
    highest,
    mapped,
    mixture,
    plus,
    sum_of_copies,
    sum_of_rolled_number,
)
from wildtable.dice.odds.general_keep import keep_any
from wildtable.dice.odds.keep import keep_highest


def sum_of_kept(bags: Bags, keeps: list[Keep], budget: Budget) -> Counts:
    """Return the sum of the dice that the keeps leave."""
    if len(bags.kinds) == len(keeps) == 1 and 1 < len(bags.codes.totals) <= 12:
        each = [sum_of_kept(Bags(bags.kinds, certain(code), bags.radix), keeps, budget) for code in bags.codes.totals]
        return mixture(list(zip(each, bags.codes.weights, strict=True)), budget)
    if bags.codes.width == 1:
        dice = [(kind, number) for kind, number in zip(bags.kinds, bags.numbers(bags.codes.low), strict=True) if number]
        size = sum([number for _, number in dice])
        start, stop = kept_slice(keeps, size)
        if start == stop:
            return certain(0)
        if stop - start == size:
            return _sum_of(dice, budget)
        if start == 0 or stop == size:
            # The lowest are the highest of the negated dice.
            dice = dice if start else [(kind.negated(), number) for kind, number in dice]
            total: Counts | None = None
            if stop - start == 1:
                total = highest(dice, budget)
            elif len(dice) == 1:
                total = keep_highest(dice[0][0], size, stop - start, budget)
            if total is not None:
                return total if start else total.negated()
    return keep_any(bags, keeps, {face: certain(face) for face in bags.faces(budget)}, budget)


def _sum_of(dice: list[tuple[Counts, int]], budget: Budget) -> Counts:
    total = certain(0)
    for kind, number in dice:
        total = plus(total, sum_of_copies(kind, number, budget), budget)
    return total


class PoolOdds:
    """Works out the odds of pools of one size of die."""

    def __init__(self, die: Die, budget: Budget) -> None:
        budget.check_size(die.sides, 0)
        budget.spend(3000 + 50 * die.sides)
        self.fair_die = Counts(list(range(die.low, die.high + 1)), [1] * die.sides, die.sides)
        self.budget = budget

    def total(self, number: Counts, modifiers: list[PoolModifier]) -> Counts:
        """Return the total of `number` dice after the modifiers.

        Without a keep the dice are independent, so one is worked out and repeated. With one, they are tracked as bags.
        """
        budget = self.budget
        keep_indexes = [index for index, modifier in enumerate(modifiers) if isinstance(modifier, Keep)]
        if not keep_indexes:
            return sum_of_rolled_number(self.one_die_after(self.fair_die, modifiers), number, budget)
        bags = Bags([self.fair_die], number, number.high + 2)
        keeps: list[Keep] = []
        for modifier in modifiers[: keep_indexes[-1] + 1]:
            if isinstance(modifier, Keep):
                keeps.append(modifier)
                continue
            if keeps and not isinstance(modifier, Clamp):  # clamping leaves the ranks alone, so a keep can wait for it
                bags, keeps = self._listed_by_face(bags, keeps), []
            if isinstance(modifier, Explode) and not modifier.compound:
                bags = self._exploded(bags, modifier)
            else:
                bags = Bags([self.one_die_after(kind, [modifier]) for kind in bags.kinds], bags.codes, bags.radix)

        after = modifiers[keep_indexes[-1] + 1 :]
        while after and isinstance(after[0], Clamp):
            bags = Bags([self.one_die_after(kind, after[:1]) for kind in bags.kinds], bags.codes, bags.radix)
            after = after[1:]
        if not after:
            return sum_of_kept(bags, keeps, budget)
        start, stop = kept_slice(keeps, sum(bags.numbers(bags.codes.low)))
        if bags.codes.width == 1 and stop - start == 1:
            return self.one_die_after(sum_of_kept(bags, keeps, budget), after)
        return keep_any(
            bags, keeps, {face: self.one_die_after(certain(face), after) for face in bags.faces(budget)}, budget
        )

    def one_die_after(self, die: Counts, modifiers: list[PoolModifier]) -> Counts:
        """Return the total of one die and its extra dice, after modifiers that treat each die by itself."""
        for index, modifier in enumerate(modifiers):
            self.budget.spend(12_000 + len(die.totals) * (900 + die.bits // 4))
            if isinstance(modifier, Clamp):
                die = mapped(die, [modifier.clamped(total) for total in die.totals])
            elif isinstance(modifier, Count):
                die = mapped(die, [modifier.worth(total) for total in die.totals])
            elif isinstance(modifier, Reroll):
                die = self._rerolled(die, modifier)
            elif isinstance(modifier, Explode):
                if not modifier.compound:
                    return self._explosion_chain(die, modifier, modifiers[index + 1 :], None).reduced()
                die = self._explosion_chain(die, modifier, [], None)
            self.budget.spend(product_cost(die.bits, die.bits) * 4)
            die = die.reduced()
        return die

    def _rerolled(self, die: Counts, reroll: Reroll) -> Counts:
        choices = []
        for met, part in _split_by_faces(die, reroll):
            if met:
                self.budget.spend(600 * len(self.fair_die.totals))
                again = self.fair_die if reroll.once else _split_by_faces(self.fair_die, reroll)[-1][1]
            choices.append((again if met else part, part.denominator))
        return mixture(choices, self.budget)

    def _explosion_chain(self, die: Counts, explode: Explode, after: list[PoolModifier], bags: Bags | None) -> Counts:
        """Return one die with the extra dice that it sets off: as a total `after` more modifiers, or else as a bag."""
        budget = self.budget

        def links(thrown: Counts) -> list[tuple[bool, Counts, int]]:
            budget.spend(600 * len(thrown.totals))
            if bags is None:
                return [
                    (met, self.one_die_after(part, after), part.denominator)
                    for met, part in _split_by_faces(thrown, explode)
                ]
            parts = _split_by_faces(thrown, explode)
            return [(met, certain(bag_of_one(part, bags.kinds, bags.radix)), part.denominator) for met, part in parts]

        def joined(head: list[tuple[bool, Counts, int]], tail: Counts) -> Counts:
            return mixture([(plus(own, tail, budget) if met else own, share) for met, own, share in head], budget)

        rest = certain(0)
        if any(explode.meets(total) for total in die.totals):
            extra = links(self.fair_die)
            for _ in range(MAX_EXTRA):
                rest = joined(extra, rest)
        return joined(links(die), rest)

    def _exploded(self, bags: Bags, explode: Explode) -> Bags:
        """Split each kind into the dice that explode and those that don't, and bring in the extra dice."""
        budget = self.budget
        grown = Bags([], certain(0), (bags.radix - 2) * (MAX_EXTRA + 1) + 2)
        bag_of_one(
            _split_by_faces(self.fair_die, explode)[0][1], grown.kinds, grown.radix
        )  # the most numerous kind comes first
        chains = [self._explosion_chain(kind, explode, [], grown) for kind in bags.kinds]
        choices = []
        for code, weight in zip(bags.codes.totals, bags.codes.weights, strict=True):
            budget.spend(3000 * len(chains))
            choices.append((_sum_of(list(zip(chains, bags.numbers(code), strict=True)), budget), weight))
        return Bags(grown.kinds, mixture(choices, budget), grown.radix)

    def _listed_by_face(self, bags: Bags, keeps: list[Keep]) -> Bags:
        """Return every set of faces that the keeps could leave, for a pool that is kept, changed and kept again."""
        faces = bags.faces(self.budget)
        self.budget.spend(len(faces) * len(faces) * 200)
        worth = {face: certain(bags.radix**index) for index, face in enumerate(faces)}
        return Bags([certain(face) for face in faces], keep_any(bags, keeps, worth, self.budget), bags.radix)


def _split_by_faces(die: Counts, modifier: FaceModifier) -> list[tuple[bool, Counts]]:
    """Return the totals that meet the modifier's conditions, then those that don't, leaving out an empty side."""
    meets = [modifier.meets(total) for total in die.totals]
    sides = []
    for met in (True, False):
        if met in meets:
            picked = [index for index, own in enumerate(meets) if own == met]
            sides.append((met, Counts([die.totals[i] for i in picked], [die.weights[i] for i in picked])))
    return sides
