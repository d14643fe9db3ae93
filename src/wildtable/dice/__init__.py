"""Dice notation, rolls and exact odds.

>>> roll("4d6kh3+2", seed=1).shown
'4d6kh3 (~1~, 6, 5, 2) + 2'
>>> distribution("2d6")[7]
Fraction(1, 6)

`wildtable.dice.summary` turns odds into the figures and bars of a chart.
"""

from wildtable.dice.errors import DiceError
from wildtable.dice.expression import Expression, Roll, clear_caches, distribution, parse, roll, rolls
from wildtable.dice.record import Part
from wildtable.dice.source import Source

__all__ = [
    "DiceError",
    "Expression",
    "Part",
    "Roll",
    "Source",
    "clear_caches",
    "distribution",
    "parse",
    "roll",
    "rolls",
]
