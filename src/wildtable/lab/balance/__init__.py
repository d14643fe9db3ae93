"""Finding the number and strength of foes that make a fight as hard as the Designer wants."""

from wildtable.lab.balance.foes import FoeAdjustment
from wildtable.lab.balance.search import WAYS_TO_VARY, Answer, Progress, Search, Trial
from wildtable.lab.balance.target import Target

__all__ = ["WAYS_TO_VARY", "Answer", "FoeAdjustment", "Progress", "Search", "Target", "Trial"]
