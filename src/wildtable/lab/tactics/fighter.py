"""What a tactic keeps about a creature: its friends, its foes, and its attacks in order of worth."""

from __future__ import annotations

from typing import Final

from wildtable.core.creature import Attack, Creature, Sheet
from wildtable.core.game import Game
from wildtable.core.hints import Hints

_RANGED_WORTH_WHEN_ADJACENT: Final = 0.6  # as a share of its usual worth
_SHEETS_KEPT: Final = 200


class RankedAttacks:
    """The attacks of one sheet, the best first. Ranged attacks rank lower when a foe is adjacent."""

    def __init__(self, game: Game, creature: Creature, hints: Hints) -> None:
        worths = [(hints.worth(creature, attack), attack) for attack in hints.attacks(game, creature)]
        self.sheet = creature.sheet
        self.at_range = _best_first(worths)
        self.when_adjacent = _best_first(
            [(worth * _RANGED_WORTH_WHEN_ADJACENT if attack.ranged else worth, attack) for worth, attack in worths]
        )


def _best_first(worths: list[tuple[float, Attack]]) -> list[Attack]:
    return [attack for _, attack in sorted(worths, key=lambda pair: -pair[0])]


class Fighter:
    def __init__(self, game: Game, creature: Creature, hints: Hints) -> None:
        self.creature = creature
        self.friends = [other for other in game.creatures if other.side == creature.side and other is not creature]
        self.foes = [other for other in game.creatures if other.side != creature.side]
        self._game = game
        self._hints = hints
        self._ranked = RankedAttacks(game, creature, hints)
        self._ranked_by_sheet: dict[Sheet, RankedAttacks] = {creature.sheet: self._ranked}

    def ranked_attacks(self) -> RankedAttacks:
        """Return the attacks of its present sheet, which changes when it takes up another weapon."""
        sheet = self.creature.sheet
        if self._ranked.sheet is not sheet:
            if len(self._ranked_by_sheet) >= _SHEETS_KEPT:
                self._ranked_by_sheet.clear()
            known = self._ranked_by_sheet.get(sheet) or RankedAttacks(self._game, self.creature, self._hints)
            self._ranked = self._ranked_by_sheet[sheet] = known
        return self._ranked

    def best_attack(self) -> Attack | None:
        """Return its best attack that isn't used up."""
        ranked = self._ranked if self._ranked.sheet is self.creature.sheet else self.ranked_attacks()
        for attack in ranked.at_range:
            if not self._hints.spent(self.creature, attack):
                return attack
        return None
