"""Products and powers of polynomials, held as lists of coefficients that are never negative.

Adding dice is multiplying their polynomials. No method is best at every size, so each is costed and the cheapest runs.
"""

from itertools import accumulate
from math import gcd
from operator import add, sub
from typing import Final

from wildtable.dice.odds.budget import Budget, digits_of, product_cost

Terms = list[tuple[int, int]]  # a sparse polynomial: (exponent, coefficient), with rising exponents

_ONE_MINUS_X: Final[Terms] = [(0, 1), (1, -1)]


def pack(coefficients: list[int], width: int) -> int:
    """Return one integer with a coefficient in every `width` bytes. Such integers multiply as polynomials do."""
    return int.from_bytes(b"".join([each.to_bytes(width, "little") for each in coefficients]), "little")


def unpack(packed: int, width: int) -> list[int]:
    data = packed.to_bytes((packed.bit_length() + 7) // 8, "little")
    return [int.from_bytes(data[start : start + width], "little") for start in range(0, len(data), width)]


def add_into(target: list[int], start: int, values: list[int]) -> None:
    stop = start + len(values)
    target[start:stop] = map(add, target[start:stop], values)


def steps(coefficients: list[int]) -> list[int]:
    """Return the polynomial times 1 - x, which is sparse for a die whose neighbouring faces are equally likely."""
    return list(map(sub, [*coefficients, 0], [0, *coefficients]))


def multiply(a: list[int], b: list[int], budget: Budget) -> list[int]:
    """Return the product of two polynomials whose last coefficients are not zero."""
    if len(a) < len(b):
        a, b = b, a
    size = len(a) + len(b) - 1
    a_bits, b_bits = max(a).bit_length(), max(b).bit_length()
    each = 80 + product_cost(a_bits, b_bits)
    bits = a_bits + b_bits + len(b).bit_length()
    by_packing = min(_binary_cost(len(a), len(b), bits), _decimal_cost(size, bits))

    # By rows: one pass over a polynomial for each term of the other, or of the other's steps.
    rows, factor, summed = a, b, False
    by_rows = (len(b) - b.count(0)) * (len(a) * each + 900)
    for long, short in [(a, b), (b, a)]:
        if by_rows > 3 * len(long) * each + 100 * len(short):
            stepped = steps(short)
            cost = (len(stepped) - stepped.count(0)) * (len(long) * each + 900) + size * (40 + bits // 30)
            if cost < by_rows:
                rows, factor, summed, by_rows = long, stepped, True, cost
    budget.spend(min(by_rows, by_packing) + 60 * size + 4000)
    if by_rows <= by_packing:
        product = _by_rows(rows, factor)
        return list(accumulate(product[:-1])) if summed else product
    if by_packing == _decimal_cost(size, bits):
        return _by_decimal(a, b, digits_of(bits))
    width = bits // 8 + 1
    return unpack(pack(a, width) * pack(b, width), width)


def _by_rows(rows: list[int], factor: list[int]) -> list[int]:
    product = [0] * (len(rows) + len(factor) - 1)
    for start, scale in enumerate(factor):
        if scale == -1:
            stop = start + len(rows)
            product[start:stop] = map(sub, product[start:stop], rows)
        elif scale:
            row = rows if scale == 1 else [scale * each for each in rows]
            if start:
                add_into(product, start, row)
            else:
                product[: len(row)] = row
    return product


def _binary_cost(a_length: int, b_length: int, bits: int) -> int:
    bits += 8
    return product_cost(a_length * bits, b_length * bits) + (a_length + b_length) * (400 + bits // 2)


def _decimal_cost(size: int, bits: int) -> int:
    digits = digits_of(bits)
    return 100_000 + size * (700 + 50 * digits + digits * digits // 50)


def _by_decimal(a: list[int], b: list[int], width: int) -> list[int]:
    """As with `pack`, but in base ten: `decimal` multiplies huge numbers by a fast transform, which `int` lacks."""
    from decimal import MAX_EMAX, MAX_PREC, Context, Decimal

    left, right = [Decimal("".join([str(each).zfill(width) for each in factor])) for factor in (a, b)]
    length = (len(a) + len(b) - 1) * width
    text = str(Context(prec=MAX_PREC, Emax=MAX_EMAX).multiply(left, right)).zfill(length)
    return [int(text[start : start + width]) for start in range(0, length, width)]


def power(base: list[int], exponent: int, budget: Budget) -> list[int]:
    """Return a polynomial, whose first and last coefficients are not zero, to a power of at least 1."""
    if exponent == 1:
        return base
    size = exponent * (len(base) - 1) + 1
    needed = (size + 1) // 2 if base == base[::-1] else size  # a mirror-image base has mirror-image powers
    bits = exponent * sum(base).bit_length()
    if base.count(1) == len(base):
        budget.spend(needed * (450 + bits // 2))
        start = _fair_power(len(base), exponent, needed)
    else:
        budget.spend(600 * len(base))
        above, below = _as_ratio(base)
        terms = min(len(above) * len(below), len(base) + below[-1][0])
        cost = needed * (terms + 2) * (130 + product_cost(bits, max(base).bit_length() + 30))
        if cost > 1.4 * min(_binary_cost(size // 2, size // 2, bits), _decimal_cost(size, bits)):
            half = power(base, exponent // 2, budget)
            square = multiply(half, half, budget)
            return multiply(square, base, budget) if exponent % 2 else square
        budget.spend(cost)
        start = _ratio_power(above, below, exponent, base[0] ** exponent, needed)
    return start + start[: size - needed][::-1]


def _fair_power(sides: int, dice: int, needed: int) -> list[int]:
    """`_ratio_power` written out for (1 - x^sides) / (1 - x), where it has three terms."""
    counts = [0] * sides + [1]
    up, down, far = dice, 1 - sides - dice * sides, dice * (sides - 1) + sides
    for k in range(needed - 1):
        counts.append(((up + k) * counts[-1] + (down + k) * counts[k + 1] + (far - k) * counts[k]) // (k + 1))
    return counts[sides:]


def fair_product(dice: dict[int, int], size: int, bits: int, budget: Budget) -> list[int]:
    """Return F, the product over each size s of ((1 - x^s) / (1 - x))^n, which has `size` coefficients.

    x F' / F is a sum of terms like x^s / (1 - x^s), so each coefficient follows from a running sum for each size.
    """
    needed = (size + 1) // 2
    budget.spend(3000 + needed * (len(dice) + 2) * (180 + bits // 8))
    number = sum(dice.values())
    strided = [(sides, sides * count, [0] * sides) for sides, count in dice.items() if count]
    counts, last, running = [1], 1, 0
    for k in range(1, needed):
        running += last
        total = number * running
        for sides, scale, sums in strided:
            if k >= sides:
                place = k % sides
                sums[place] = own = sums[place] + counts[k - sides]
                total -= scale * own
        last = total // k
        counts.append(last)
    return counts + counts[: size - needed][::-1]


def _ratio_power(above: Terms, below: Terms, exponent: int, first: int, needed: int) -> list[int]:
    """Return the first coefficients of F = (A / B)^n, each from a few before it, since F' A B = n F (A' B - A B')."""
    fixed: dict[int, int] = {}
    sliding: dict[int, int] = {}
    for i, a in above:
        for j, b in below:
            fixed[i + j] = fixed.get(i + j, 0) + a * b * (exponent * (i - j) + i + j)
            sliding[i + j] = sliding.get(i + j, 0) + a * b
    rule = [(back, fixed[back], sliding[back]) for back in sorted(fixed) if fixed[back] or sliding[back]][1:]
    lead = sliding[0]
    counts = [first]
    for k in range(1, needed):
        total = 0
        for back, constant, slope in rule:
            if back > k:
                break
            total += (constant - k * slope) * counts[k - back]
        counts.append(total // (k * lead))
    return counts


def _as_ratio(base: list[int]) -> tuple[Terms, Terms]:
    """Return the polynomial as a ratio of two with few terms.

    A run of equal coefficients is shortened by the factor 1 - x, and an exploding die by a geometric factor.
    """
    ratios = [(_terms(base), [(0, 1)]), (_terms(steps(base)), _ONE_MINUS_X)]
    for above, below in ratios[:2]:
        if len(above) < 12:
            continue
        middle = len(above) // 2
        for period in (1, 2):
            (i, a), (j, b), (k, c) = [above[middle + turn * period] for turn in range(3)]
            if j - i == k - j and a * c == b * b:
                common = gcd(a, b)
                factor = [(0, a // common), (j - i, -b // common)]
                ratios.append((_sparse_product(above, factor), _sparse_product(below, factor)))
                break
    return min(ratios, key=lambda ratio: len(ratio[0]) * len(ratio[1]))


def _terms(coefficients: list[int]) -> Terms:
    return [(exponent, each) for exponent, each in enumerate(coefficients) if each]


def _sparse_product(left: Terms, right: Terms) -> Terms:
    product: dict[int, int] = {}
    for i, a in left:
        for j, b in right:
            product[i + j] = product.get(i + j, 0) + a * b
    return sorted([term for term in product.items() if term[1]])
