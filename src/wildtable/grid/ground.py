"""The kinds of ground that a square can be, and the symbols that maps write them with."""

from typing import Final

FLOOR: Final = 0
SOLID: Final = 1
UNEVEN: Final = 2
DANGEROUS: Final = 3
WATER: Final = 4
PARTIAL_COVER: Final = 5
FULL_COVER: Final = 6

# Both are indexed by the kinds above.
SYMBOLS: Final = ".#,^~-="
GROUND_NAMES: Final = ("floor", "a wall", "uneven ground", "dangerous ground", "water", "partial cover", "full cover")
