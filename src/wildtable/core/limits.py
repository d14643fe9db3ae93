"""The largest inputs that the rules take. Anything past a limit gets a refusal that names it."""

from typing import Final

MAP_SIDE: Final = 200  # squares
WALL_SEGMENTS: Final = 20_000
CREATURES: Final = 500
CONTENT_ENTRIES: Final = 5_000  # of one kind, in one file
LIST_ITEMS: Final = 200  # in one field of an entry
NAME_LENGTH: Final = 60
TEXT_LENGTH: Final = 10_000
COMMAND_LENGTH: Final = 2_000
NUMBER: Final = 1_000_000  # any number in a command or a file
WAIT_YEARS: Final = 10
TIMED_EVENTS: Final = 5_000  # checks and expiries within one wait or rest
DICE_THROWN: Final = 50_000  # in one command
TRIGGER_DEPTH: Final = 16
