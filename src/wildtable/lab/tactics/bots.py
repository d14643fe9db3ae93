"""The tactics by name, and one for each side of a scene."""

from __future__ import annotations

from typing import Final

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.grammar import choose
from wildtable.core.hints import Hints
from wildtable.core.mypyc_subclasses import adapt_subclasses
from wildtable.lab.tactics.aimless import Aimless
from wildtable.lab.tactics.expert import Expert
from wildtable.lab.tactics.greedy import Greedy
from wildtable.lab.tactics.scout import Scout
from wildtable.lab.tactics.tactic import Tactic

_TACTICS: Final[dict[str, type[Tactic]]] = {"random": Aimless, "greedy": Greedy, "expert": Expert}
NAMES: Final = list(_TACTICS)
DEFAULT: Final = "greedy"


def named(word: str) -> str:
    """The tactic that a typed word means."""
    return choose(word, NAMES, "a tactic")


class Bots:
    def __init__(self, game: Game, tactics: dict[str, str]) -> None:
        part = game.setup.book.part("tactics")
        adapt_subclasses(Hints)  # only now is another package's subclass defined
        self.hints: Hints = part.HINTS() if part else Hints()
        self.scout = Scout(game.setup)
        self.kinds = {name: _TACTICS[name](game, self.hints, self.scout) for name in set(tactics.values())}
        self.by_side = {side: self.kinds[name] for side, name in tactics.items()}

    def of(self, creature: Creature) -> Tactic:
        return self.by_side[creature.side]

    def seed(self, seed: int) -> None:
        self.scout.seed(seed)
        for tactic in self.kinds.values():
            tactic.seed(seed)
