"""What a tactic would do in a live game. Nothing here changes the game or sees the table's dice."""

from __future__ import annotations

from collections.abc import Collection
from random import Random

from wildtable.core import load_state
from wildtable.core.chance import Chance
from wildtable.core.game import Game
from wildtable.core.play import perform
from wildtable.core.turns import acting
from wildtable.lab.fight_runner import MOST_DEEDS_PER_TURN
from wildtable.lab.tactics import DEFAULT, Bots, named


class Likely(Chance):
    """Dice that always give their middle total."""

    def draw(self, sides: int) -> int:
        return sides // 2 + 1


def _rehearsal(game: Game, tactic: str, seed: int | None) -> tuple[Game, Bots]:
    twin = load_state.load(game.setup, game.dump())
    twin.chance, twin.check, twin.brief_refusals = Likely(), game.check, True
    bots = Bots(twin, dict.fromkeys(twin.sides(), named(tactic)))
    bots.seed(Random(seed).getrandbits(32))
    return twin, bots


def next_command(game: Game, ids: Collection[int], tactic: str = DEFAULT, seed: int | None = None) -> str | None:
    """What one of these creatures does now: an answer to an offer, or else a deed of its turn. None if all are done."""
    twin, bots = _rehearsal(game, tactic, seed)
    for offer in sorted(twin.offers, key=lambda offer: not offer.fleeting):
        actor = twin.creature(offer.actor)
        if actor is not None and actor.id in ids and (answer := bots.of(actor).answer(twin, offer, actor)):
            return answer.text()
    waiting = [creature for creature in acting(twin) if creature.id in ids]
    deed = bots.of(waiting[0]).choose(twin, waiting) if waiting else None
    return deed.text() if deed else None


def suggest_turn(game: Game, ids: Collection[int], tactic: str = DEFAULT, seed: int | None = None) -> list[str]:
    """The rest of these creatures' turn, supposing middling dice and no reactions. It doesn't include `end`."""
    twin, bots = _rehearsal(game, tactic, seed)
    waiting = [creature for creature in acting(twin) if creature.id in ids]
    commands: list[str] = []
    for _ in range(MOST_DEEDS_PER_TURN * len(waiting)):
        deed = bots.of(waiting[0]).choose(twin, waiting) if waiting else None
        if deed is None:
            break
        commands.append(deed.text())
        perform(twin, deed)
    return commands
