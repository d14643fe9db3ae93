"""The module measures in metres, and the board in feet (G1)."""

from typing import Final

from wildtable.grid.squares import FEET

FEET_IN_A_METRE: Final = 3


def speed_in_feet(metres: float) -> int:
    """Return a movement in metres as a speed in feet, rounded down to whole squares but never below one."""
    return max(FEET, int(metres * FEET_IN_A_METRE) // FEET * FEET)
