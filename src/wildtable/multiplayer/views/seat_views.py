"""Each seat's view. It is built once after each change, and seats share what they can of it."""

import hashlib
from typing import NamedTuple

import msgspec
from msgspec import Raw
from msgspec.structs import asdict, replace

from wildtable.core.numbering import traded_names
from wildtable.multiplayer.command_queue import CommandQueue
from wildtable.multiplayer.pending_offers import Pending, pending
from wildtable.multiplayer.private_notes import PrivateNotes
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge
from wildtable.multiplayer.views import seat_parts
from wildtable.multiplayer.views.action_odds import command_odds
from wildtable.multiplayer.views.log_items import LogItemCache
from wildtable.multiplayer.views.odds_types import CommandOdds
from wildtable.multiplayer.views.preview import preview
from wildtable.multiplayer.views.preview_types import Preview
from wildtable.multiplayer.views.scene_parts import scene_parts
from wildtable.multiplayer.views.view_types import SceneParts, SeatView, TableView, View
from wildtable.table.dispatch import read_for_odds

STAMPS_KEPT = 12  # a command from a view older than these is refused as out of date

EncodedView = dict[str, Raw]
"""The parts of a view by name, each already in JSON."""


class _CachedScene(NamedTuple):
    """What the Designer, or else every other seat, is shown of the scene."""

    parts: SceneParts
    encoded: EncodedView
    stamp: str


def _encode(part: object) -> Raw:
    return Raw(msgspec.json.encode(part))


class _EncodedPart(NamedTuple):
    value: object
    json: Raw
    digest: bytes


class _SceneEncoder:
    """Encodes and hashes one audience's scene. A part that is as it was last time is neither encoded nor hashed."""

    def __init__(self) -> None:
        self._last: dict[str, _EncodedPart] = {}

    def encode(self, parts: SceneParts, paused: bool) -> _CachedScene:
        for name, value in asdict(parts).items():
            if name not in self._last or self._last[name].value != value:
                encoded = _encode(value)
                self._last[name] = _EncodedPart(value, encoded, hashlib.sha256(encoded).digest())
        digest = hashlib.sha256(b"".join([part.digest for part in self._last.values()]) + bytes([paused]))
        return _CachedScene(parts, {name: part.json for name, part in self._last.items()}, digest.hexdigest()[:16])


class SeatViews:
    def __init__(self, queue: CommandQueue, notes: PrivateNotes, campaign_name: str) -> None:
        self._shared, self._queue, self._notes, self._campaign_name = queue.shared, queue, notes, campaign_name
        self._knowledge_by_stamp: dict[bool, dict[str, PlayerKnowledge]] = {True: {}, False: {}}
        """For the Designer (True) and for the other seats, the moments that their latest stamps stood for."""
        self._log_items = {designer: LogItemCache(designer) for designer in (True, False)}
        self._encoders = {designer: _SceneEncoder() for designer in (True, False)}
        self.clear_cache()

    def clear_cache(self) -> None:
        self._position = self._shared.position
        self._scenes: dict[bool, _CachedScene] = {}
        self._encoded: dict[str, tuple[frozenset[str], EncodedView]] = {}
        self._seat_lists: dict[frozenset[str], list[SeatView]] = {}
        self._offers: list[Pending] | None = None

    def of(self, seat: Seat, online: frozenset[str] = frozenset()) -> View:
        """Return a seat's view. `online` has the ids of the seats that are connected."""
        shared, state, scene = self._shared, self._queue.state, self._scene(seat.designer)
        if self._offers is None:
            self._offers = pending(shared)
        if online not in self._seat_lists:
            self._seat_lists[online] = seat_parts.seat_list(shared, online)
        creatures = [replace(each, mine=seat.designer or each.player == seat.name) for each in scene.parts.creatures]
        table = TableView(self._campaign_name, state.paused, state.real_dice, invited=bool(shared.seats.guest.key))
        if seat.designer:
            table.backup_failure = shared.table.campaign.backup_failure
        return View(
            **asdict(replace(scene.parts, creatures=creatures)),
            you=seat_parts.own_seat(self._queue, seat),
            table=table,
            offers=seat_parts.offers(shared, seat, self._offers),
            twists=seat_parts.twists(shared.table.game) if seat.designer else [],
            asks=seat_parts.check_requests(shared, seat),
            waiting=seat_parts.held_commands(shared, seat),
            dice=seat_parts.dice_to_throw(state, seat),
            notes=self._notes.of(seat),
            stamp=scene.stamp,
            seats=self._seat_lists[online],
        )

    def encoded(self, seat: Seat, online: frozenset[str]) -> EncodedView:
        """Return a seat's view in JSON, part by part. A part that seats share is encoded only once."""
        scene = self._scene(seat.designer)
        if seat.id not in self._encoded or self._encoded[seat.id][0] != online:
            common = asdict(scene.parts)
            encoded = {
                name: scene.encoded[name] if name in common and part is common[name] else _encode(part)
                for name, part in asdict(self.of(seat, online)).items()
            }
            self._encoded[seat.id] = online, encoded
        return self._encoded[seat.id][1]

    def scene_parts(self, designer: bool) -> SceneParts:
        """Build the parts that don't depend on the seat. The caller may change all but the log and the walls."""
        recent = self._shared.recent_log
        log = self._log_items[designer].items(recent.entries if designer else recent.told)
        return scene_parts(self._shared, designer, log)

    def preview(self, seat: Seat, creature: str) -> Preview:
        return preview(self._shared, seat, creature, self.stamp(seat))

    def odds(self, seat: Seat, command: str) -> CommandOdds:
        return command_odds(self._shared, seat, read_for_odds(self._shared.game_for(seat), command))

    # Stamps

    def stamp(self, seat: Seat) -> str:
        """Return a name for how things stand. It is a hash of the view, so it can't tell more than the view does."""
        return self._scene(seat.designer).stamp

    def is_out_of_date(self, seat: Seat, stamp: str) -> bool:
        """Return whether the seat's view has changed since that stamp. An empty stamp is never out of date."""
        return stamp not in ("", self.stamp(seat))

    def knowledge_at(self, seat: Seat, stamp: str) -> PlayerKnowledge | None:
        """Return the moment that a recent stamp stood for, unless a name in its view now means another creature."""
        known = self._knowledge_by_stamp[seat.designer].get(stamp)
        if known and traded_names(known.state if seat.designer else known.game, self._shared.table.game):
            return None
        return known

    def forget_stamps(self) -> None:
        """Make every earlier stamp useless, so that a command for one scene never runs in the next."""
        for moments in self._knowledge_by_stamp.values():
            moments.clear()

    def _scene(self, designer: bool) -> _CachedScene:
        if self._position != self._shared.position:
            self.clear_cache()
        if designer not in self._scenes:
            scene = self._encoders[designer].encode(self.scene_parts(designer), self._queue.state.paused)
            stamp, moments = scene.stamp, self._knowledge_by_stamp[designer]
            moments.pop(stamp, None)
            moments[stamp] = self._shared.known
            if len(moments) > STAMPS_KEPT:
                del moments[next(iter(moments))]
            self._scenes[designer] = scene
        return self._scenes[designer]
