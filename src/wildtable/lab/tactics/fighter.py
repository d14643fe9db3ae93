"""What a tactic keeps in mind about a creature: its friends, its foes, and its attacks in order of worth."""

from __future__ import annotations

from typing import Final

from wildtable.core.creature import Attack, Creature, Sheet
from wildtable.core.game import Game
from wildtable.core.hints import Hints

_AWKWARD: Final = 0.6  # a ranged attack's share of its worth, with a foe at arm's length
_SHEETS_KEPT: Final = 200


class Arsenal:
    def __init__(self, game: Game, creature: Creature, hints: Hints) -> None:
        worths = [(hints.worth(creature, attack), attack) for attack in hints.attacks(game, creature)]
        self.sheet = creature.sheet
        self.far = _ranked(worths)
        self.close = _ranked([(worth * _AWKWARD if attack.ranged else worth, attack) for worth, attack in worths])


def _ranked(worths: list[tuple[float, Attack]]) -> list[Attack]:
    return [attack for _, attack in sorted(worths, key=lambda pair: -pair[0])]


class Fighter:
    def __init__(self, game: Game, creature: Creature, hints: Hints) -> None:
        self.creature = creature
        self.friends = [other for other in game.creatures if other.side == creature.side and other is not creature]
        self.foes = [other for other in game.creatures if other.side != creature.side]
        self._game = game
        self._hints = hints
        self._arsenal = Arsenal(game, creature, hints)
        self._arsenals: dict[Sheet, Arsenal] = {creature.sheet: self._arsenal}

    def arsenal(self) -> Arsenal:
        sheet = self.creature.sheet
        if self._arsenal.sheet is not sheet:
            if len(self._arsenals) >= _SHEETS_KEPT:
                self._arsenals.clear()
            known = self._arsenals.get(sheet) or Arsenal(self._game, self.creature, self._hints)
            self._arsenal = self._arsenals[sheet] = known
        return self._arsenal

    def best_attack(self) -> Attack | None:
        for attack in self.arsenal().far:
            if not self._hints.spent(self.creature, attack):
                return attack
        return None

    def nearest_foe(self) -> Creature | None:
        """Of those who are up and, of those equally near, the weakest."""
        board, at = self._game.board, self.creature.at
        nearest: Creature | None = None
        least = 0
        for foe in self.foes:
            if foe.up:
                gap = board.distance(at, foe.at)
                if nearest is None or gap < least or (gap == least and foe.hp < nearest.hp):
                    nearest, least = foe, gap
        return nearest
