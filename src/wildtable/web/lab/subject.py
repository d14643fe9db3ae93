"""The fight that a scene of the campaign stands for, and a summary of how it goes."""

from random import Random
from typing import Any

from wildtable.core.game import Game
from wildtable.lab.difficulty import WORDS, difficulty
from wildtable.lab.results import Results
from wildtable.table import Table
from wildtable.table.party import travel, travellers


def party_can_come(table: Table, scene: int, game: Game) -> bool:
    return scene != table.scenes.current and bool(travellers(table.game, game))


def staged(table: Table, scene: int, party: bool = True) -> tuple[Game, bool]:
    """A copy of a scene as opening it would leave it, and whether the party came there to stand in for its heroes."""
    game = table.scenes.game(scene)
    if party and party_can_come(table, scene, game):
        return travel(table.scenes.game(table.scenes.current), game, Random(0), stand_ins=True), True
    return game, False


def verdict(results: Results) -> dict[str, Any]:
    """For the party. `grade` goes from 0 for the easiest word to 1 for the hardest."""
    word, party = difficulty(results), results.party
    return {
        "word": word,
        "grade": WORDS.index(word) / (len(WORDS) - 1),
        "party": party,
        "fights": results.fights,
        "wins": results.win(party).report(),
        "any_death": results.any_death(party).report(),
        "rounds": results.length().value,
        "risks": [
            {"name": name, "drops": results.drop(name).report(), "dies": results.death(name).report()}
            for name, fortune in results.creatures.items()
            if fortune.side == party
        ],
    }
