"""From what a player meant to what really happens: a move or a shot stops at whatever they didn't know was there."""

from contextlib import suppress

from wildtable.core.actions import Action, Deed
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.doors import HandleDoor
from wildtable.core.game import Game
from wildtable.core.log import NOTE
from wildtable.core.moving import Move
from wildtable.core.placement import square_of
from wildtable.core.reach import blocker_toward
from wildtable.grid.squares import NOWHERE
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge
from wildtable.refusal import Refusal


class MoveUntilBlocked(Action):
    """Makes as much of a move as is possible, if any, and then reveals the creature that stopped it."""

    def __init__(self, meant: Deed, actor: Creature, found: Creature, move: Move | None) -> None:
        self.actor = actor
        self.found = found
        self.move = move
        self.reaction = move is None  # nothing was done, so no offer closes
        self.typed = move.text() if move else meant.text()

    def refusal(self, game: Game) -> str:
        return self.move.refusal(game) if self.move else ""

    def apply(self, game: Game) -> None:
        if self.move:
            self.move.perform(game)
        game.rewrite(self.found, {"hidden": None})
        game.say(NOTE, "{} finds {} in the way", self.actor, self.found)


def resolve_hidden(meant: Action, known: PlayerKnowledge, game: Game) -> Action:
    """Return the action in the real game, for one that has just been allowed in the players' copy."""
    assert isinstance(meant, Deed), "players have only their creatures' deeds"
    actor = game[meant.actor.name]
    with suppress(Refusal):  # its sentence could tell a secret
        if isinstance(meant, Move):
            action = _real_move(meant, actor, known, game)
        else:
            action = _real_deed(meant, actor, known, game)
        if action and not action.refusal(game):
            return action
    raise Refusal(f"Something that {actor.name} doesn't know of prevents that. Ask the Designer.")


def _unseen_by_square(known: PlayerKnowledge, game: Game) -> dict[int, Creature]:
    return {square_of(other): other for other in game.creatures if other.id not in known.seen and not other.dead}


def _real_move(meant: Move, actor: Creature, known: PlayerKnowledge, game: Game) -> Action | None:
    """Follow the route that the player was shown as far as it goes, even if the real scene has a better one."""
    shown = meant.plan(known.game)
    assert shown is not None, "the move was allowed"
    unseen, path, found = _unseen_by_square(known, game), list[int](), None
    for square in shown.route.squares():
        if square not in game.board.steps(path[-1] if path else square_of(actor)) or (found := unseen.get(square)):
            break
        path.append(square)
    while path and game.occupant(path[-1]):
        path.pop()
    move = _move_along(path, actor, game) if path else None
    return MoveUntilBlocked(meant, actor, found, move) if found else move


def _move_along(path: list[int], actor: Creature, game: Game) -> Move:
    """Return a move along just that path. It names only its goal if that gives the same path."""
    direct = Move(actor, game.board, path[-1:])
    direct.fixed_plan = direct.plan(game)
    if direct.fixed_plan and direct.fixed_plan.route.squares() == path:
        return direct
    return Move(actor, game.board, path)


def _real_deed(meant: Deed, actor: Creature, known: PlayerKnowledge, game: Game) -> Action:
    if isinstance(meant, HandleDoor) and meant.door is not None:  # players number only the doors that they know
        return HandleDoor(game, actor, meant.verb, known.explored_map.real_indexes[meant.door])
    action = read_command(game, meant.text()).action
    if meant.aim() != NOWHERE and action.refusal(game):
        found = blocker_toward(game, actor, meant.aim()) or _unseen_by_square(known, game).get(meant.aim())
        if found and found.id not in known.seen:
            return MoveUntilBlocked(meant, actor, found, None)
    return action
