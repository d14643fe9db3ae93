"""How well things stand for one creature's side, if that creature were to stop now.

A creature counts for its might times the square root of its HP, so finishing one foe beats wounding two. To that comes
what the foes could do in their next turn and the creature in its own, which is where cover, defense, distance and
next round's costs show.
"""

from __future__ import annotations

from math import sqrt
from typing import Final

from wildtable.core.actions import Deed
from wildtable.core.creature import Attack, Creature
from wildtable.core.game import Game
from wildtable.core.hints import average
from wildtable.core.moving import move_range
from wildtable.grid.squares import FEET
from wildtable.lab.tactics.aiming import span
from wildtable.lab.tactics.fields import FAR, STEP, cost_of
from wildtable.lab.tactics.fighter import Fighter
from wildtable.lab.tactics.greedy import Greedy
from wildtable.lab.tactics.sketch import Sketch

CAUTION: Final = 0.8  # the weight of the foes' next turn,
AMBITION: Final = 0.5  # and of its own
STANDING: Final = 1.0  # what being up at all is worth, beside the root of HP
PATIENT: Final = 0.003  # in attacks, what each square nearer is worth, each round, while the foes come or fight,
UNDER_FIRE: Final = 0.02  # at least, if they shoot,
EAGER: Final = 0.2  # and when they hold back
WAITS: Final = 6  # rounds, at most, for foes who move but don't attack
CAST: Final = 6  # of its friends, and of its foes, it minds the nearest few
_LEAST_MIGHT: Final = 0.2  # even a creature with no attack counts for something
_POINTS_A_TURN: Final = 4  # roughly, in any game

# In place of the cover that a blow is worked out against:
_POINT_BLANK: Final = -1
_FAIR_SPOT: Final = -2


class Piece:
    """A creature as it was when the planning began."""

    def __init__(self, fighter: Fighter, stride: int) -> None:
        self.fighter = fighter
        self.creature = creature = fighter.creature
        self.attack = fighter.best_attack()
        self.stride = stride  # the cost of ground that one move covers
        self.at = creature.at
        self.ap = creature.ap
        self.effects = creature.effects
        self.might = 0.0  # the damage that it deals for each point that it spends
        self.blow = 0.0  # and with each attack
        self.quarry: Piece | None = None  # its nearest foe
        self.prospects = 0.0
        self.facing = 0.0  # the damage that it can expect

    def changed(self) -> bool:
        """Whether it is still up, but has been moved, affected or given more to spend."""
        creature = self.creature
        return creature.up and (creature.at != self.at or creature.effects is not self.effects or creature.ap > self.ap)


