"""Which commands a seat may give. A player's are judged in the game as they know it, so no refusal tells a secret."""

from wildtable.core.actions import Action, Deed
from wildtable.core.commands import Command
from wildtable.core.moving import Move
from wildtable.grid.squares import NOWHERE
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.refusal import Refusal


def refuse_if_paused(shared: SharedTable, seat: Seat) -> None:
    """Refuse a player any change while the game is paused."""
    if shared.queue_state.paused and not seat.designer:
        raise Refusal("The Designer has paused the game.")


def check_allowed(shared: SharedTable, seat: Seat, command: Command) -> None:
    """Refuse a command, parsed in the seat's own game, unless the seat may give it and the rules allow it there."""
    if not seat.designer:
        _check_player_may_give(shared, seat, command)
    if refusal := command.action.refusal(shared.game_for(seat)):
        raise Refusal(refusal if seat.designer else _unexplored_goal(shared.known, command.action) or refusal)


def _unexplored_goal(known: PlayerKnowledge, action: Action) -> str:
    """Return the refusal for a deed that is aimed at unexplored ground, which the players' game takes for wall."""
    if not isinstance(action, Deed) or action.barred(known.game):
        return ""
    for square in action.stops if isinstance(action, Move) else [action.aim()]:
        if square != NOWHERE and known.is_unexplored(square):
            return f"{known.game.board.name(square)} is unexplored. Go where it can be seen first."
    return ""


def _check_player_may_give(shared: SharedTable, seat: Seat, command: Command) -> None:
    actor = command.args.subject
    if actor is None:
        raise Refusal(f"Only the Designer can use “{command.verb.name}”.")
    if not shared.controls(seat, actor):
        raise Refusal(f"{actor.name} is not yours to play.")
    if command.forced:
        raise Refusal("Only the Designer can force a command.")
    for clause, permission in command.verb.permissions.items():
        if permission.designer_only and command.args.has(clause):
            raise Refusal(f"Only the Designer can {permission.action}.")
    if command.faces and not shared.queue_state.real_dice:
        raise Refusal("The Designer hasn't allowed real dice, so leave out “rolls”.")
