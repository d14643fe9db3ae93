"""Keeping the highest of many like dice, by two methods that are much faster than `general_keep`."""

from itertools import accumulate
from math import comb

from wildtable.dice.odds import polynomials
from wildtable.dice.odds.budget import Budget, product_cost
from wildtable.dice.odds.counts import Counts, from_dense


def keep_highest(die: Counts, dice: int, keep: int, budget: Budget) -> Counts | None:
    """Return the sum of the `keep` highest of `dice` dice, or None where neither method suits."""
    if die.width > 2 * len(die.totals):
        return None
    budget.check_size(keep * (die.width - 1) + 1, dice * (die.bits - 1))
    budget.spend(200 * die.width)
    faces, drop = die.dense(), dice - keep
    runs = len(faces) - polynomials.steps(faces).count(0)
    if keep > (60 if runs <= 6 else 6) * drop:
        return from_dense(keep * die.low, _by_highest_dropped(faces, dice, drop, budget))
    if runs <= 6:
        return from_dense(keep * die.low, _by_lowest_kept(faces, dice, keep, budget))
    return None


def _by_lowest_kept(faces: list[int], dice: int, keep: int, budget: Budget) -> list[int]:
    """Sum, over the face of the lowest die kept and the number j of dice above it, ways * (the faces above)^j.

    Where the n faces above are equally likely, their j-th power is (x - x^(n+1))^j over (1 - x)^j. The numerators of
    all such faces are gathered by j, and share the divisions by 1 - x, which are running sums.
    """
    size, bits = keep * (len(faces) - 1) + 1, dice * sum(faces).bit_length()
    budget.spend(len(faces) * keep * (700 + 2 * product_cost(bits, bits // 2)))
    budget.spend(len(faces) * keep * keep // 2 * (110 + product_cost(bits, keep)) + keep * size * (40 + bits // 20))
    even_from = len(faces) - 1
    while even_from and faces[even_from - 1] == faces[-1]:
        even_from -= 1
    weights = [0] * size
    even: list[tuple[int, int, list[int]]] = []
    below = 0
    for face, weight in enumerate(faces):
        if weight:
            ways = _ways(dice, keep, weight, below)
            if face + 1 >= even_from:
                even.append((face * keep, len(faces) - 1 - face, ways))
            else:
                polynomials.add_into(weights, face * keep, _horner(ways, faces[face + 1 :], budget))
        below += weight

    gathered = [0] * (size + keep)
    for j in range(keep - 1, -1, -1):
        binomials = [faces[-1] ** j]
        for i in range(j):
            binomials.append(-binomials[-1] * (j - i) // (i + 1))
        for start, above, ways in even:
            if above or not j:
                place, scale = start + j, ways[j]
                for binomial in binomials:
                    gathered[place] += scale * binomial
                    place += above
        if j:
            gathered = list(accumulate(gathered))
    polynomials.add_into(weights, 0, gathered[:size])
    return weights


def _ways(dice: int, keep: int, weight: int, below: int) -> list[int]:
    """Return for each j the ways for j dice to be above a face while the rest show it or (if dropped) less."""
    drop = dice - keep
    rest: int = (below + weight) ** drop
    too_many_below: int = below ** (drop + 1)
    picks = comb(dice, keep)
    ways = [0] * keep
    for j in range(keep - 1, -1, -1):
        rest = rest * (below + weight) - too_many_below
        too_many_below = too_many_below * (weight * (dice - j)) // (keep - j)
        picks = picks * (j + 1) // (dice - j)
        ways[j] = picks * rest
    return ways


def _horner(ways: list[int], above: list[int], budget: Budget) -> list[int]:
    total = [ways[-1]]
    for each in reversed(ways[:-1]):
        total = [each, *polynomials.multiply(total, above, budget)]
    return total


def _by_highest_dropped(faces: list[int], dice: int, drop: int, budget: Budget) -> list[int]:
    """Sum over the face of the highest die dropped, from which the kept dice are measured.

    It shows a face when fewer than `drop` dice are below that face, less the cases with so few at or below it.
    """
    keep = dice - drop
    weights = [0] * (keep * (len(faces) - 1) + 1 + drop * len(faces))
    bits = dice * sum(faces).bit_length()
    higher: list[list[int]] = []  # item i is (the faces above this one)^(dice - i)
    gap = 0  # from this face to the next that can be shown
    for face in range(len(faces) - 1, -1, -1):
        gap += 1
        if not faces[face]:
            continue
        at_least = [polynomials.power(faces[face:], dice - i, budget) for i in range(drop)]
        below = sum(faces[:face])
        for i in range(drop):
            budget.spend(2 * len(at_least[i]) * (130 + product_cost(bits, bits * i // dice)))
            under = comb(dice, i) * below**i
            polynomials.add_into(weights, face * keep, [under * each for each in at_least[i]])
            if higher:
                surplus = comb(dice, i) * (below + faces[face]) ** i
                polynomials.add_into(weights, face * keep + gap * (dice - i), [-surplus * each for each in higher[i]])
        higher, gap = at_least, 0
    return weights
