"""A sensible player: it closes in, attacks and reacts."""

from __future__ import annotations

from wildtable.core.actions import Deed
from wildtable.core.attacks import Attacking
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.moving import Footing, Move
from wildtable.core.play import answers, options
from wildtable.core.state import Offer
from wildtable.lab.tactics.tactic import Tactic


class Greedy(Tactic):
    def act(self, game: Game, actor: Creature) -> Deed | None:
        foes = [foe for foe in game.foes(actor) if foe.up]
        if not foes or not actor.up or not actor.ap:
            return None
        for deed in options(game, "stand", actor.id) + options(game, "attack", actor.id):
            if (not isinstance(deed, Attacking) or deed.target in foes) and not deed.refusal(game):
                return deed

        def gap(square: int) -> int:
            return min([game.board.distance(square, foe.at) for foe in foes])

        if gap(actor.at) > 5:
            move = Move(actor, game.board, [min([actor.at, *Footing(game, actor).reach()], key=gap)])
            return None if move.refusal(game) else move
        return None

    def answer(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        deeds = answers(game, offer)
        return deeds[0] if deeds else None
