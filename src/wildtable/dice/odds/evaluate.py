"""The exact odds of a whole expression. Every die in it is independent, so each node needs only its children's."""

from operator import floordiv, mul

from wildtable.dice.nodes import Compare, Group, Node, Number, Product, Sum, Wrapper
from wildtable.dice.odds.bags import Bags, bag_of_one
from wildtable.dice.odds.budget import Budget
from wildtable.dice.odds.counts import Counts, certain, combined, comparison_weights, fair_sum, from_dense, plus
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
    assert isinstance(node, Group)
    kinds: list[Counts] = []
    radix = len(node.members) + 1
    code = sum([bag_of_one(evaluate(member, budget), kinds, radix) for member in node.members])
    return sum_of_kept(Bags(kinds, certain(code), radix), node.keeps, budget)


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
