"""A player who tries out its turn before taking it.

It runs the real rules on rough odds, keeps the few best beginnings at each step, and judges them by their `Outlook`.
It takes the first deed of the best plan, and plans again when the dice have fallen.
"""

from __future__ import annotations

from typing import Final

from wildtable.core.actions import Deed
from wildtable.core.amends import Amend
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.hints import Hints, legal
from wildtable.core.moving import Move
from wildtable.core.play import answers, perform, run
from wildtable.core.state import Offer, Snapshot
from wildtable.grid.squares import NOWHERE
from wildtable.lab.tactics.aiming import best_centre
from wildtable.lab.tactics.fighter import Fighter
from wildtable.lab.tactics.greedy import Greedy
from wildtable.lab.tactics.outlook import Outlook
from wildtable.lab.tactics.scout import Scout
from wildtable.lab.tactics.sketch import Sketch
from wildtable.lab.tactics.stations import stations

BREADTH: Final = 3  # plans kept at each step
DEPTH: Final = 4  # deeds in a plan
CROWD: Final = 8  # with more creatures than this in one turn, it follows one plan only
_TRIFLE: Final = 1e-6  # a gain no larger than this is only rounding


class Plan:
    """Some deeds, of which only the first matters. `state` is how they most likely leave things."""

    def __init__(self, first: Deed | None, state: Snapshot, standing: float, gain: float, hope: float) -> None:
        self.first = first
        self.state = state
        self.standing = standing  # the value of that state
        self.gain = gain  # to be expected, over all that the dice might do
        self.hope = hope


class Expert(Greedy):
    def __init__(self, game: Game, hints: Hints, scout: Scout) -> None:
        super().__init__(game, hints, scout)
        self.outlook = Outlook(self)
        self.sketch = Sketch()
        self.breadth = BREADTH
        self._stations: dict[int, list[int]] = {}

    def seed(self, seed: int) -> None:
        self.outlook.forget()

    def choose(self, game: Game, waiting: list[Creature]) -> Deed | None:
        """Those who are nearest to a foe go first, so that the others can follow up."""
        if len(waiting) > 1 and not waiting[0].done:
            waiting.sort(key=lambda creature: self._gap(game, creature))
        self.breadth = 1 if game.rules.by_sides and len(game.creatures) > 2 * CROWD else BREADTH
        return super().choose(game, waiting)

    def act(self, game: Game, actor: Creature) -> Deed | None:
        fighter = self.fighters[actor.id]
        foe = fighter.nearest_foe()
        if not actor.up or foe is None or fighter.best_attack() is None:
            return super().act(game, actor)
        deed = self.hints.chore(game, actor) if actor.ap else None
        deed = deed or self._best(game, actor, None)
        if deed is None and actor.ap:
            return self.tend(game, fighter, True) or self._unblock(game, fighter, foe)
        return deed

    def answer(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        deeds = answers(game, offer)
        if not deeds or self.fighters[actor.id].nearest_foe() is None:
            return self.hints.react(game, offer, actor) if deeds else None
        return self._best(game, actor, deeds)

    def _unblock(self, game: Game, fighter: Fighter, foe: Creature) -> Deed | None:
        """Doors, and the fallen who lie in a passage, are beyond its plans."""
        deed = None if fighter.creature.times("attack") else self.fight(game, fighter, foe)
        return None if isinstance(deed, Move) else deed

    def _best(self, game: Game, actor: Creature, offered: list[Deed] | None) -> Deed | None:
        chance, outlook = game.chance, self.outlook
        game.chance = self.sketch
        game.amends = ()
        outlook.survey(game, actor)
        self._stations.clear()
        best = now = Plan(None, game.snapshot(), outlook.value(game), _TRIFLE, 0.0)
        plans = [now]
        for _ in range(1 if offered else DEPTH):
            longer: list[Plan] = []
            for plan in plans:
                game.restore(plan.state)
                for deed in offered or self._candidates(game, actor):
                    if not deed.refusal(game):
                        longer.append(self._extend(game, plan, deed))
            for plan in longer:
                if plan.gain > best.gain + _TRIFLE:
                    best = plan
            plans = sorted(longer, key=lambda plan: -plan.gain - plan.hope)[: self.breadth]
        game.restore(now.state)
        game.chance = chance
        return legal(game, best.first)

    def _extend(self, game: Game, plan: Plan, deed: Deed) -> Plan:
        sketch, outlook = self.sketch, self.outlook
        longer: Plan | None = None
        while True:
            self._rehearse(game, deed)
            value = outlook.value(game)
            if longer is None:
                longer = Plan(plan.first or deed, game.snapshot(), value, plan.gain, outlook.hope(game))
            longer.gain += sketch.chance * (value - plan.standing)
            game.restore(plan.state)
            if not sketch.advance():
                return longer

    def _rehearse(self, game: Game, deed: Deed) -> None:
        """Do it, and suffer what a move provokes."""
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
        hints, deeds = self.hints, self.hints.tricks(game, actor)
        foes = [piece.creature for piece in self.outlook.foes if piece.creature.up]
        if not foes or not actor.up or not actor.ap:
            return deeds if foes else []
        fighter = self.fighters[actor.id]
        for attack in fighter.arsenal().far:
            if attack.cost > actor.ap:
                continue
            if not attack.diameter:
                for foe in foes:
                    if game.board.distance(actor.at, foe.at) <= attack.reach:
                        deeds += hints.strikes(game, actor, attack, foe)
            elif (centre := best_centre(game, fighter, attack, self.scout.bearing)) != NOWHERE and (
                deed := hints.blast(game, actor, attack, centre)
            ):
                deeds.append(deed)
        if hints.may_move(game, actor):
            squares = self._stations.get(actor.at)
            if squares is None:
                squares = stations(game, self.scout, actor, fighter.best_attack(), foes)
                self._stations[actor.at] = squares
            deeds += [Move(actor, game.board, [square]) for square in squares]
        return deeds

    def _gap(self, game: Game, creature: Creature) -> int:
        foe = self.fighters[creature.id].nearest_foe()
        return game.board.distance(creature.at, foe.at) if foe else 0
