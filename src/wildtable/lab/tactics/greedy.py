"""The `greedy` tactic: it closes in, attacks the nearest foe, reacts and helps the fallen, and never looks ahead."""

from __future__ import annotations

from wildtable.core.actions import Deed
from wildtable.core.creature import DOWN, HELPLESS, Attack, Creature
from wildtable.core.game import Game
from wildtable.core.hints import Hints, legal
from wildtable.core.moving import legal_move
from wildtable.core.reach import distance
from wildtable.core.state import Offer
from wildtable.grid.ground import DANGEROUS
from wildtable.grid.squares import FEET, NOWHERE
from wildtable.lab.tactics.fighter import Fighter
from wildtable.lab.tactics.pathing import Approach, Navigator
from wildtable.lab.tactics.rough_odds import most_harmful
from wildtable.lab.tactics.tactic import Tactic
from wildtable.lab.tactics.targeting import (
    best_area_centre,
    effective_range,
    has_clear_shot,
    nearest_target,
    unblocked_target,
)


class Greedy(Tactic):
    """An instance plays one game, in which no creature may arrive, leave or change sides."""

    def __init__(self, game: Game, hints: Hints, navigator: Navigator) -> None:
        super().__init__(game, hints, navigator)
        self.fighters = {creature.id: Fighter(game, creature, hints) for creature in game.creatures}
        self.has_no_hints = type(hints) is Hints  # Then any verb might be the game's way of attacking.

    def answer(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        return self.hints.react(game, offer, actor)

    def act(self, game: Game, actor: Creature) -> Deed | None:
        if not actor.ap or actor.is_(HELPLESS):
            return None
        hints = self.hints
        if deed := hints.chore(game, actor):
            return deed
        fighter, up = self.fighters[actor.id], actor.up
        foe = nearest_target(game, actor, fighter.foes) if up or any(friend.up for friend in fighter.friends) else None
        if foe is None:
            return self.give_aid(game, fighter, False) or (self._go_to_the_fallen(game, fighter) if up else None)
        if not up:
            return self.give_aid(game, fighter, True) or (self.fight(game, fighter, foe) if hints.last_stand else None)
        if "attack" in actor.done:
            return self.give_aid(game, fighter, True) or self.fight(game, fighter, foe) or hints.spare(game, actor)
        return self.fight(game, fighter, foe) or self.give_aid(game, fighter, True) or hints.spare(game, actor)

    def fight(self, game: Game, fighter: Fighter, nearest: Creature) -> Deed | None:
        """Return the best attack that can be made on a foe, or else a deed that gets closer to making one.

        It stays where it is if an attack is in range and only can't be paid for.
        """
        actor, hints, ranked = fighter.creature, self.hints, fighter.ranked_attacks()
        if self.has_no_hints:
            verbs = [verb for verb in game.setup.creature_verbs if verb != "move"]
            if deed := most_harmful(game, actor, hints.deeds(game, actor, verbs)):
                return deed
        feet, in_position = distance(game, actor, nearest), False
        for attack in ranked.when_adjacent if feet <= FEET else ranked.at_range:
            if feet > effective_range(attack) or hints.spent(actor, attack):
                continue
            if attack.cost > actor.ap:
                in_position = True
            elif attack.diameter:
                if deed := legal(game, self.area_attack(game, fighter, attack)):
                    return deed
            elif target := unblocked_target(game, fighter, attack.reach, nearest):
                if deed := legal(game, hints.strike(game, actor, attack, target)):
                    return deed
                in_position = True
        return None if in_position or not actor.up else self._close_in(game, fighter)

    def area_attack(self, game: Game, fighter: Fighter, attack: Attack) -> Deed | None:
        """Return the attack on its best centre, legal or not, or None if it would do no good anywhere."""
        centre = best_area_centre(game, fighter, attack, self.navigator.ties)
        return None if centre == NOWHERE else self.hints.blast(game, fighter.creature, attack, centre)

    def _close_in(self, game: Game, fighter: Fighter) -> Deed | None:
        actor, attack, hints = fighter.creature, fighter.best_attack(), self.hints
        if attack is None:
            goals = [foe.at for foe in fighter.foes if foe.up] if self.has_no_hints else hints.errands(game, actor)
            return hints.rearm(game, actor) or self._go_to(game, actor, goals)
        if not hints.may_move(game, actor):
            return None
        path = self.navigator.approach(game, actor, [foe.at for foe in fighter.foes if foe.up])
        square = self._square_to_shoot_from(game, actor, attack, path) if effective_range(attack) > FEET else NOWHERE
        move = None if square == NOWHERE else legal_move(game, actor, square)
        return move or self.navigator.advance(game, actor, path) or self._attack_body_in_path(game, actor, attack, path)

    def _square_to_shoot_from(self, game: Game, actor: Creature, attack: Attack, path: Approach) -> int:
        """Return a square, one step aside or else along the path, from which to shoot the foe at the path's end."""
        board, foe, reach = game.board, game.occupant(path.goal), effective_range(attack)
        if foe is not None and distance(game, actor, foe) <= reach + FEET * path.steps_in_range:
            aside = [] if attack.diameter else self.navigator.ties.neighbours(actor.at)
            for square in aside + path.squares[: path.steps_in_range]:
                suitable = FEET < board.distance(square, foe.at) <= reach and board.ground[square] != DANGEROUS
                if suitable and has_clear_shot(game, square, foe) and game.occupant(square) is None:
                    return square
        return NOWHERE

    def _attack_body_in_path(self, game: Game, actor: Creature, attack: Attack, path: Approach) -> Deed | None:
        """A bot attacks a fallen foe only when there is no getting past it."""
        body = game.occupant(path.squares[0]) if path.squares else None
        if body is None or body.side == actor.side:
            return None
        return legal(game, self.hints.strike(game, actor, attack, body))

    def give_aid(self, game: Game, fighter: Fighter, urgent: bool) -> Deed | None:
        """Return a deed that helps an adjacent fallen friend. With `urgent`, foes are still up."""
        actor, hints = fighter.creature, self.hints
        for friend in fighter.friends:
            # Nearly always nobody is down, and reading the flag here spares a call for each friend.
            adjacent = friend.flags & DOWN != 0 and not friend.dead and distance(game, actor, friend) <= FEET
            if adjacent and hints.needs_aid(game, friend, actor, urgent) and (deed := hints.aid(game, actor, friend)):
                return deed
        return None

    def _go_to_the_fallen(self, game: Game, fighter: Fighter) -> Deed | None:
        actor = fighter.creature
        fallen = [friend for friend in fighter.friends if friend.is_(DOWN) and not friend.dead]
        goals = [friend.at for friend in fallen if self.hints.needs_aid(game, friend, actor, False)]
        return self._go_to(game, actor, goals)

    def _go_to(self, game: Game, actor: Creature, goals: list[int]) -> Deed | None:
        if not goals or not self.hints.may_move(game, actor):
            return None
        return self.navigator.advance(game, actor, self.navigator.approach(game, actor, goals))
