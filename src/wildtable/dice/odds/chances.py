"""Weights as reduced fractions, which on big pools cost more than working out the weights did."""

from fractions import Fraction
from math import gcd
from typing import Any, Final

# High powers of the primes that divide the sizes of everyday dice.
_SMALL_FACTORS: Final = 2**24 * 3**12 * 5**8 * (7 * 11 * 13) ** 4
_new: Final[Any] = object.__new__


def chances(counts: list[tuple[int, int]]) -> dict[int, Fraction]:
    whole = sum([weight for _, weight in counts])
    probe = _probe(whole)
    known: dict[int, Fraction] = {}  # weights repeat: most distributions are their own mirror image
    denominators = {1: whole}
    result = {}
    for total, weight in counts:
        chance = known.get(weight)
        if chance is None:
            common = gcd(weight, probe)
            numerator = weight // common if common > 1 else weight
            if common > 1 and probe != whole and gcd(numerator, common) > 1:
                common = gcd(weight, whole)
                numerator = weight // common
            if common not in denominators:
                denominators[common] = whole // common
            # Fraction has no public way to skip a second gcd, so its two slots are filled directly.
            fraction = _new(Fraction)
            fraction._numerator = numerator
            fraction._denominator = denominators[common]
            known[weight] = chance = fraction
        result[total] = chance
    return result


def _probe(whole: int) -> int:
    """A small divisor of `whole` with all its primes, so that most weights can be reduced by a gcd with that."""
    if whole.bit_length() < 120:
        return whole
    probe = gcd(whole, _SMALL_FACTORS)
    return probe if pow(probe, whole.bit_length(), whole) == 0 else whole
