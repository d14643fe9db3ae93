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
from wildtable.lab.tactics import DEFAULT, Bots, tactic_named


class MiddleDice(Chance):
    """Dice that always give their middle total."""

    def draw(self, sides: int) -> int:
        return sides // 2 + 1


def _copy_with_bots(game: Game, tactic: str, seed: int | None) -> tuple[Game, Bots]:
    """Return a copy of the game that has middling dice, and bots that play all its sides."""
    copy = load_state.load(game.setup, game.dump())
    copy.chance, copy.check, copy.brief_refusals = MiddleDice(), game.check, True
    bots = Bots(copy, dict.fromkeys(copy.sides(), tactic_named(tactic)))
    bots.seed(Random(seed).getrandbits(32))
    return copy, bots


def next_command(game: Game, ids: Collection[int], tactic: str = DEFAULT, seed: int | None = None) -> str | None:
    """Return the next command of one of these creatures, or None if they are all done.

    It is an answer to an offer if there is one to take, or else a deed of the creature's turn.
    """
    copy, bots = _copy_with_bots(game, tactic, seed)
    for offer in sorted(copy.offers, key=lambda offer: not offer.fleeting):
        actor = copy.creature(offer.actor)
        if actor is not None and actor.id in ids and (answer := bots.of(actor).answer(copy, offer, actor)):
            return answer.text()
    waiting = [creature for creature in acting(copy) if creature.id in ids]
    deed = bots.of(waiting[0]).choose(copy, waiting) if waiting else None
    return deed.text() if deed else None


def suggest_turn(game: Game, ids: Collection[int], tactic: str = DEFAULT, seed: int | None = None) -> list[str]:
    """Return the commands for the rest of these creatures' turn, without `end`.

    They assume middling dice and no reactions.
    """
    copy, bots = _copy_with_bots(game, tactic, seed)
    waiting = [creature for creature in acting(copy) if creature.id in ids]
    commands: list[str] = []
    for _ in range(MOST_DEEDS_PER_TURN * len(waiting)):
        deed = bots.of(waiting[0]).choose(copy, waiting) if waiting else None
        if deed is None:
            break
        commands.append(deed.text())
        perform(copy, deed)
    return commands
