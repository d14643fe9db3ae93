"""Bots, and the tactics that they play by. They choose among legal actions, and know no roll in advance."""

from wildtable.lab.tactics.bots import DEFAULT, NAMES, Bots, tactic_named

__all__ = ["DEFAULT", "NAMES", "Bots", "tactic_named"]
