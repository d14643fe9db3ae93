"""The pool of prowess dice: spending them, and getting them back (P6)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.creature import Creature
from wildtable.core.log import BOON, NOTE, SHEET, Secret
from wildtable.dice import parse
from wildtable.games.prowess.sheet import character

if TYPE_CHECKING:
    from wildtable.core.game import Game

SPENT: Final = "spent_dice"  # a creature's mark

_D6: Final = parse("1d6")


def unspent(creature: Creature) -> int:
    return max(0, character(creature).prowess - creature.count(SPENT))


def leave(creature: Creature, dice: int) -> None:
    """It has this many unspent."""
    creature.mark(SPENT, max(0, character(creature).prowess - dice))


def in_words(dice: int) -> str:
    return f"{dice} prowess {'die' if dice == 1 else 'dice'}"


def too_few(creature: Creature, dice: int) -> str:
    return f"{creature.name} has {in_words(unspent(creature))} unspent." if dice > unspent(creature) else ""


def recover(game: Game, creature: Creature) -> None:
    """Each spent die is rolled and returns on its Recovery or more. The Prowess Bonus brings back more."""
    sheet, had = character(creature), unspent(creature)
    if had == sheet.prowess:
        return
    faces = [game.chance.ask(creature.id, "recovery roll", _D6, (sheet.recovery,)) for _ in range(sheet.prowess - had)]
    leave(creature, had + sum(face >= sheet.recovery for face in faces) + sheet.prowess_bonus)
    if game.logging:
        regained = unspent(creature) - had
        rolled = ", ".join([str(face) for face in faces])
        how = f": {rolled} against {sheet.recovery}, and regains {regained}"
        game.say(
            BOON if regained else NOTE, "{} rolls to recover prowess dice{}", creature, Secret(creature, SHEET, how)
        )
