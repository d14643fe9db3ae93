"""The score by which an expert compares plans: how well things stand for its side, if it were to stop now.

A creature counts for its power times the square root of its HP, so finishing one foe beats wounding two. The score also
counts what the foes could do in their next turn and what the actor could do in its own. That is how cover, defense,
distance and next round's costs come to matter.
"""

from __future__ import annotations

from math import sqrt
from typing import Final

from wildtable.core.actions import Deed
from wildtable.core.creature import Attack, Creature
from wildtable.core.dry_run import DryRun
from wildtable.core.game import Game
from wildtable.core.hints import Hints, average
from wildtable.core.moving import move_range
from wildtable.core.reach import can_reach, cover, distance, nearest_first
from wildtable.grid.distance_fields import STEP, UNREACHABLE, cost_of
from wildtable.grid.squares import FEET
from wildtable.lab.tactics.fighter import Fighter
from wildtable.lab.tactics.pathing import Navigator
from wildtable.lab.tactics.rough_odds import RoughDice
from wildtable.lab.tactics.targeting import effective_range, nearest_target

FOES_TURN_WEIGHT: Final = 0.8
OWN_TURN_WEIGHT: Final = 0.5
VALUE_OF_BEING_UP: Final = 1.0  # It is added to the square root of HP.

# What it is worth, in attacks, to be one square nearer to a foe:
URGENCY_PER_ROUND: Final = 0.003  # while the foes are coming or fighting; it grows with each round
URGENCY_UNDER_FIRE: Final = 0.02  # at least, if that foe shoots
URGENCY_IN_STANDOFF: Final = 0.2  # when the foes hold back

MOST_ROUNDS_WAITED: Final = 6  # for foes who move but don't attack
NEAREST_PER_SIDE: Final = 6  # Only this many friends and this many foes are scored.
_LEAST_POWER: Final = 0.2  # Even a creature with no attack counts for something.
_POINTS_PER_TURN: Final = 4  # roughly, in any game
_ENDLESS_HP: Final = 2**28

# Expected damage is cached by the target's cover, or by one of these in its place.
_ADJACENT: Final = -1
_ANYWHERE: Final = -2


class Profile:
    """One creature as it was when the planning began, and the estimates that have been made about it."""

    def __init__(self, game: Game, fighter: Fighter) -> None:
        self.fighter = fighter
        self.creature = creature = fighter.creature
        self.attack = fighter.best_attack()
        self.cost_per_move = max(STEP, cost_of(move_range(game, creature)))  # the walking cost that one move covers
        self.at = creature.at
        self.ap = creature.ap
        self.effects = creature.effects
        self.damage = 0.0  # expected of each attack
        self.power = 0.0  # its damage for each point that it spends
        self.target: Profile | None = None  # its nearest foe
        self.next_turn_value = 0.0
        self.incoming_damage = 0.0  # expected in the foes' next turn

    def changed(self) -> bool:
        """Return whether it is still up, but has been moved, affected or given more to spend."""
        creature = self.creature
        return (creature.at != self.at or creature.effects is not self.effects or creature.ap > self.ap) and creature.up


