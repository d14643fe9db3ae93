"""The one pipeline that all damage goes through, whatever its game and its cause (A19 to A21).

Its stages are, in order:

1. The game picks the dice, since a resistance may change them (`Rules.damage_dice`).
2. The dice are rolled, and the bonuses are added.
3. The total is doubled, if it is to be.
4. Armor is taken off.
5. What is left is halved, once for each reason.
6. The target takes it (`health.hurt`): modules soak some, temporary HP goes first, and it may fall.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import health
from wildtable.core.chance import DESIGNER
from wildtable.core.creature import Creature
from wildtable.core.log import GUARD, NOTE, Phrase, Secret
from wildtable.core.modifiers import Tally
from wildtable.dice import Expression

if TYPE_CHECKING:
    from wildtable.core.game import Game

HALVED: Final[tuple[str, ...]] = ("halved",)  # one halving, with no reason given


def halve(amount: int) -> int:
    """Return half, rounded down."""
    return amount // 2


def deal_damage(
    game: Game,
    target: Creature,
    dice: Expression,
    type: str,
    source: Creature | None = None,
    *,
    bonus: Tally | None = None,
    doubled: bool = False,
    armor: int = 0,
    halvings: tuple[str, ...] = (),
    momentum: bool = False,
) -> int:
    """Roll damage, have the target take it, and return how much got through.

    `source` is the creature that deals it and rolls for it, if any does. Each of `halvings` halves the damage once,
    and is the log's words for that, such as "halved by the check". `momentum` is passed on to the modules.
    """
    dice = game.rules.damage_dice(target, dice, type)
    rolled = health.roll_amount(game, target, dice, "damage", DESIGNER if source is None else source.id)
    amount = rolled if bonus is None else rolled + bonus.sum
    if doubled:
        amount *= 2
    amount -= armor
    for _ in halvings:
        amount = halve(amount)

    working: str | Phrase = ""
    if game.logging:
        changes = ["doubled", *halvings] if doubled else list(halvings)
        if source is not None or changes or not dice.constant:
            working = _working(health.shown(game, dice, rolled), rolled, bonus, changes)
        if armor:
            game.say(NOTE, "{}'s armor takes some of it{}", target, Secret(target, GUARD, f": up to {armor}"))
    return health.hurt(game, target, amount, type, source, working, momentum)


def _working(faces: str, rolled: int, bonus: Tally | None, changes: list[str]) -> Phrase:
    total = faces if bonus is None else bonus.phrase(faces, rolled)
    return Phrase("{}{}", total, "".join([f", {change}" for change in changes]))
