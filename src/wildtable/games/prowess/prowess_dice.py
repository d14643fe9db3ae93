"""The pool of prowess dice: spending them, and getting them back (P6)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.creature import Creature
from wildtable.core.log import BOON, NOTE, SHEET, Secret
from wildtable.dice import parse
from wildtable.games.prowess.sheet import sheet_of

if TYPE_CHECKING:
    from wildtable.core.game import Game

SPENT: Final = "spent_dice"  # The creature mark that counts them.

_D6: Final = parse("1d6")


def unspent(creature: Creature) -> int:
    pool = sheet_of(creature).prowess
    return max(0, pool - creature.count(SPENT)) if SPENT in creature.marks else pool


def set_unspent(creature: Creature, dice: int) -> None:
    creature.mark(SPENT, max(0, sheet_of(creature).prowess - dice))


def spend(creature: Creature, dice: int) -> None:
    set_unspent(creature, unspent(creature) - dice)


def restore_all(creature: Creature) -> None:
    creature.mark(SPENT, 0)


def in_words(dice: int) -> str:
    return f"{dice} prowess {'die' if dice == 1 else 'dice'}"


def too_few(creature: Creature, dice: int) -> str:
    """Return the sentence that refuses to spend that many dice, or "" if the creature has them."""
    return f"{creature.name} has {in_words(unspent(creature))} unspent." if dice > unspent(creature) else ""


def recover(game: Game, creature: Creature) -> None:
    """Roll each spent die, and return it to the pool on the creature's Recovery or more.

    The creature's Prowess Bonus returns that many more without a roll.
    """
    sheet, before = sheet_of(creature), unspent(creature)
    if before == sheet.prowess:
        return
    faces = [
        game.chance.ask(creature.id, "recovery roll", _D6, (sheet.recovery,)) for _ in range(sheet.prowess - before)
    ]
    set_unspent(creature, before + sum(face >= sheet.recovery for face in faces) + sheet.prowess_bonus)
    if game.logging:
        regained = unspent(creature) - before
        rolled = ", ".join([str(face) for face in faces])
        details = f": {rolled} against {sheet.recovery}, and regains {regained}"
        game.say(
            BOON if regained else NOTE, "{} rolls to recover prowess dice{}", creature, Secret(creature, SHEET, details)
        )