class Evaluator:
    """Scores states for one actor at a time. Call `prepare` before each round of planning."""

    def __init__(self, fighters: dict[int, Fighter], hints: Hints, navigator: Navigator) -> None:
        self.fighters = fighters
        self.hints = hints
        self.navigator = navigator
        self.dice = RoughDice()
        self.friends: list[Creature] = []  # the actor, and then the nearest first
        self.foes: list[Creature] = []  # the nearest first
        self.profiles: dict[int, Profile] = {}  # of all those, by id
        self.urgency = 0.0
        self.typical_damage = 0.0
        self.value_per_hp = 0.0  # of a typical foe
        self._damage_cache: dict[tuple[object, ...], float] = {}

    def clear_cache(self) -> None:
        self._damage_cache.clear()

    def prepare(self, game: Game, actor: Creature) -> None:
        """Make a profile of each creature around the actor, which must have a foe who is up."""
        others = nearest_first(game, actor, game.creatures)
        friends = [other for other in others if other.side == actor.side and other is not actor and not other.dead]
        foes = [other for other in others if other.side != actor.side and other.up]
        self.friends, self.foes = [actor, *friends[: NEAREST_PER_SIDE - 1]], foes[:NEAREST_PER_SIDE]
        self.profiles = {each.id: Profile(game, self.fighters[each.id]) for each in self.friends + self.foes}
        for profile in self.profiles.values():
            opponents = self.foes if profile.creature.side == actor.side else self.friends
            target = profile.target = self._nearest(game, profile, opponents) or self.profiles[opponents[0].id]
            profile.power = _LEAST_POWER
            if profile.attack:
                profile.damage = self._expected_damage(game, profile.creature, profile.attack, target.creature, False)
                profile.power += profile.damage / max(1, profile.attack.cost)
        self.urgency = URGENCY_PER_ROUND * game.round if self._foes_are_coming(game, foes) else URGENCY_IN_STANDOFF
        self.typical_damage = sum([profile.damage for profile in self.profiles.values()]) / len(self.profiles)
        # Each slope is the derivative of power times the square root of HP.
        slopes = [self.profiles[foe.id].power / (2 * sqrt(self._effective_hp(game, foe) + 1)) for foe in self.foes]
        self.value_per_hp = sum(slopes) / len(slopes)
        for friend in self.friends:
            profile = self.profiles[friend.id]
            profile.next_turn_value = self._next_turn_value(game, profile, profile.target)

    def _foes_are_coming(self, game: Game, foes: list[Creature]) -> bool:
        """Return whether to leave the closing in to the foes. If both sides always did, nothing would ever happen."""
        lately = [action for foe in foes for action in foe.done]
        return game.round == 1 or "attack" in lately or ("move" in lately and game.round <= MOST_ROUNDS_WAITED)

    def _nearest(self, game: Game, profile: Profile, opponents: list[Creature]) -> Profile | None:
        nearest = nearest_target(game, profile.creature, opponents)
        return None if nearest is None else self.profiles[nearest.id]

    def score(self, game: Game) -> float:
        """Return the score of the present state. It may run the rules, so don't call it in the middle of a deed."""
        profiles, total = self.profiles, 0.0
        for creature in self.friends:
            profiles[creature.id].incoming_damage = 0.0
        for creature in self.foes:
            if creature.up:
                foe = profiles[creature.id]
                total -= foe.power * (VALUE_OF_BEING_UP + sqrt(self._effective_hp(game, creature)))
                victim = foe.target = self._nearest(game, foe, self.friends)
                if victim is not None:
                    attack = foe.fighter.best_attack()
                    moves = self._moves_needed(game, foe, attack, victim.creature)
                    victim.incoming_damage += self._next_turn_damage(game, creature, attack, victim.creature, moves)
        for creature in self.friends:
            friend = profiles[creature.id]
            if creature.up:
                hp = self._effective_hp(game, creature)
                after_foes = hp / sqrt(hp + friend.incoming_damage) if hp else 0.0
                total += friend.power * (
                    VALUE_OF_BEING_UP + (1 - FOES_TURN_WEIGHT) * sqrt(hp) + FOES_TURN_WEIGHT * after_foes
                )
                if creature is self.friends[0]:
                    total += self._next_turn_value(game, friend, self._nearest(game, friend, self.foes))
                elif friend.changed() or (friend.target is not None and friend.target.changed()):
                    total += self._next_turn_value(game, friend, friend.target) - friend.next_turn_value
                    total += max(0, creature.ap - friend.ap) * OWN_TURN_WEIGHT * friend.power * self.value_per_hp
            elif creature.dead:
                total -= friend.power * VALUE_OF_BEING_UP
        return total

    def _effective_hp(self, game: Game, creature: Creature) -> float:
        """Return a creature's HP and temporary HP, plus the damage that its reserves could turn away."""
        return creature.hp + creature.temp_hp + self.hints.reserve(game, creature) * self.typical_damage

    def rest_of_turn_value(self, game: Game) -> float:
        """Return roughly what the actor's attacks could still add to the score in this turn."""
        actor = self.profiles[self.friends[0].id]
        if actor.attack is None or not actor.creature.ap:
            return 0.0
        target = nearest_target(game, actor.creature, self.foes)
        strike = self.hints.strike(game, actor.creature, actor.attack, target) if target else None
        if target is None or strike is None:
            return 0.0
        moves = self._moves_needed(game, actor, actor.fighter.best_attack(), target)
        return self.hints.tempo(game, strike, moves, True) * actor.damage * self.value_per_hp

    def _next_turn_value(self, game: Game, friend: Profile, target: Profile | None) -> float:
        """Return the worth of the damage that a friend could deal in its next turn, less a charge for being far off."""
        if target is None:
            return OWN_TURN_WEIGHT * _POINTS_PER_TURN * friend.power * self.value_per_hp
        attack = friend.fighter.best_attack()
        moves = self._moves_needed(game, friend, attack, target.creature)
        target_shoots = target.attack is not None and target.attack.ranged
        target_will_come = target.target is friend and target.attack is not None and not target_shoots
        damage = self._next_turn_damage(
            game, friend.creature, attack, target.creature, 0 if target_will_come else moves
        )
        squares = self._squares_between(game, friend.creature, target.creature) if moves else 0
        urgency = max(self.urgency, URGENCY_UNDER_FIRE) if target_shoots else self.urgency
        return (OWN_TURN_WEIGHT * damage - urgency * squares * (friend.damage + 1)) * self.value_per_hp

    def _squares_between(self, game: Game, mover: Creature, target: Creature) -> int:
        """Return the distance in squares on foot or, if there is no path, in a straight line."""
        cost = self.navigator.fields.rough_cost(mover.at, target.at, self.navigator.ties)
        return cost // STEP if cost < UNREACHABLE else distance(game, mover, target) // FEET

    def _moves_needed(self, game: Game, attacker: Profile, attack: Attack | None, target: Creature) -> int:
        """Return how many moves it must make before it can attack the target, or UNREACHABLE."""
        reach = effective_range(attack) if attack else FEET
        if can_reach(game, attacker.creature, target, reach):
            return 0
        cost = self.navigator.fields.rough_cost(attacker.creature.at, target.at, self.navigator.ties)
        if cost == UNREACHABLE:
            return UNREACHABLE
        to_walk = cost - cost_of(reach)
        return max(1, (to_walk + attacker.cost_per_move - 1) // attacker.cost_per_move)

    def _next_turn_damage(
        self, game: Game, actor: Creature, attack: Attack | None, target: Creature, moves: int
    ) -> float:
        """Return the damage to expect of its next turn, if that begins with so many moves."""
        strike = self.hints.strike(game, actor, attack, target) if attack else None
        if attack is None or strike is None:
            return 0.0
        attacks = self.hints.tempo(game, strike, moves, False)
        return attacks * self._expected_damage(game, actor, attack, target, moves == 0) if attacks else 0.0

    def _expected_damage(self, game: Game, actor: Creature, attack: Attack, target: Creature, from_here: bool) -> float:
        """Return the damage to expect of one attack. Range and cover count only for a ranged attack `from_here`."""
        from_here = from_here and attack.ranged
        position = _ANYWHERE
        if from_here:
            position = cover(game, actor, target) if distance(game, actor, target) > FEET else _ADJACENT
        key = (actor.id, attack, target.id, position, _effects_hash(actor), _effects_hash(target))
        known = self._damage_cache.get(key)
        if known is None:
            strike = self.hints.strike(game, actor, attack, target)
            known = self._measure_damage(game, strike, target, from_here) if strike else average(attack.dice)
            self._damage_cache[key] = known
        return known

    def _measure_damage(self, game: Game, strike: Deed, target: Creature, from_here: bool) -> float:
        """Run the attack on a target with endless temporary HP, so that all the damage shows and nobody falls."""
        strike.forced, damage = not from_here, 0.0
        with DryRun(game, self.dice) as dry_run:
            for _ in dry_run.each_way():
                target.temp_hp = _ENDLESS_HP
                strike.apply(game)
                damage += self.dice.probability * (_ENDLESS_HP - target.temp_hp)
        return damage


def _effects_hash(creature: Creature) -> int:
    """Return a hash of what a creature's effects do to an attack, by it or on it."""
    result = creature.flags
    for modifier in creature.modifiers:
        result = (result * 1021 + modifier.amount * 256 + modifier.stats * 8 + modifier.edge) & 0xFFFFFFFFFF
    return result
