"""The tactics by name, and one for each side of a scene."""

from __future__ import annotations

from typing import Final

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.grammar import choose
from wildtable.core.hints import Hints
from wildtable.core.mypyc_subclasses import adapt_subclasses
from wildtable.lab.tactics.expert import Expert
from wildtable.lab.tactics.greedy import Greedy
from wildtable.lab.tactics.pathing import Navigator
from wildtable.lab.tactics.random import RandomTactic
from wildtable.lab.tactics.tactic import Tactic

_TACTICS: Final[dict[str, type[Tactic]]] = {"random": RandomTactic, "greedy": Greedy, "expert": Expert}
NAMES: Final = list(_TACTICS)
DEFAULT: Final = "greedy"


def tactic_named(word: str) -> str:
    """Return the name of the tactic that a typed word means, or refuse the word."""
    return choose(word, NAMES, "a tactic")


class Bots:
    """A tactic for each side of one game."""

    def __init__(self, game: Game, tactics: dict[str, str]) -> None:
        part = game.setup.book.part("tactics")
        adapt_subclasses(Hints)  # only now is another package's subclass defined
        self.hints: Hints = part.HINTS() if part else Hints()
        self.navigator = Navigator(game.setup)
        self.by_name = {name: _TACTICS[name](game, self.hints, self.navigator) for name in set(tactics.values())}
        self.by_side = {side: self.by_name[name] for side, name in tactics.items()}

    def of(self, creature: Creature) -> Tactic:
        """Return the tactic that plays a creature."""
        return self.by_side[creature.side]

    def seed(self, seed: int) -> None:
        """Get ready for a new fight, whose choices will depend on this seed alone."""
        self.navigator.seed(seed)
        for tactic in self.by_name.values():
            tactic.seed(seed)
