"""Players that need no person. They choose among the rules' own legal actions, and know no outcome in advance."""

from wildtable.lab.tactics.bots import DEFAULT, NAMES, Bots, named

__all__ = ["DEFAULT", "NAMES", "Bots", "named"]
