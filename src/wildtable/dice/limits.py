"""How big an expression may be. docs/content/limits.md states these for users."""

from typing import Final

# Checked on reading, so they hold for rolls and odds alike.
MAX_LENGTH: Final = 1_000
MAX_NESTING: Final = 30
MAX_DICE: Final = 10_000  # in the whole expression, before any explode
MAX_SIDES: Final = 1_000_000
MAX_MODIFIERS: Final = 10  # on one pool
MAX_NUMBER: Final = 10**15  # written, or reached by multiplying
MAX_REROLLS: Final = 200_000  # that `rr` is expected to need in one roll
MAX_EXTRA: Final = 20  # dice that one exploding die can bring

# For `wildtable roll --times`.
MAX_TIMES: Final = 1_000_000
MAX_DICE_IN_ALL: Final = 20_000_000

# For exact odds only.
MAX_TOTALS: Final = 250_000
MAX_DIGITS: Final = 4_000  # of a denominator; Python prints no integer of over 4,300
MAX_ALL_DIGITS: Final = 30_000_000  # the number of totals times the digits of the denominator
MAX_WORK: Final = 1_500_000_000  # steps, about half a second's worth; see odds/budget.py
MAX_MEGABYTES: Final = 80  # of half-finished work in one stage
