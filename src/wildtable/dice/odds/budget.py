"""Keeps exact odds within their limits.

Every method says what it is about to cost before it runs, in steps of under a nanosecond. The figures are estimates
and no clock is read, so an expression is admitted or refused alike on every machine.
"""

from typing import Final

from wildtable.dice.errors import DiceError
from wildtable.dice.limits import MAX_ALL_DIGITS, MAX_DIGITS, MAX_MEGABYTES, MAX_TOTALS, MAX_WORK

_LIMB: Final = 30  # bits in one digit of a Python integer
_KARATSUBA: Final = 70  # the limbs from which Python multiplies by halves


class Budget:
    """The work that one calculation may still do. With a `share` of 4, it gets a quarter of the usual limit."""

    def __init__(self, share: int = 1) -> None:
        self.limit = MAX_WORK // share
        self.spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.limit:
            raise _refusal(f"take too much work; the limit is {self.limit:,} steps")

    def check_memory(self, bits: int) -> None:
        """Refuse to keep more than a safe amount of half-finished work."""
        if bits > 8_000_000 * MAX_MEGABYTES:
            raise _refusal(f"need too much working memory; the limit is {MAX_MEGABYTES} MB")

    def check_size(self, totals: int, bits: int) -> None:
        """Refuse a distribution of this many totals, over a denominator of this many bits, if it is too big."""
        digits = digits_of(bits)
        if totals > MAX_TOTALS:
            raise _refusal(f"have too many totals; the limit is {MAX_TOTALS:,}")
        if digits > MAX_DIGITS:
            raise _refusal(f"need fractions with too many digits; the limit is {MAX_DIGITS:,}")
        if totals * digits > MAX_ALL_DIGITS:
            raise _refusal(f"run to too many digits in all; the limit is {MAX_ALL_DIGITS:,}")


def digits_of(bits: int) -> int:
    """Return the most decimal digits that a number of so many bits can have."""
    return bits * 30103 // 100000 + 1


def product_cost(bits: int, other_bits: int) -> int:
    """Return the steps to multiply two integers and add the product to a third."""
    short, long = min(bits, other_bits) // _LIMB + 1, max(bits, other_bits) // _LIMB + 1
    if short > _KARATSUBA:
        return int(2.0 * long * _KARATSUBA * (short / _KARATSUBA) ** 0.585)
    return long * (3 * short + 8) // 2


def _refusal(reason: str) -> DiceError:
    return DiceError(f"The exact odds of these dice {reason}.")