class Outlook:
    def __init__(self, player: Greedy) -> None:
        self.player = player
        self.hints = player.hints
        self.scout = player.scout
        self.sketch = Sketch()
        self.friends: list[Piece] = []  # the actor first
        self.foes: list[Piece] = []
        self.eagerness = 0.0
        self.typical_blow = 0.0
        self.hp_worth = 0.0  # of one HP of a typical foe
        self._blows: dict[tuple[object, ...], float] = {}

    def forget(self) -> None:
        self._blows.clear()

    def survey(self, game: Game, actor: Creature) -> None:
        """Take the measure of those around a creature. It must have a foe who is up."""
        ranks = [(game.board.distance(actor.at, other.at), place) for place, other in enumerate(game.creatures)]
        others = [game.creatures[rank[1]] for rank in sorted(ranks)]
        friends = [other for other in others if other.side == actor.side and other is not actor and not other.dead]
        foes = [other for other in others if other.side != actor.side and other.up]
        self.friends = [self._piece(game, friend) for friend in [actor, *friends[: CAST - 1]]]
        self.foes = [self._piece(game, foe) for foe in foes[:CAST]]
        for pieces, opponents in ((self.friends, self.foes), (self.foes, self.friends)):
            for piece in pieces:
                quarry = piece.quarry = _nearest(game, piece, opponents) or opponents[0]
                piece.blow = self.blow(game, piece, piece.attack, quarry.creature, False)
                piece.might = _LEAST_MIGHT + (piece.blow / max(1, piece.attack.cost) if piece.attack else 0.0)
        self.eagerness = PATIENT * game.round if self._stirring(game, foes) else EAGER
        self.typical_blow = sum([piece.blow for piece in self.friends + self.foes]) / len(self.friends + self.foes)
        slopes = [foe.might / (2 * sqrt(self._hp(game, foe.creature) + 1)) for foe in self.foes]  # of might times √HP
        self.hp_worth = sum(slopes) / len(slopes)
        for piece in self.friends:
            piece.prospects = self._prospects(game, piece, piece.quarry)

    def _stirring(self, game: Game, foes: list[Creature]) -> bool:
        """Whether to leave the closing in to the foes. If both sides did, nothing would ever happen."""
        lately = [action for foe in foes for action in foe.done]
        return game.round == 1 or "attack" in lately or ("move" in lately and game.round <= WAITS)

    def _piece(self, game: Game, creature: Creature) -> Piece:
        return Piece(self.player.fighters[creature.id], max(STEP, cost_of(move_range(game, creature))))

    def value(self, game: Game) -> float:
        """It may run the rules, so don't ask in the middle of a deed."""
        actor, total = self.friends[0], 0.0
        for friend in self.friends:
            friend.facing = 0.0
        for foe in self.foes:
            creature = foe.creature
            if creature.up:
                total -= foe.might * (STANDING + sqrt(self._hp(game, creature)))
                victim = foe.quarry = _nearest(game, foe, self.friends)
                if victim is not None:
                    victim.facing += self._next_turn(game, foe, victim, self._moves(game, foe, victim))
        for friend in self.friends:
            creature = friend.creature
            if creature.up:
                hp = self._hp(game, creature)
                later = hp / sqrt(hp + friend.facing) if hp else 0.0
                total += friend.might * (STANDING + (1 - CAUTION) * sqrt(hp) + CAUTION * later)
                if friend is actor:
                    total += self._prospects(game, actor, _nearest(game, actor, self.foes))
                elif friend.changed() or (friend.quarry is not None and friend.quarry.changed()):
                    total += self._prospects(game, friend, friend.quarry) - friend.prospects
                    total += max(0, creature.ap - friend.ap) * AMBITION * friend.might * self.hp_worth
            elif creature.dead:
                total -= friend.might * STANDING
        return total

    def _hp(self, game: Game, creature: Creature) -> float:
        """What it has in reserve counts as the damage that it could turn away."""
        return creature.hp + creature.temp_hp + self.hints.reserve(game, creature) * self.typical_blow

    def hope(self, game: Game) -> float:
        """Roughly what the actor could still do with the rest of this turn."""
        actor = self.friends[0]
        target, attack = _nearest(game, actor, self.foes), actor.attack
        if target is None or attack is None or not actor.creature.ap:
            return 0.0
        strike = self.hints.strike(game, actor.creature, attack, target.creature)
        tempo = self.hints.tempo(game, strike, self._moves(game, actor, target), True) if strike else 0
        return tempo * actor.blow * self.hp_worth

    def _prospects(self, game: Game, piece: Piece, target: Piece | None) -> float:
        """The worth of a friend's next turn."""
        if target is None:
            return AMBITION * _POINTS_A_TURN * piece.might * self.hp_worth
        moves = self._moves(game, piece, target)
        shoots = target.attack is not None and target.attack.ranged
        drawn = target.quarry is piece and target.attack is not None and not shoots  # it will do the walking
        damage = self._next_turn(game, piece, target, 0 if drawn else moves)
        squares = self._squares(game, piece, target) if moves else 0
        eagerness = max(self.eagerness, UNDER_FIRE) if shoots else self.eagerness
        return (AMBITION * damage - eagerness * squares * (piece.blow + 1)) * self.hp_worth

    def _squares(self, game: Game, piece: Piece, target: Piece) -> int:
        """On foot or, if there is no way, as the crow flies."""
        start, end = piece.creature.at, target.creature.at
        cost = self.scout.between(end, start)
        return cost // STEP if cost < FAR else game.board.distance(start, end) // FEET

    def _moves(self, game: Game, piece: Piece, target: Piece) -> int:
        """How many it needs before it can attack."""
        start, end, attack = piece.creature.at, target.creature.at, piece.fighter.best_attack()
        reach = span(attack) if attack else FEET
        if game.board.distance(start, end) <= reach and game.board.line(start, end).clear:
            return 0
        cost = self.scout.between(end, start)
        return FAR if cost == FAR else max(1, -(-(cost - cost_of(reach)) // piece.stride))

    def _next_turn(self, game: Game, piece: Piece, target: Piece, moves: int) -> float:
        attack = piece.fighter.best_attack()
        strike = self.hints.strike(game, piece.creature, attack, target.creature) if attack else None
        if strike is None:
            return 0.0
        tempo = self.hints.tempo(game, strike, moves, False)
        return tempo * self.blow(game, piece, attack, target.creature, moves == 0) if tempo else 0.0

    def blow(self, game: Game, piece: Piece, attack: Attack | None, target: Creature, placed: bool) -> float:
        """The damage to expect of one attack: from where they stand if it is `placed`, or else from a fair spot."""
        if attack is None:
            return 0.0
        actor, board = piece.creature, game.board
        placed = placed and attack.ranged
        spot = _FAIR_SPOT
        if placed:
            spot = board.line(actor.at, target.at).cover if board.distance(actor.at, target.at) > FEET else _POINT_BLANK
        key = (actor.id, attack, target.id, spot, _state(actor), _state(target))
        known = self._blows.get(key)
        if known is None:
            strike = self.hints.strike(game, actor, attack, target)
            known = self._blows[key] = self._try(game, strike, target, placed) if strike else average(attack.dice)
        return known

    def _try(self, game: Game, strike: Deed, target: Creature, placed: bool) -> float:
        """Run it on a target with endless temporary HP, so that all the damage shows and nobody falls."""
        before, chance, sketch = game.snapshot(), game.chance, self.sketch
        game.chance, strike.forced, damage = sketch, not placed, 0.0
        game.amends = ()
        while True:
            target.temp_hp = FAR
            strike.apply(game)
            damage += sketch.chance * (FAR - target.temp_hp)
            game.restore(before)
            if not sketch.advance():
                game.chance = chance
                return damage


def _state(creature: Creature) -> int:
    """A hash of what its effects do to an attack, by it or on it."""
    state = creature.flags
    for modifier in creature.modifiers:
        state = (state * 1021 + modifier.amount * 256 + modifier.stats * 8 + modifier.edge) & 0xFFFFFFFFFF
    return state


def _nearest(game: Game, piece: Piece, others: list[Piece]) -> Piece | None:
    """Of those who are up and, of those equally near, the weakest."""
    nearest, least = None, FAR * FAR
    for other in others:
        if other.creature.up:
            rank = game.board.distance(piece.creature.at, other.creature.at) * FAR + other.creature.hp
            if rank < least:
                nearest, least = other, rank
    return nearest
