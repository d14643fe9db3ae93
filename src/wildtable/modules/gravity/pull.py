"""Metres, the three strengths of gravity, and what each does to moves, jumps and momentum (G1, G3, G4)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Action, Verb
from wildtable.core.designer_commands import Damage
from wildtable.core.log import NOTE
from wildtable.core.rules import JUMP, MOVE_COST, MOVE_RANGE
from wildtable.grid.squares import FEET

if TYPE_CHECKING:
    from wildtable.core.game import Game

GRAVITY: Final = "gravity"  # the scene's mark, unless it is normal
HIGH: Final = "high"
NORMAL: Final = "normal"
LOW: Final = "low"
FEET_IN_A_METRE: Final = 3


def speed(metres: float) -> int:
    return max(FEET, int(metres * FEET_IN_A_METRE) // FEET * FEET)


def gravity(game: Game) -> str:
    strength: str = game.marks.get(GRAVITY, NORMAL)
    return strength


def adjust(game: Game, stage: str, value: float) -> float:
    strength = gravity(game)
    if strength == NORMAL:
        return value
    if stage == JUMP:
        return value / 2 if strength == HIGH else value * 2
    slow = (strength == HIGH) == game.setup.house["heavy_is_slow"]
    return value * 2 if stage == (MOVE_COST if slow else MOVE_RANGE) else value


def with_momentum(game: Game, damage: int) -> int:
    strength = gravity(game)
    return damage * 2 if strength == HIGH else damage // 2 if strength == LOW else damage


class SetGravity(Action):
    verb = "gravity"

    def __init__(self, strength: str) -> None:
        self.strength = strength

    def apply(self, game: Game) -> None:
        game.mark(GRAVITY, "" if self.strength == NORMAL else self.strength)
        game.say(NOTE, "Gravity is {}", self.strength)


VERBS: Final[list[Verb]] = [
    Verb(
        "gravity high|normal|low",
        "Change the gravity, which changes falls, jumps, moves and momentum damage.",
        lambda args: SetGravity(args.word("high|normal|low")),
    ),
    Verb("damage NAME AMOUNT [TYPE] [momentum]", "With momentum, high gravity doubles it and low halves it.", Damage),
]
