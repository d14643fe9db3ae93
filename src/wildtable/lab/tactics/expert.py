"""The `expert` tactic, which tries out its turn before taking it.

It is a beam search: it runs the real rules on rough odds, and at each step keeps the few plans that score best in
`evaluation`. It takes the first deed of the best plan, and plans again when the dice have fallen.
"""

from __future__ import annotations

from typing import Final

from wildtable.core.actions import Deed
from wildtable.core.amends import Amend
from wildtable.core.creature import Creature
from wildtable.core.dry_run import DryRun
from wildtable.core.game import Game
from wildtable.core.hints import Hints, legal
from wildtable.core.moving import Move, legal_move
from wildtable.core.play import answers, perform, run
from wildtable.core.reach import distance
from wildtable.core.state import Offer, Snapshot
from wildtable.lab.tactics.candidate_squares import candidate_squares
from wildtable.lab.tactics.evaluation import Evaluator
from wildtable.lab.tactics.fighter import Fighter
from wildtable.lab.tactics.greedy import Greedy
from wildtable.lab.tactics.pathing import Navigator
from wildtable.lab.tactics.rough_odds import RoughDice
from wildtable.lab.tactics.targeting import nearest_target, targets_in_range

BREADTH: Final = 3  # plans kept at each step
DEPTH: Final = 4  # deeds in a plan
CROWD: Final = 16  # Where whole sides take turns and the scene has more creatures than this, only one plan is kept.
_LEAST_GAIN: Final = 1e-6  # A gain no larger than this is only rounding.


class TurnPlan:
    """A sequence of deeds. Only the first is kept, since the expert plans again after performing it."""

    def __init__(self, first: Deed | None, state: Snapshot, score: float, gain: float, potential: float) -> None:
        self.first = first
        self.state = state  # the likeliest state after the deeds
        self.score = score  # of that state
        self.gain = gain  # in score, averaged over all that the dice might do
        self.potential = potential  # roughly what the rest of the turn could add


class Expert(Greedy):
    def __init__(self, game: Game, hints: Hints, navigator: Navigator) -> None:
        super().__init__(game, hints, navigator)
        self.evaluator = Evaluator(self.fighters, hints, navigator)
        self.dice = RoughDice()
        self.breadth = BREADTH
        self._squares_from: dict[int, list[int]] = {}  # In one search, the candidate squares from each square.

    def seed(self, seed: int) -> None:
        self.evaluator.clear_cache()

    def choose(self, game: Game, waiting: list[Creature]) -> Deed | None:
        """Return the side's next deed. Those who are nearest to a foe go first, so that the others can follow up."""
        if len(waiting) > 1 and not waiting[0].done:
            waiting.sort(key=lambda creature: self._feet_to_nearest_foe(game, creature))
        self.breadth = 1 if game.rules.by_sides and len(game.creatures) > CROWD else BREADTH
        return super().choose(game, waiting)

    def act(self, game: Game, actor: Creature) -> Deed | None:
        fighter = self.fighters[actor.id]
        foe = nearest_target(game, actor, fighter.foes)
        if not actor.up or foe is None or fighter.best_attack() is None:
            return super().act(game, actor)
        deed = self.hints.chore(game, actor) if actor.ap else None
        deed = deed or self._search(game, actor, None)
        if deed is None and actor.ap:
            return self.give_aid(game, fighter, True) or self._clear_obstacle(game, fighter, foe)
        return deed

    def answer(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        deeds = answers(game, offer)
        if not deeds:
            return None
        if nearest_target(game, actor, self.fighters[actor.id].foes) is None:
            return self.hints.react(game, offer, actor)
        return self._search(game, actor, deeds)

    def _clear_obstacle(self, game: Game, fighter: Fighter, foe: Creature) -> Deed | None:
        """The search doesn't see past doors, or fallen foes in a passage, so it deals with those as `greedy` does."""
        deed = None if "attack" in fighter.creature.done else self.fight(game, fighter, foe)
        return None if isinstance(deed, Move) else deed

    def _search(self, game: Game, actor: Creature, offered: list[Deed] | None) -> Deed | None:
        """Return the first deed of the best plan, or None if doing nothing is best. `offered` limits the choice."""
        self._squares_from.clear()
        with DryRun(game, self.dice) as dry_run:
            self.evaluator.prepare(game, actor)
            best = TurnPlan(None, dry_run.start, self.evaluator.score(game), _LEAST_GAIN, 0.0)
            plans = [best]
            for _ in range(1 if offered else DEPTH):
                longer: list[TurnPlan] = []
                for plan in plans:
                    game.restore(plan.state)
                    for deed in offered or self._candidates(game, actor):
                        if not deed.refusal(game):
                            longer.append(self._extend(dry_run, plan, deed))
                for plan in longer:
                    if plan.gain > best.gain + _LEAST_GAIN:
                        best = plan
                plans = sorted(longer, key=lambda plan: -plan.gain - plan.potential)[: self.breadth]
        return legal(game, best.first)

    def _extend(self, dry_run: DryRun, plan: TurnPlan, deed: Deed) -> TurnPlan:
        """Return the plan with one more deed. The game is in the plan's state, and is left so."""
        game, evaluator = dry_run.game, self.evaluator
        longer: TurnPlan | None = None
        for _ in dry_run.each_way(plan.state):
            self._run_with_reactions(game, deed)
            score = evaluator.score(game)
            if longer is None:  # The first way is the likeliest.
                longer = TurnPlan(
                    plan.first or deed, game.snapshot(), score, plan.gain, evaluator.rest_of_turn_value(game)
                )
            longer.gain += self.dice.probability * (score - plan.score)
        assert longer is not None
        return longer

    def _run_with_reactions(self, game: Game, deed: Deed) -> None:
        """Run a deed and, if it is a move, the attacks that it provokes."""
        if isinstance(deed, Amend):
            perform(game, deed)
        else:
            run(game, deed)
        if isinstance(deed, Move):
            for offer in game.offers:
                foe = None if offer.fleeting else game.creature(offer.actor)
                if foe is not None and (reaction := self.hints.react(game, offer, foe)):
                    run(game, reaction)

    def _candidates(self, game: Game, actor: Creature) -> list[Deed]:
        """Return the deeds that are worth trying in the present state, legal or not."""
        foes = [foe for foe in self.evaluator.foes if foe.up]
        if not foes:
            return []
        hints, deeds = self.hints, self.hints.tricks(game, actor)
        if not actor.up or not actor.ap:
            return deeds
        fighter = self.fighters[actor.id]
        for attack in fighter.ranked_attacks().at_range:
            if attack.cost > actor.ap:
                continue
            if not attack.diameter:
                for foe in targets_in_range(game, actor, attack, foes):
                    deeds += hints.strikes(game, actor, attack, foe)
            elif deed := self.area_attack(game, fighter, attack):
                deeds.append(deed)
        if hints.may_move(game, actor):
            squares = self._squares_from.get(actor.at)
            if squares is None:
                squares = candidate_squares(game, self.navigator, actor, fighter.best_attack(), foes)
                self._squares_from[actor.at] = squares
            for square in squares:
                if move := legal_move(game, actor, square):
                    deeds.append(move)
        return deeds

    def _feet_to_nearest_foe(self, game: Game, creature: Creature) -> int:
        foe = nearest_target(game, creature, self.fighters[creature.id].foes)
        return distance(game, creature, foe) if foe else 0
