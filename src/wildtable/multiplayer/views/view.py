"""Each seat's view as named parts, already in JSON, made once after each change and shared where they can be."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from wildtable.multiplayer.pending_offers import Pending, pending
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.player_knowledge import PlayerKnowledge
from wildtable.multiplayer.views import prompts
from wildtable.multiplayer.views.scene import Outlook
from wildtable.multiplayer.views.view_types import SceneParts
from wildtable.web.streams import Parts

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room

STAMPS_KEPT = 12  # a command from a view older than these is refused as out of date


class _Shared(NamedTuple):
    parts: Parts
    creatures: list[dict[str, Any]]
    stamp: str


def _encoded(parts: dict[str, Any]) -> Parts:
    return {name: msgspec.Raw(msgspec.json.encode(part)) for name, part in parts.items()}


class Views:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._moments: dict[bool, dict[str, PlayerKnowledge]] = {True: {}, False: {}}
        self.forget()

    def forget(self) -> None:
        self._at = self._room.position
        self._shared: dict[bool, _Shared] = {}
        self._own: dict[str, Parts] = {}
        self._offers: list[Pending] | None = None
        self._seats: tuple[set[str], Parts] | None = None

    def of(self, seat: Seat, online: set[str]) -> Parts:
        shared = self._for_audience(seat.designer)
        if seat.id not in self._own:
            if self._offers is None:
                self._offers = pending(self._room)
            creatures = [each | {"mine": seat.designer or each["player"] == seat.name} for each in shared.creatures]
            own = prompts.parts(self._room, seat, self._offers) | {"creatures": creatures, "stamp": shared.stamp}
            self._own[seat.id] = shared.parts | _encoded(own)
        if self._seats is None or self._seats[0] != online:
            self._seats = online, _encoded({"seats": prompts.seats(self._room, online)})
        return self._own[seat.id] | self._seats[1]

    def scene_parts(self, designer: bool) -> SceneParts:
        return msgspec.convert(msgspec.to_builtins(Outlook(self._room, designer).parts()), SceneParts)

    def stamp(self, seat: Seat) -> str:
        """A name for how things stand. It is made from the view alone, so it can't tell more than the view does."""
        return self._for_audience(seat.designer).stamp

    def spoil_stamps(self) -> None:
        """What was aimed at one scene is never meant for the next."""
        for moments in self._moments.values():
            moments.clear()

    def behind(self, seat: Seat, stamp: str) -> PlayerKnowledge | None:
        """The moment that a recent stamp stood for."""
        return self._moments[seat.designer].get(stamp)

    def _for_audience(self, designer: bool) -> _Shared:
        if self._at != self._room.position:
            self.forget()
        if designer not in self._shared:
            plain = Outlook(self._room, designer).parts()
            parts = _encoded(plain)
            digest = hashlib.sha256(b"".join(map(bytes, parts.values())) + bytes([self._room.queue.state.paused]))
            stamp, moments = digest.hexdigest()[:16], self._moments[designer]
            moments.pop(stamp, None)
            moments[stamp] = self._room.known
            if len(moments) > STAMPS_KEPT:
                del moments[next(iter(moments))]
            self._shared[designer] = _Shared(parts, plain["creatures"], stamp)
        return self._shared[designer]
