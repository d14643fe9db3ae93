"""A sensible player, who closes in, attacks the nearest foe, reacts and helps the fallen, and never looks ahead."""

from __future__ import annotations

from wildtable.core.actions import Deed
from wildtable.core.creature import DEAD, DOWN, HELPLESS, Attack, Creature
from wildtable.core.game import Game
from wildtable.core.hints import Hints, legal
from wildtable.core.moving import Move
from wildtable.core.state import Offer
from wildtable.grid.board import DANGEROUS
from wildtable.grid.squares import FEET, NOWHERE
from wildtable.lab.tactics.aiming import best_centre, easiest, in_sight, span
from wildtable.lab.tactics.fighter import Fighter
from wildtable.lab.tactics.scout import Scout, Way
from wildtable.lab.tactics.sketch import most_harmful
from wildtable.lab.tactics.tactic import Tactic


def _fallen(creature: Creature) -> bool:
    return creature.flags & (DOWN | DEAD) == DOWN


class Greedy(Tactic):
    """It serves one game, whose creatures neither come, go nor change sides meanwhile."""

    def __init__(self, game: Game, hints: Hints, scout: Scout) -> None:
        super().__init__(game, hints, scout)
        self.fighters = {creature.id: Fighter(game, creature, hints) for creature in game.creatures}
        self.unhinted = type(hints) is Hints  # then any verb might be the game's way of hurting

    def answer(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        return self.hints.react(game, offer, actor)

    def act(self, game: Game, actor: Creature) -> Deed | None:
        if not actor.ap or actor.is_(HELPLESS):
            return None
        if deed := self.hints.chore(game, actor):
            return deed
        fighter = self.fighters[actor.id]
        foe = fighter.nearest_foe() if actor.up or any(friend.up for friend in fighter.friends) else None
        if foe is None:
            return self.tend(game, fighter, False) or (self._go_to_the_fallen(game, fighter) if actor.up else None)
        if not actor.up:
            return self.tend(game, fighter, True) or (self.fight(game, fighter, foe) if self.hints.last_stand else None)
        if actor.times("attack"):
            return self.tend(game, fighter, True) or self.fight(game, fighter, foe) or self.hints.spare(game, actor)
        return self.fight(game, fighter, foe) or self.tend(game, fighter, True) or self.hints.spare(game, actor)

    def fight(self, game: Game, fighter: Fighter, nearest: Creature) -> Deed | None:
        """Its best attack that gets at a foe. If none does, and none waits only to be paid for, it closes in."""
        actor, hints, arsenal = fighter.creature, self.hints, fighter.arsenal()
        if self.unhinted:
            verbs = [verb for verb in game.setup.creature_verbs if verb != "move"]
            if deed := most_harmful(game, actor, hints.deeds(game, actor, verbs)):
                return deed
        gap, placed = game.board.distance(actor.at, nearest.at), False
        for attack in arsenal.close if gap <= FEET else arsenal.far:
            if gap > span(attack) or hints.spent(actor, attack):
                continue
            if attack.cost > actor.ap:
                placed = True
            elif attack.diameter:
                centre = best_centre(game, fighter, attack, self.scout.bearing)
                if centre != NOWHERE and (deed := legal(game, hints.blast(game, actor, attack, centre))):
                    return deed
            elif target := easiest(game, fighter, attack.reach, nearest):
                if deed := legal(game, hints.strike(game, actor, attack, target)):
                    return deed
                placed = True
        return None if placed or not actor.up else self._close_in(game, fighter)

    def _close_in(self, game: Game, fighter: Fighter) -> Deed | None:
        actor, attack = fighter.creature, fighter.best_attack()
        if attack is None:
            marks = [foe.at for foe in fighter.foes if foe.up] if self.unhinted else self.hints.errands(game, actor)
            return self.hints.rearm(game, actor) or self._go_to(game, actor, marks)
        if not self.hints.may_move(game, actor):
            return None
        way = self.scout.way(game, actor, [foe.at for foe in fighter.foes if foe.up])
        square = self._vantage(game, actor, attack, way) if span(attack) > FEET else NOWHERE
        move = None if square == NOWHERE else legal(game, Move(actor, game.board, [square]))
        return move or self.scout.advance(game, actor, way) or self._clear_the_way(game, actor, attack, way)

    def _vantage(self, game: Game, actor: Creature, attack: Attack, way: Way) -> int:
        """A square, a step aside or else along the way, from which to shoot at the foe that the way leads to."""
        board, foe, reach = game.board, game.occupant(way.mark), span(attack)
        if foe is not None and board.distance(actor.at, foe.at) <= reach + FEET * way.stops:
            aside = self.scout.bearing.ring(actor.at, 0 if attack.diameter else 1)[1:]
            for square in aside + way.squares[: way.stops]:
                handy = FEET < board.distance(square, foe.at) <= reach and board.ground[square] != DANGEROUS
                if handy and in_sight(game, square, foe) and game.occupant(square) is None:
                    return square
        return NOWHERE

    def _clear_the_way(self, game: Game, actor: Creature, attack: Attack, way: Way) -> Deed | None:
        """It strikes a fallen foe only if there is no getting past."""
        body = game.occupant(way.squares[0]) if way.squares else None
        if body is None or body.side == actor.side:
            return None
        return legal(game, self.hints.strike(game, actor, attack, body))

    def tend(self, game: Game, fighter: Fighter, urgent: bool) -> Deed | None:
        """Help a fallen friend who is within reach."""
        actor, hints = fighter.creature, self.hints
        for friend in fighter.friends:
            near = _fallen(friend) and game.board.distance(actor.at, friend.at) <= FEET
            if near and hints.needs_aid(game, friend, actor, urgent) and (deed := hints.aid(game, actor, friend)):
                return deed
        return None

    def _go_to_the_fallen(self, game: Game, fighter: Fighter) -> Deed | None:
        actor, hints = fighter.creature, self.hints
        fallen = [f.at for f in fighter.friends if _fallen(f) and hints.needs_aid(game, f, actor, False)]
        return self._go_to(game, actor, fallen)

    def _go_to(self, game: Game, actor: Creature, marks: list[int]) -> Deed | None:
        if not marks or not self.hints.may_move(game, actor):
            return None
        return self.scout.advance(game, actor, self.scout.way(game, actor, marks))
