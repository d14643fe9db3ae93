"""Starting a fight, ending turns and rounds, and finishing (A12)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import clock
from wildtable.core.actions import Action, Verb
from wildtable.core.checks import new_check, roll_open
from wildtable.core.creature import Creature
from wildtable.core.effects import (
    BEAT,
    FIGHT_END,
    FIGHT_START,
    ROUND_END,
    TURN_CLOSING,
    TURN_END,
    TURN_START,
    send_event,
)
from wildtable.core.log import NOTE, TURN, side_part
from wildtable.core.names import quoted

if TYPE_CHECKING:
    from wildtable.core.game import Game


def roll_initiative(game: Game) -> list[str]:
    """Roll initiative for each living creature. Ties go by the game's tie-breaker, and then by the scene's order."""
    ranks, rolls = [], dict[str, list[int]]()
    for place, creature in enumerate(game.creatures):
        if not creature.dead:
            roll = rolls[str(creature.id)] = initiative_roll(game, creature)
            ranks.append((-roll[0], -roll[1], place))
    game.initiative = rolls
    return [game.creatures[rank[2]].name for rank in sorted(ranks)]


def initiative_roll(game: Game, creature: Creature) -> list[int]:
    """Roll one creature's initiative, and return its total and the number that breaks its ties."""
    check = new_check(game, creature, (), "initiative roll")
    tiebreak = game.rules.initiative_bonus(game, check)
    roll_open(game, check)
    if game.logging:
        game.say(NOTE, "{}'s initiative: {}", creature, check.working())
    return [check.total, tiebreak]


def initiative_key(game: Game, creature: Creature) -> str:
    """Return the key of a creature's turn in `State.initiative`: its side, or else its id, which outlasts a name."""
    return creature.side if game.rules.by_sides else str(creature.id)


def update_order(game: Game) -> None:
    """Give newcomers their places in a fight's order, and pass on the turn if its creatures have all left."""
    game.roster_changed = False
    if not game.fighting:
        return
    for creature in game.creatures:
        if game.turn_name(creature) not in game.order:
            _join_order(game, creature)
    if not game.in_turn(game.turn) and _next_turn(game):
        _pass_turn(game)


def _join_order(game: Game, newcomer: Creature) -> None:
    """Roll for a new turn, and put it just before the first that rolled less. So it loses any tie that remains."""
    place = len(game.order)
    if not newcomer.dead:
        roll = game.rules.late_initiative(game, newcomer)
        game.initiative = {**game.initiative, initiative_key(game, newcomer): roll}
        for index, turn in enumerate(game.order):
            creatures = game.in_turn(turn)
            if creatures and game.initiative.get(initiative_key(game, creatures[0]), roll) < roll:
                place = index
                break
    game.order = (*game.order[:place], game.turn_name(newcomer), *game.order[place:])


def acting(game: Game) -> list[Creature]:
    """Return the living creatures whose turn it is."""
    turn = game.turn
    if game.rules.by_sides:
        return [creature for creature in game.creatures if creature.side == turn and not creature.dead]
    for creature in game.creatures:
        if creature.name == turn:
            return [] if creature.dead else [creature]
    return []


def _begin_turn(game: Game, turn: str) -> None:
    game.turn = turn
    creatures = acting(game)
    if game.logging:
        whose = side_part(turn) if game.rules.by_sides else creatures[0] if creatures else game.find(turn) or turn
        game.say(TURN, "Round {}: {} to act", game.round, whose)
    creatures = game.chance.apart(creatures)
    for creature in creatures:
        creature.done_before, creature.done = creature.done, ()
        send_event(game, creature, TURN_START)
    for creature in creatures:
        first_line = len(game.log)
        game.rules.begin_turn(game, creature)
        game.credit_lines(first_line, creature)


def _takes_turn(game: Game, turn: str) -> bool:
    """Return whether a turn is still taken. A side's is while it is in the scene, and a creature's while it lives."""
    by_sides = game.rules.by_sides
    for creature in game.creatures:
        if (creature.side if by_sides else creature.name) == turn:
            return by_sides or not creature.dead
    return False


