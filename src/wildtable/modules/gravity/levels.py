"""High, normal and low gravity, and what each does to moves, jumps and momentum damage (G3, G4)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Action, Verb
from wildtable.core.damage import halve
from wildtable.core.designer_commands import Damage
from wildtable.core.log import NOTE
from wildtable.core.marks import SceneMark, all_of_it
from wildtable.core.rules import JUMP, MOVE_COST, MOVE_RANGE
from wildtable.modules.gravity.schema import HouseRules

if TYPE_CHECKING:
    from wildtable.core.game import Game

HIGH: Final = "high"
NORMAL: Final = "normal"
LOW: Final = "low"

GRAVITY: Final = SceneMark("gravity", str, NORMAL, players_see=all_of_it)  # It is not set in normal gravity.


def gravity_level(game: Game) -> str:
    return GRAVITY.get(game)


def adjust(game: Game, stage: str, value: float) -> float:
    """Return a jump, or a move's cost or range, as the scene's gravity changes it."""
    level = gravity_level(game)
    if level == NORMAL:
        return value
    if stage == JUMP:
        return value / 2 if level == HIGH else value * 2
    slow = (level == HIGH) == game.setup.house_rules(HouseRules).heavy_is_slow
    return value * 2 if stage == (MOVE_COST if slow else MOVE_RANGE) else value


def momentum_damage(game: Game, damage: int) -> int:
    """Return the damage doubled in high gravity, and halved in low."""
    level = gravity_level(game)
    if level == HIGH:
        return damage * 2
    return halve(damage) if level == LOW else damage


class SetGravity(Action):
    verb = "gravity"

    def __init__(self, level: str) -> None:
        self.level = level

    def apply(self, game: Game) -> None:
        GRAVITY.set(game, "" if self.level == NORMAL else self.level)
        game.say(NOTE, "Gravity is {}", self.level)


VERBS: Final[list[Verb]] = [
    Verb(
        "gravity high|normal|low",
        "Change the gravity, which changes falls, jumps, moves and momentum damage.",
        lambda args: SetGravity(args.word("high|normal|low")),
        labels={"high|normal|low": "Gravity"},
    ),
    Verb("damage NAME AMOUNT [TYPE] [momentum]", "With momentum, high gravity doubles it and low halves it.", Damage),
]
