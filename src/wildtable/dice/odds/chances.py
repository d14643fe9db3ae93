"""Turning weights into reduced fractions. On big pools, that costs more than working out the weights did."""

from fractions import Fraction
from math import gcd
from typing import Any, Final

# High powers of the primes that divide the sizes of everyday dice.
_SMALL_FACTORS: Final = 2**24 * 3**12 * 5**8 * (7 * 11 * 13) ** 4
_new: Final[Any] = object.__new__


def chances(counts: list[tuple[int, int]]) -> dict[int, Fraction]:
    """Return the chance of each total, given each total and its weight."""
    denominator = sum([weight for _, weight in counts])
    divisor = _small_divisor(denominator)
    known: dict[int, Fraction] = {}  # weights repeat: most distributions are their own mirror image
    denominators = {1: denominator}
    result = {}
    for total, weight in counts:
        chance = known.get(weight)
        if chance is None:
            common = gcd(weight, divisor)
            numerator = weight // common if common > 1 else weight
            if common > 1 and divisor != denominator and gcd(numerator, common) > 1:
                common = gcd(weight, denominator)
                numerator = weight // common
            if common not in denominators:
                denominators[common] = denominator // common
            # Fraction has no public way to skip a second gcd, so its two slots are filled directly.
            fraction = _new(Fraction)
            fraction._numerator = numerator
            fraction._denominator = denominators[common]
            known[weight] = chance = fraction
        result[total] = chance
    return result


def _small_divisor(denominator: int) -> int:
    """Return a small divisor of `denominator` that has all its primes. A gcd with it reduces most weights."""
    if denominator.bit_length() < 120:
        return denominator
    divisor = gcd(denominator, _SMALL_FACTORS)
    return divisor if pow(divisor, denominator.bit_length(), denominator) == 0 else denominator