def _next_turn(game: Game, after: str = "") -> str:
    """Return the first turn that is still taken, of those that come `after` one or else of all, or "" if none is."""
    passed = not after
    for turn in game.order:
        if passed and _takes_turn(game, turn):
            return turn
        passed = passed or turn == after
    return ""


def _end_round(game: Game) -> None:
    clock.advance(game, game.setup.round_seconds)
    for creature in game.chance.apart(game.creatures):
        send_event(game, creature, ROUND_END)
    for creature in game.creatures:
        creature.hurt_by = ()
    game.round += 1


def _pass_turn(game: Game) -> None:
    turn = _next_turn(game, game.turn)
    if not turn:
        _end_round(game)
        turn = _next_turn(game) or game.turn
    _begin_turn(game, turn)


class Start(Action):
    verb = "start"

    def __init__(self, starter: str = "") -> None:
        self.starter = starter

    def refusal(self, game: Game) -> str:
        if game.fighting:
            return "A fight is already on. Finish it before starting another."
        if self.starter and not game.rules.by_sides:
            return "In this game each creature rolls initiative, so no side starts the fight. Write: start"
        if len({creature.side for creature in game.creatures if not creature.dead}) < 2:
            return "A fight needs living creatures on at least two sides."
        return ""

    def apply(self, game: Game) -> None:
        game.say(TURN, "The fight begins")
        game.order = tuple(game.rules.initiative(game, self.starter))
        game.round = 1
        for creature in game.creatures:
            creature.hurt_by = ()
            if game.turn_name(creature) not in game.order:  # the dead roll nothing, and come last if they rise
                game.order += (game.turn_name(creature),)
            send_event(game, creature, FIGHT_START)
            first_line = len(game.log)
            game.rules.begin_fight(game, creature)
            game.credit_lines(first_line, creature)
        _begin_turn(game, game.order[0])

    def text(self) -> str:
        return f"start {quoted(self.starter)}".strip()


class End(Action):
    verb = "end"

    def refusal(self, game: Game) -> str:
        return "" if game.fighting else "There is no turn to end: no fight has started."

    def apply(self, game: Game) -> None:
        creatures = game.chance.apart(acting(game))
        for creature in creatures:
            send_event(game, creature, TURN_CLOSING)
        for creature in creatures:
            send_event(game, creature, TURN_END)
            first_line = len(game.log)
            game.rules.end_turn(game, creature)
            game.credit_lines(first_line, creature)
        _pass_turn(game)


class Finish(Action):
    verb = "finish"

    def refusal(self, game: Game) -> str:
        return "" if game.fighting else "There is no fight to finish."

    def apply(self, game: Game) -> None:
        game.say(TURN, "The fight is over")
        game.round, game.order, game.turn, game.initiative = 0, (), "", {}
        for creature in game.creatures:
            leave_fight(game, creature)


def leave_fight(game: Game, creature: Creature) -> None:
    """Clear everything that a fight has left on a creature."""
    creature.ap, creature.done, creature.done_before, creature.hurt_by = 0, (), (), ()
    for effect in creature.effects:
        if effect.kind.hears & BEAT:
            creature.swap(effect, effect.updated(effect.count, game.clock))
    send_event(game, creature, FIGHT_END)
    first_line = len(game.log)
    game.rules.finish_fight(game, creature)
    game.credit_lines(first_line, creature)


VERBS: Final[list[Verb]] = [
    Verb(
        "start [SIDE]",
        "Begin a fight. Where sides take turns, name the one that started it, or let them roll.",
        lambda args: Start(args.choice("SIDE", args.game.sides(), "a side in this scene")),
        labels={"SIDE": "Started by"},
    ),
    Verb("end", "End the turn.", lambda args: End()),
    Verb("finish", "End the fight.", lambda args: Finish()),
]
