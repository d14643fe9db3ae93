"""Playing fights from one starting state, with the table's own rules and a tactic for each side."""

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
from wildtable.lab.recorder import Recorder
from wildtable.lab.results import Results
from wildtable.lab.tactics import Bots

STALLED_ROUNDS: Final = 40  # A fight is a draw after this many rounds in which nobody is worn down any further.
MOST_ROUNDS: Final = 1000
MOST_DEEDS_PER_TURN: Final = 30  # for each creature, in case some game has a free action that never runs out

_END: Final = End()


class SimulatedDice(Chance):
    """Fair dice that count the hit rolls."""

    def __init__(self) -> None:
        super().__init__()
        self.generator = Random(0)
        self.random = self.generator.random
        self.hit_rolls = 0
        self.drawn: list[int] | None = None  # In a replay, the faces of the present action.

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
    """Plays fights on a game, whose state and dice it replaces, so nothing else may use that game.

    The outcome of a fight depends on its seed alone, never on the fights before it.
    """

    def __init__(self, game: Game, tactics: dict[str, str], party: str) -> None:
        self.game = game
        self.start = game.snapshot()
        self.party = party
        self.bots = Bots(game, tactics)
        self.dice = SimulatedDice()
        self.recorder = Recorder(game, party)
        self.commands: list[str] | None = None  # Only a replay notes them.
        self.before_action: Callable[[], None] | None = None  # It may raise, to cancel a run.
        self.decided_in = 0  # the round since which at most one side has had anybody up, or 0
        game.chance, game.brief_refusals = self.dice, True

    def run(self, seeds: range) -> Results:
        """Play one fight for each seed, and return their totals."""
        game = self.game
        game.restore(self.start)
        self.recorder, self.dice.hit_rolls = Recorder(game, self.party), 0
        for seed in seeds:
            self._play_fight(seed)
        return self.recorder.results(self.dice.hit_rolls)

    def replay(self, seed: int) -> list[str]:
        """Play one fight, and return its commands, each with its dice."""
        commands: list[str] = []
        self.commands = commands
        self._play_fight(seed)
        self.commands = self.dice.drawn = None
        return commands

    def _play_fight(self, seed: int) -> None:
        game = self.game
        game.restore(self.start)
        self.dice.generator.seed(seed)
        self.bots.seed(seed)
        self.decided_in, game.check = 0, None
        if game.fighting:
            self._answer_offers(fleeting=True)
            self._note_who_is_up()
            self._answer_offers(fleeting=False)
        else:
            self._play(Start())
        self._play_rounds()
        self.recorder.record_fight(seed, game.winner(), self.decided_in or game.round)

    def _play_rounds(self) -> None:
        game = self.game
        last_round = game.round + MOST_ROUNDS
        last_seen = game.round
        last_progress = game.round  # the last round in which the total health fell to a new low
        lowest = self._total_health()
        safe_turns = 0  # turns in a row, since the fight was decided, that have left nobody at risk
        while not (self.decided_in and self._is_over(safe_turns)):
            creatures = acting(game)
            self._take_turn(creatures)
            safe_turns = safe_turns + 1 if self.decided_in and self._dying_are_safe(creatures) else 0
            if self.decided_in and self._is_over(safe_turns):
                return
            self._play(_END)
            if game.round != last_seen:
                last_seen, health = game.round, self._total_health()
                if health < lowest:
                    lowest, last_progress = health, last_seen
                if last_seen - last_progress >= STALLED_ROUNDS or last_seen >= last_round:
                    return

    def _take_turn(self, creatures: list[Creature]) -> None:
        """Once the fight is decided, a side acts only if one of its own is dying."""
        if creatures and (not self.decided_in or self._side_has_dying(creatures[0].side)):
            tactic, waiting = self.bots.of(creatures[0]), creatures.copy()
            for _ in range(MOST_DEEDS_PER_TURN * len(creatures)):
                deed = tactic.choose(self.game, waiting)
                if deed is None:
                    return
                self._play(deed)

    def _play(self, action: Action) -> None:
        """Perform and record an action, and then every reaction to it."""
        game = self.game
        if self.before_action is not None:
            self.before_action()
        if isinstance(action, Move):
            self._move(action)
        elif isinstance(action, Attacking):
            self._attack(action)
        elif isinstance(action, Deed):
            self._other_deed(action)
        else:
            self._perform(action)
            self._note_who_is_up()
        if game.offers:
            self._answer_offers(fleeting=False)

    def _move(self, move: Move) -> None:
        flags = move.actor.flags
        self._perform(move)
        if move.actor.flags != flags:
            self._note_who_is_up()

    def _attack(self, deed: Attacking) -> None:
        attack, actor, target = deed.chosen(self.game), deed.actor, deed.target
        if attack is None or target is None or attack.diameter or target.side == actor.side:
            self._other_deed(deed)
            return
        own_flags, flags, hp = actor.flags, target.flags, target.hp + target.temp_hp
        self._perform(deed)
        self.recorder.creatures[actor.id].record_attack(
            deed.verb, attack.weapon, attack.name, hp - target.hp - target.temp_hp
        )
        if target.flags != flags or actor.flags != own_flags:
            self._note_who_is_up()

    def _other_deed(self, deed: Deed) -> None:
        """Perform a deed that may affect anybody. It is recorded if the rules count it as an attack."""
        harmful = "attack" in deed.counts_as()
        before = self._foes_hp(deed.actor) if harmful else 0
        self._perform(deed)
        if harmful:
            attack = deed.attack if isinstance(deed, Attacking) else None
            weapon, name = (attack.weapon, attack.name) if attack else ("", deed.label())
            self.recorder.creatures[deed.actor.id].record_attack(
                deed.verb, weapon, name, before - self._foes_hp(deed.actor)
            )
        self._note_who_is_up()

    def _perform(self, action: Action) -> None:
        """Perform an action, and any amends to it, such as rerolls."""
        if self.commands is None:
            perform(self.game, action)
        else:
            text, faces = action.text(), list[int]()
            self.dice.drawn = faces
            perform(self.game, action)
            self.commands.append(" ".join([text, "rolls", *map(str, faces)]) if faces else text)
        if self.game.recall is not None:
            self._answer_offers(fleeting=True)

    def _answer_offers(self, fleeting: bool) -> None:
        """Put each offer to its creature until one is taken. Playing that one deals with the offers that are left."""
        for offer in self.game.offers:
            if offer.fleeting == fleeting and (deed := self._answer(offer)) is not None:
                if fleeting:
                    self._perform(deed)
                else:
                    self._play(deed)
                return

    def _answer(self, offer: Offer) -> Deed | None:
        actor = self.game.creature(offer.actor)
        if actor is None or (actor.dead and not offer.fleeting):
            return None
        return self.bots.of(actor).answer(self.game, offer, actor)

    def _foes_hp(self, actor: Creature) -> int:
        total = 0
        for other in self.game.creatures:
            if other.side != actor.side:
                total += other.hp + other.temp_hp
        return total

    def _note_who_is_up(self) -> None:
        if self.recorder.record_drops() > 1:
            self.decided_in = 0
        elif not self.decided_in:
            self.decided_in = self.game.round

    def _total_health(self) -> int:
        """Return everyone's HP, plus one for each living creature, so that a death at 0 HP counts as progress."""
        total = 0
        for creature in self.game.creatures:
            total += creature.hp + creature.temp_hp + int(not creature.dead)
        return total

    def _side_has_dying(self, side: str) -> bool:
        return any(creature.side == side and creature.is_(DYING) for creature in self.game.creatures)

    def _dying_are_safe(self, creatures: list[Creature]) -> bool:
        """Return whether those who are dying are sure to survive, as long as the others keep tending them."""
        return all(not creature.is_(DYING) or self.bots.hints.held(self.game, creature) for creature in creatures)

    def _is_over(self, safe_turns: int) -> bool:
        """A decided fight is over once nobody is dying, or the dying have been safe for a whole round."""
        return safe_turns > len(self.game.order) or not self.game.anybody_is(DYING)
