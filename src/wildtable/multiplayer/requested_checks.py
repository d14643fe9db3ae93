"""The Designer calls for a check: openly, for each player to roll, or in secret."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.checks import MakeCheck
from wildtable.core.commands import read_command
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.core.names import quoted
from wildtable.multiplayer.queue_state import Ask
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.log_filter import Visibility
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room


def call_for(room: Room, names: list[str], skills: list[str], dt: int | None, secret: bool) -> None:
    """Without names, it is for all of the party who are alive."""
    game, state = room.table.game, room.queue.state
    names = names or [each.name for each in game.creatures if each.id in room.known.party and not each.dead]
    if not names:
        raise Refusal("The scene has no party, so say who is to make the check.")
    words = " ".join(["check", *map(quoted, skills), *([] if dt is None else ["dt", str(dt)])])
    checks = [_read(game, f"{quoted(game[name].name)} {words}") for name in dict.fromkeys(names)]
    if secret:
        with room.told(Visibility.NEVER):
            room.table.edit(f"In secret, {listing(names)}: {words}", lambda copy: _roll_all(copy, checks))
        return
    for check in checks:
        if room.seats.owner(check.actor).designer:
            room.queue.enqueue(room.seats.designer, check.text(), trusted=True)
        else:
            state.asks_ever += 1
            state.asks = [ask for ask in state.asks if (ask.creature, ask.label) != (check.actor.name, check.label())]
            state.asks.append(
                Ask(state.asks_ever, room.table.scene_index.open, check.actor.name, check.label(), check.text())
            )


def _read(game: Game, text: str) -> MakeCheck:
    check = read_command(game, text).action
    if not isinstance(check, MakeCheck):
        raise Refusal("That is not a check.")
    if refusal := check.refusal(game):
        raise Refusal(refusal)
    return check


def _roll_all(game: Game, checks: list[MakeCheck]) -> None:
    """Nobody is offered a reroll, which would tell them that they had rolled."""
    for check in checks:
        _read(game, check.text()).apply(game)


def standing(room: Room) -> list[Ask]:
    """Those that can still be answered."""
    game, scene = room.table.game, room.table.scene_index.open
    return [
        ask for ask in room.queue.state.asks if ask.scene == scene and (c := game.find(ask.creature)) and not c.dead
    ]


def answer(room: Room, seat: Seat, id: int, withdraw: bool = False) -> None:
    """An ask that is gone has been answered already, as by a double tap."""
    for ask in standing(room):
        if ask.id == id:
            if not room.controls(seat, room.table.game[ask.creature]) or (withdraw and not seat.designer):
                raise Refusal("That is not yours to answer.")
            if not withdraw:
                room.queue.enqueue(seat, ask.command, trusted=True)
            room.queue.state.asks.remove(ask)
