"""What a player may ask for. It is judged in the game as they know it, so no refusal gives a secret away."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.commands import Command, read_command
from wildtable.multiplayer.seats import Seat
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room

DESIGNERS_CLAUSES = {
    "dt": "set a DT",
    "bonus": "give a bonus",
    "advantage": "give advantage",
    "disadvantage": "give disadvantage",
    "cover": "rule on cover",
    "durability": "state a durability",
}


def permitted(room: Room, seat: Seat, text: str) -> Command:
    """The command in the seat's own game, if the seat may give it and the rules allow it there."""
    game = room.game_for(seat)
    command = read_command(game, text)
    if not seat.designer:
        _check_authority(room, seat, command)
    if refusal := command.action.refusal(game):
        raise Refusal(refusal)
    return command


def _check_authority(room: Room, seat: Seat, command: Command) -> None:
    actor = command.args.subject
    if actor is None:
        raise Refusal(f"Only the Designer can use “{command.verb.name}”.")
    if not room.controls(seat, actor):
        raise Refusal(f"{actor.name} is not yours to play.")
    if command.forced:
        raise Refusal("Only the Designer can force a command.")
    for clause, what in DESIGNERS_CLAUSES.items():
        if command.args.has(clause):
            raise Refusal(f"Only the Designer can {what}.")
    if command.faces and not room.queue.state.real_dice:
        raise Refusal("The Designer hasn't allowed real dice, so leave out “rolls”.")
