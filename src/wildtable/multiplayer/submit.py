"""A typed or tapped command, from a seat that was looking at a certain view."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from wildtable.core.game import Game
from wildtable.multiplayer import shared_turn, undo
from wildtable.multiplayer.death_warning import warn_of_deaths
from wildtable.multiplayer.fingerprint import CHANGED, fingerprint
from wildtable.multiplayer.permissions import permitted
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.views.action_odds import in_words, weigh
from wildtable.refusal import Refusal
from wildtable.table.help import explain

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room

_TABLE_WORD = re.compile(r"(undo|redo|end)|(odds|help)(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)


class Submitted(NamedTuple):
    waiting: str = ""
    lines: list[str] | None = None


def submit(room: Room, seat: Seat, text: str, stamp: str = "", sure: bool = False) -> dict[str, Any]:
    """Without a `stamp`, it is taken to be meant for things as they are."""
    text = text.strip()
    found = _TABLE_WORD.fullmatch(text)
    word, rest = ((found[1] or found[2]).lower(), found[3] or "") if found else ("", "")
    if word == "odds":
        return {"lines": in_words(weigh(room, seat, rest))}
    if word == "help" and not (rest and room.game_for(seat).find(word)):
        return {"lines": explain(room.game_for(seat), rest)}
    room.admit(seat)
    if word == "end" and not seat.designer:
        return done(room, seat, True, stamp)
    stale = _stale(room, seat, stamp)
    if stale and room.queue.taps.get(seat.id) == (text, stamp):
        return {}
    waiting = ""
    if word in ("undo", "redo"):
        if stale:
            raise Refusal(CHANGED)
        undo.step(room, seat, word)
    else:
        action = permitted(room, seat, text).action
        if stale:
            _check_still_meant(room, seat, text, stamp)
        if not sure:
            warn_of_deaths(room.game_for(seat), action)
        waiting = room.queue.enqueue(seat, text)
    room.queue.taps[seat.id] = text, stamp
    return {"waiting": waiting} if waiting else {}


def done(room: Room, seat: Seat, finished: bool, stamp: str = "") -> dict[str, Any]:
    """Said of a turn that is over, it does nothing."""
    room.admit(seat)
    if not _stale(room, seat, stamp) or fingerprint(_as_seen(room, seat, stamp), "end") == fingerprint(
        room.game_for(seat), "end"
    ):
        shared_turn.say_done(room, seat, finished)
    return {}


def _stale(room: Room, seat: Seat, stamp: str) -> bool:
    return stamp not in ("", room.views.stamp(seat))


def _as_seen(room: Room, seat: Seat, stamp: str) -> Game:
    then = room.views.behind(seat, stamp)
    if then is None:
        raise Refusal(CHANGED)
    return then.truth() if seat.designer else then.game


def _check_still_meant(room: Room, seat: Seat, text: str, stamp: str) -> None:
    if fingerprint(_as_seen(room, seat, stamp), text) != fingerprint(room.game_for(seat), text):
        raise Refusal(CHANGED)
