"""The queue of commands. Most run at once; one waits while it would close another seat's offer, or needs real dice."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from wildtable.core.actions import Action
from wildtable.core.amends import Amend
from wildtable.core.attacks import Attacking
from wildtable.core.chance import DESIGNER
from wildtable.core.commands import read_command
from wildtable.core.designer_commands import Narrate
from wildtable.core.log import GUARD, SHEET
from wildtable.core.set_field import Set
from wildtable.core.state import State
from wildtable.multiplayer import pending_offers, shared_turn
from wildtable.multiplayer.fingerprint import CHANGED, fingerprint
from wildtable.multiplayer.hidden_obstacles import resolve_hidden
from wildtable.multiplayer.permissions import permitted
from wildtable.multiplayer.queue_state import Held, QueueState, Wanted
from wildtable.multiplayer.real_dice import RealDice, Unthrown, check_faces
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.log_filter import Visibility
from wildtable.multiplayer.secrecy.log_history import told
from wildtable.multiplayer.views.action_odds import diameter
from wildtable.refusal import Refusal
from wildtable.store.campaign import Entry

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room


class CommandQueue:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.state = msgspec.convert(room.table.campaign.secrets.get("floor", {}), QueueState)
        self._saved = msgspec.json.encode(self.state)
        if self.state.held and self.state.held_at != room.table.campaign.done:
            self.state.held, self.state.done = [], []
        self.taps: dict[str, tuple[str, str]] = {}
        """Each seat's last command, with the stamp of the view that it was given from."""
        self.notices: dict[str, tuple[int, str]] = {}
        """For each seat, how many of its held commands came to nothing, and why the last one did."""

    def enqueue(self, seat: Seat, text: str, *, trusted: bool = False) -> str:
        """Run a command, or else hold it and say what for."""
        held = Held(seat.id, text, trusted)
        if not trusted:
            faces = permitted(self._room, seat, text).faces
            held.faces, held.own_faces = (faces, []) if seat.designer else ([], faces)
        if self._run(held):
            return ""
        for earlier in self.state.held:
            if earlier.seat == seat.id and earlier.text == text:
                return earlier.why
            if earlier.seat == seat.id and not (trusted or earlier.trusted):
                raise Refusal(f"Your last command has yet to run. {earlier.why}")
        held.fingerprint = self._gist(held)
        self.state.held.append(held)
        return held.why

    def advance(self) -> None:
        """Run whatever need wait no longer, and save how things stand."""
        state = self.state
        for held in [held for held in state.held if held.seat not in self._room.seats]:
            held.seat = self._room.seats.designer.id
            self._drop([held], "Its seat has left the table.")
        while any(self._retry(held) for held in list(state.held)) or shared_turn.end_if_all_are_done(self._room):
            pass
        if state.done and state.turn != shared_turn.turn_key(self._room):
            state.done = []
        state.held_at = self._room.table.campaign.done if state.held else 0
        if (encoded := msgspec.json.encode(state)) != self._saved:
            with suppress(Refusal):  # on a full disk the Designer can still pause; it is saved once there is room
                self._room.table.campaign.secrets["floor"] = state
                self._saved = encoded

    def forget(self) -> None:
        """After a change of scene or a restored backup, nothing that was under way stands."""
        self._drop(self.state.held, "The table went back, or on to another scene.")
        self.state.passed, self.state.done = [], []
        self.taps.clear()

    def step_over(self, entry: Entry, was: State) -> None:
        """After undo or redo. If the players never heard of the entry, they notice nothing now."""
        room, state, game = self._room, self.state, self._room.table.game
        heard = bool(told(entry))
        self._drop([held for held in state.held if heard or room.seats[held.seat].designer], "The table went back.")
        if heard:
            state.passed = []
        else:
            stood = {(offer.verb, offer.actor) for offer in was.offers}
            state.passed += [
                each.key for each in pending_offers.pending(room) if not each.seat.designer and each.key not in stood
            ]
        if (game.round, game.turn) != (was.round, was.turn) and game.turn == room.known.turn:
            state.done = []
        state.done = [seat for seat in state.done if seat != entry.seat or not heard]
        self.taps.clear()

    def _drop(self, dropped: list[Held], why: str, by: Seat | None = None) -> None:
        """Their senders are told, unless it is their own doing."""
        for held in dropped:
            if not by or held.seat != by.id:
                count = self.notices.get(held.seat, (0, ""))[0] + 1
                self.notices[held.seat] = count, f"“{self.shown(held)}” didn't happen. {why}"
            if held.text == "end":
                self.state.done = []
        self._remove(dropped)

    def _remove(self, gone: list[Held]) -> None:
        self.state.held = [held for held in self.state.held if not any(held is each for each in gone)]

    def _retry(self, held: Held) -> bool:
        """Whether it has left the queue."""
        if self._suspended(held):
            held.why = "Waiting for the Designer to resume."
            return False
        try:
            if self._gist(held) != held.fingerprint:
                raise Refusal(CHANGED)
            if not self._run(held):
                return False
        except Refusal as refusal:
            self._drop([held], str(refusal))
        self._remove([held])
        return True

    def _suspended(self, held: Held) -> bool:
        return self.state.paused and not self._room.seats[held.seat].designer

    def shown(self, held: Held) -> str:
        """A check that the Designer called for keeps its DT to itself until it is rolled."""
        return held.text.rsplit(" dt ", 1)[0] if held.trusted else held.text

    def _gist(self, held: Held) -> str:
        room = self._room
        return fingerprint(room.table.game if held.trusted else room.game_for(room.seats[held.seat]), held.text)

    def _action(self, held: Held, seat: Seat) -> Action:
        room = self._room
        if held.trusted:
            return read_command(room.table.game, held.text).action
        meant = permitted(room, seat, held.text).action
        return meant if seat.designer else resolve_hidden(meant, room.known, room.table.game)

    def _run(self, held: Held) -> bool:
        room, state = self._room, self.state
        seat = room.seats[held.seat]
        throwing = next((other for other in state.held if other.wanted and not self._suspended(other)), held)
        if throwing is not held:
            held.why = throwing.why
            return False
        action = self._action(held, seat)
        if blocking := pending_offers.in_the_way(room, seat, action):
            held.why = blocking.why
            return False
        fleeting = {(offer.verb, offer.actor) for offer in room.table.game.offers if offer.fleeting}
        chance = RealDice(room.table.dice(), held, partial(self._awaited, seat), state.real_dice)
        try:
            with room.told(self._manner(action), area=diameter(action) > 0):
                room.table.perform(action, chance, seat.id)
        except Unthrown as unthrown:
            held.faces, held.own_faces, held.answer = unthrown.so_far, chance.own_left, []
            held.wanted = self._wanted(unthrown, action)
            held.why = f"Waiting for {room.seats[held.wanted.seat].called} to roll."
            return False
        state.passed = [key for key in state.passed if action.reaction and key not in fleeting]
        return True

    def _manner(self, action: Action) -> Visibility:
        if isinstance(action, Set) and not self._room.known.shows(action.target.id, SHEET):
            return Visibility.NEVER
        return Visibility.VERBATIM if isinstance(action, Narrate) else Visibility.FILTERED

    def _thrower(self, who: int) -> Seat:
        creature = self._room.table.game.creature(who)
        return self._room.seats.owner(creature) if creature else self._room.seats.designer

    def _awaited(self, by: Seat, who: int, about: int) -> Seat | None:
        """For a player to wait on the dice of somebody unseen, or to throw its damage, would give it away."""
        thrower = self._thrower(who)
        in_view = {who, about} <= {DESIGNER, *self._room.known.seen}
        return thrower if in_view or (by.designer and thrower.designer) else None

    def _wanted(self, unthrown: Unthrown, action: Action) -> Wanted:
        room, seat = self._room, self._thrower(unthrown.who)
        creature = room.table.game.creature(unthrown.who)
        aimed = action.amended if isinstance(action, Amend) else action
        target = aimed.target if isinstance(aimed, Attacking) else None
        open_dt = seat.designer or target is None or room.known.shows(target.id, GUARD)
        text = f"{unthrown.words}, DT {unthrown.dt}" if unthrown.dt is not None and open_dt else unthrown.words
        return Wanted(seat.id, creature.name if creature else None, unthrown.label, text, unthrown.sides)

    # What seats do about a wait

    def give_faces(self, seat: Seat, id: int, faces: list[int]) -> None:
        """With no faces, the table rolls this seat's dice for the rest of the command."""
        for held in self.state.held:
            if held.wanted and held.wanted.seat == seat.id and id == self.state.rolls.get(seat.id, 0):
                if faces:
                    check_faces(faces, held.wanted.sides)
                held.answer = faces
                held.unthrown += [] if faces else [seat.id]
                self.state.rolls[seat.id] = id + 1

    def pass_offers(self, seat: Seat, creature: str = "") -> None:
        """The Designer may pass for any creature by naming it."""
        for each in pending_offers.pending(self._room):
            named = each.creature.name == creature
            if (each.seat is seat and (named or not creature)) or (named and seat.designer):
                self.state.passed.append(each.key)

    def go_on(self) -> None:
        """The Designer's override: every player's offer is passed, and every awaited die is rolled."""
        waiting = any(not self._room.seats[held.seat].designer for held in self.state.held)
        self.state.passed += [
            each.key for each in pending_offers.pending(self._room) if waiting or not each.seat.designer
        ]
        for held in self.state.held:
            held.unthrown += [held.wanted.seat] if held.wanted else []

    def cancel(self, seat: Seat, command: str = "") -> None:
        """All that the seat may withdraw, or just that command."""
        mine = [held for held in self.state.held if seat.designer or (held.seat == seat.id and not held.trusted)]
        mine = [held for held in mine if command in ("", self.shown(held))]
        if not seat.designer and any(held.faces for held in mine):
            raise Refusal("Dice have been thrown for that, so only the Designer can call it off.")
        self._drop(mine, "The Designer called it off.", seat)
