"""Finding the number and strength of foes that make a fight as hard as the Designer wants."""

from wildtable.lab.balance.opposition import Change
from wildtable.lab.balance.search import WAYS, Answer, Progress, Search, Trial
from wildtable.lab.balance.target import Target

__all__ = ["WAYS", "Answer", "Change", "Progress", "Search", "Target", "Trial"]
