"""The exact odds of a whole expression. Every die in it is independent, so each node needs only its children's."""

from fractions import Fraction
from math import lcm
from operator import floordiv, mul

from wildtable.dice.functions import Absolute, Rounded
from wildtable.dice.nodes import Compare, Group, Node, Number, Product, Sum, Wrapper
from wildtable.dice.odds.bags import Bags, bag_of_one
from wildtable.dice.odds.budget import Budget
from wildtable.dice.odds.counts import Counts, certain, combined, comparison_weights, fair_sum, from_dense, mapped, plus
from wildtable.dice.odds.pools import PoolOdds, sum_of_kept
from wildtable.dice.pool import Pool


def exact_counts(node: Node) -> list[tuple[int, int]]:
    """Return each total of an expression with its weight, or raise `DiceError` if that is past a limit."""
    budget = Budget()
    counts = evaluate(node, budget)
    budget.check_size(len(counts.totals), counts.bits)
    return list(zip(counts.totals, counts.weights, strict=True))


def evaluate(node: Node, budget: Budget) -> Counts:
    """Return the distribution of a node's total."""
    if isinstance(node, Number):
        return certain(node.value)
    if isinstance(node, Pool):
        return PoolOdds(node.die, budget).total(evaluate(node.count, budget), node.modifiers)
    if isinstance(node, Wrapper):
        return evaluate(node.inner, budget)
    if isinstance(node, Sum):
        return _sum(node, budget)
    if isinstance(node, Product):
        total = evaluate(node.first, budget)
        for divides, factor in node.rest:
            total = combined(total, evaluate(factor, budget), floordiv if divides else mul, budget)
        return total
    if isinstance(node, Compare):
        less, equal, more = comparison_weights(evaluate(node.left, budget), evaluate(node.right, budget), budget)
        holds = (less if node.if_less else 0) + (equal if node.if_equal else 0) + (more if node.if_more else 0)
        return from_dense(0, [less + equal + more - holds, holds]).reduced()
    if isinstance(node, Absolute):
        counts = evaluate(node.argument, budget)
        return mapped(counts, [abs(total) for total in counts.totals])
    if isinstance(node, Rounded):
        numerators, denominator = _exact(node.argument, budget)
        budget.spend(3000 * len(numerators.totals))
        return mapped(numerators, [node.rounded(Fraction(each, denominator)) for each in numerators.totals])
    assert isinstance(node, Group)
    kinds: list[Counts] = []
    radix = len(node.members) + 1
    code = sum([bag_of_one(evaluate(member, budget), kinds, radix) for member in node.members])
    return sum_of_kept(Bags(kinds, certain(code), radix), node.keeps, budget)


def _exact(node: Node, budget: Budget) -> tuple[Counts, int]:
    """Return the distribution of some arithmetic with exact division, as numerators over one denominator."""
    if isinstance(node, Wrapper):
        return _exact(node.inner, budget)
    if isinstance(node, Sum):
        total, denominator = certain(0), 1
        for sign, term in node.terms:
            counts, own = _exact(term, budget)
            common = lcm(denominator, own)
            total = combined(total, certain(common // denominator), mul, budget)
            total, denominator = (
                plus(total, combined(counts, certain(sign * common // own), mul, budget), budget),
                common,
            )
        return total, denominator
    if not isinstance(node, Product):
        return evaluate(node, budget), 1
    total, denominator = _exact(node.first, budget)
    for divides, factor in node.rest:
        counts, own = _exact(factor, budget)
        if divides:  # a divisor is whole, and dividing by it is multiplying by its share of a common multiple
            budget.spend(50 * len(counts.totals) ** 2)
            own = lcm(*counts.totals)
            counts = mapped(counts, [own // divisor for divisor in counts.totals])
        total, denominator = combined(total, counts, mul, budget), denominator * own
    return total, denominator


def _sum(node: Sum, budget: Budget) -> Counts:
    """Plain dice of every size are gathered and worked out together; the other terms then join, narrowest first."""
    plain: dict[int, int] = {}
    terms: list[Counts] = []
    shift = node.bonus
    for sign, term in node.others:
        while isinstance(term, Wrapper):
            term = term.inner
        if isinstance(term, Pool) and term.fixed_count >= 0 and not term.modifiers:
            # Taking away a fair die is adding one, from a lower start.
            plain[term.die.sides] = plain.get(term.die.sides, 0) + term.fixed_count
            shift += term.fixed_count * (term.die.low if sign > 0 else -term.die.high)
        else:
            counts = evaluate(term, budget)
            terms.append(counts if sign > 0 else counts.negated())
    total = fair_sum(plain, budget).shifted(shift)
    for counts in sorted(terms, key=lambda counts: counts.width):
        total = plus(total, counts, budget)
    return total
