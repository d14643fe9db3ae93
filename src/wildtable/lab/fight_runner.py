"""Playing one fight after another from the same beginning, with the table's own rules and a tactic for each side."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Final

from wildtable.core.actions import Action, Deed
from wildtable.core.attacks import HIT_ROLL, Attacking
from wildtable.core.chance import Chance
from wildtable.core.creature import DYING, Creature
from wildtable.core.game import Game
from wildtable.core.moving import Move
from wildtable.core.play import perform
from wildtable.core.state import Offer
from wildtable.core.turns import End, Start, acting
from wildtable.dice import Expression
from wildtable.lab.recorder import Ledger
from wildtable.lab.results import Results
from wildtable.lab.tactics import Bots

STALLED_ROUNDS: Final = 40  # rounds in which nobody is worn down any further, after which a fight has stalled
LONGEST: Final = 1000  # rounds
MOST_DEEDS_PER_TURN: Final = 30  # for each creature, in case some game has a free action that never runs out

_END: Final = End()


class Dice(Chance):
    """Fair dice that count the hit rolls."""

    def __init__(self) -> None:
        super().__init__()
        self.generator = Random(0)
        self.random = self.generator.random
        self.hit_rolls = 0
        self.drawn: list[int] | None = None

    def answer(self, dice: Expression, cuts: tuple[int, ...]) -> int:
        if self.label == HIT_ROLL:
            self.hit_rolls += 1
        return dice.total(self)

    def draw(self, sides: int) -> int:
        face = int(self.random() * sides) + 1
        if self.drawn is not None:
            self.drawn.append(face)
        return face


class FightRunner:
    """It takes the game over. What a fight comes to depends on its seed alone, never on the fights before it."""

    def __init__(self, game: Game, tactics: dict[str, str], party: str) -> None:
        self.game = game
        self.beginning = game.snapshot()
        self.party = party
        self.bots = Bots(game, tactics)
        self.dice = Dice()
        self.ledger = Ledger(game, party)
        self.script: list[str] | None = None
        self.before_action: Callable[[], None] | None = None  # It may raise, to cancel a run.
        self.decided = 0  # the round since which no two sides have had anybody up
        game.chance, game.brief_refusals = self.dice, True

    def run(self, seeds: range) -> Results:
        game = self.game
        game.restore(self.beginning)
        self.ledger, self.dice.hit_rolls = Ledger(game, self.party), 0
        for seed in seeds:
            self._fight(seed)
        return self.ledger.results(self.dice.hit_rolls)

    def replay(self, seed: int) -> list[str]:
        """One fight's commands, each with its dice."""
        script: list[str] = []
        self.script = script
        self._fight(seed)
        self.script = self.dice.drawn = None
        return script

    def _fight(self, seed: int) -> None:
        game = self.game
        game.restore(self.beginning)
        self.dice.generator.seed(seed)
        self.bots.seed(seed)
        self.decided, game.check = 0, None
        if game.fighting:
            self._answer_offers(True)
            self._take_stock()
            self._answer_offers(False)
        else:
            self._do(Start())
        self._play_out()
        self.ledger.close(seed, game.winner(), self.decided or game.round)

    def _play_out(self) -> None:
        game = self.game
        last_round = game.round + LONGEST
        seen = worn = game.round  # the last round looked at, and the last in which vigour fell to a new low
        lowest = self._vigour()
        calm = 0  # turns in a row, since it was decided, that have left nobody at risk
        while not self._settled(calm):
            creatures = acting(game)
            self._take_turn(creatures)
            calm = calm + 1 if self.decided and self._held(creatures) else 0
            if self._settled(calm):
                return
            self._do(_END)
            if game.round != seen:
                seen, vigour = game.round, self._vigour()
                if vigour < lowest:
                    lowest, worn = vigour, seen
                if seen - worn >= STALLED_ROUNDS or seen >= last_round:
                    return

    def _take_turn(self, creatures: list[Creature]) -> None:
        if creatures and (not self.decided or self._worried(creatures[0])):
            tactic, waiting = self.bots.of(creatures[0]), creatures.copy()
            for _ in range(MOST_DEEDS_PER_TURN * len(creatures)):
                deed = tactic.choose(self.game, waiting)
                if deed is None:
                    return
                self._do(deed)

    def _do(self, action: Action) -> None:
        """An action, and all that is done in answer to it."""
        game = self.game
        if self.before_action is not None:
            self.before_action()
        if isinstance(action, Move):
            self._move(action)
        elif isinstance(action, Attacking):
            self._strike(action)
        elif isinstance(action, Deed):
            self._use(action)
        else:
            self._perform(action)
            self._take_stock()
        if game.offers:
            self._answer_offers(False)

    def _move(self, move: Move) -> None:
        flags = move.actor.flags
        self._perform(move)
        if move.actor.flags != flags:
            self._take_stock()

    def _strike(self, deed: Attacking) -> None:
        attack, actor, target = deed.attack, deed.actor, deed.target
        if attack is None or target is None or attack.diameter or target.side == actor.side:
            self._use(deed)
            return
        own_flags, flags, hp = actor.flags, target.flags, target.hp + target.temp_hp
        self._perform(deed)
        self.ledger.accounts[actor.id].strike(deed.verb, attack.weapon, attack.name, hp - target.hp - target.temp_hp)
        if target.flags != flags or actor.flags != own_flags:
            self._take_stock()

    def _use(self, deed: Deed) -> None:
        """Any other deed, which may befall anybody. It is entered if the rules count it as an attack."""
        harmful = any(name == "attack" for name in deed.counts_as())
        before = self._foes_hp(deed.actor) if harmful else 0
        self._perform(deed)
        if harmful:
            attack = deed.attack if isinstance(deed, Attacking) else None
            weapon, name = (attack.weapon, attack.name) if attack else ("", deed.label())
            self.ledger.accounts[deed.actor.id].strike(deed.verb, weapon, name, before - self._foes_hp(deed.actor))
        self._take_stock()

    def _perform(self, action: Action) -> None:
        """An action as it finally stands, once nobody wants to amend it."""
        if self.script is None:
            perform(self.game, action)
        else:
            text, faces = action.text(), list[int]()
            self.dice.drawn = faces
            perform(self.game, action)
            self.script.append(" ".join([text, "rolls", *map(str, faces)]) if faces else text)
        if self.game.recall is not None:
            self._answer_offers(True)

    def _answer_offers(self, fleeting: bool) -> None:
        """Put each offer to its creature. Taking one settles those that are left."""
        for offer in self.game.offers:
            if offer.fleeting == fleeting and (deed := self._answer(offer)) is not None:
                if fleeting:
                    self._perform(deed)
                else:
                    self._do(deed)
                return

    def _answer(self, offer: Offer) -> Deed | None:
        actor = self.game.creature(offer.actor)
        if actor is None or (actor.dead and not offer.fleeting):
            return None
        return self.bots.of(actor).answer(self.game, offer, actor)

    def _foes_hp(self, actor: Creature) -> int:
        total = 0
        for other in self.game.creatures:
            total += 0 if other.side == actor.side else other.hp + other.temp_hp
        return total

    def _take_stock(self) -> None:
        self.decided = 0 if self.ledger.sides_up() > 1 else self.decided or self.game.round

    def _vigour(self) -> int:
        """Everyone's HP, and one more for each who lives, so that a death at 0 HP counts as progress."""
        total = 0
        for creature in self.game.creatures:
            total += creature.hp + creature.temp_hp + int(not creature.dead)
        return total

    def _worried(self, creature: Creature) -> bool:
        """Once it is decided, a side has nothing to do unless one of its own is dying."""
        return any(other.is_(DYING) and other.side == creature.side for other in self.game.creatures)

    def _held(self, creatures: list[Creature]) -> bool:
        """Whether those of them who are dying are sure to last, as long as the others keep doing what they do."""
        return all(not creature.is_(DYING) or self.bots.hints.held(self.game, creature) for creature in creatures)

    def _settled(self, calm: int) -> bool:
        if not self.decided:
            return False
        return calm > len(self.game.order) or not any(creature.is_(DYING) for creature in self.game.creatures)
