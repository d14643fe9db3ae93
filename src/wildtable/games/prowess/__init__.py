"""Prowess: one move and one attack a turn, and a pool of dice to attack and parry with. Its rules are P1 to P8."""

from wildtable.core.catalog import Book
from wildtable.core.conditions import PRONE
from wildtable.core.experience import AWARD
from wildtable.games.prowess import attacks, dying, resistances, schema
from wildtable.games.prowess.rules import Prowess

BOOK = Book(
    "prowess",
    "Duels of attack against Evasion, with a pool of prowess dice to spend on striking harder or on parrying.",
    __name__,
    Prowess,
    verbs=[*attacks.VERBS, *resistances.VERBS, AWARD],
    conditions=[PRONE, dying.DYING],
    creature=schema.Creature,
    house_rules=schema.HouseRules,
    content={"weapon": schema.Weapon},
    words=["prowess_dice"],
)
