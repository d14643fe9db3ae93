"""The queue of commands. Most run at once; one waits while it would close another seat's offer, or needs real dice."""

from contextlib import suppress

import msgspec

from wildtable.core.actions import Action
from wildtable.core.commands import Command, read_command
from wildtable.core.designer_commands import Narrate
from wildtable.core.game import Game
from wildtable.core.log import SHEET
from wildtable.core.set_field import Set
from wildtable.core.state import State
from wildtable.core.turns import End
from wildtable.multiplayer import pending_offers
from wildtable.multiplayer.entry_annotator import EntryAnnotator
from wildtable.multiplayer.fingerprint import CHANGED, fingerprint
from wildtable.multiplayer.hidden_obstacles import resolve_hidden
from wildtable.multiplayer.permissions import check_allowed
from wildtable.multiplayer.queue_state import SECRET_KEY, HeldCommand, RequestedCheck
from wildtable.multiplayer.real_dice import DiceNeeded, RealDice, check_faces, dice_request
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.entry_extra import told
from wildtable.multiplayer.secrecy.log_filter import Visibility
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.refusal import Refusal
from wildtable.store.campaign import Entry


class CommandQueue:
    """Runs the seats' commands, and holds those that must wait until `run_next_held` finds that they needn't."""

    def __init__(self, shared: SharedTable, annotator: EntryAnnotator) -> None:
        self.shared = shared
        self.state = shared.queue_state
        self.last_submitted: dict[str, tuple[str, str]] = {}
        """Each seat's last command, with the stamp of the view that it was given from."""
        self.notices: dict[str, tuple[int, str]] = {}
        """For each seat, how many of its held commands were dropped, and why the last one was."""
        self._annotator = annotator
        self._saved = msgspec.json.encode(self.state)

    # Adding commands. Both methods return what the command is waiting for, or "" if it ran.

    def add(self, seat: Seat, text: str, command: Command) -> str:
        """Run or hold a command that was parsed from `text` in the seat's own game, and has been allowed there."""
        held = HeldCommand(seat.id, text, shown=text)
        if seat.designer:
            held.faces = command.faces
        else:
            held.own_faces = command.faces
        return self._run_or_hold(held, command.action)

    def add_trusted(self, seat: Seat, action: Action, shown: str = "", ask: RequestedCheck | None = None) -> str:
        """Run or hold an action in the real game that the table has made for the seat, so it needs no permission."""
        held = HeldCommand(seat.id, action.text(), shown or action.text(), trusted=True, aside=action.aside, ask=ask)
        return self._run_or_hold(held, action)

    def _run_or_hold(self, held: HeldCommand, action: Action) -> str:
        if not self._waits_behind_dice(held) and self._run(held, action):
            return ""
        for earlier in self.state.held:
            if earlier.seat == held.seat and earlier.text == held.text:
                return earlier.why
            if earlier.seat == held.seat and not (held.trusted or earlier.trusted):
                raise Refusal(f"Your last command has yet to run. {earlier.why}")
        held.fingerprint, held.ends_turn = fingerprint(self._game_of(held), action), isinstance(action, End)
        self.state.held.append(held)
        return held.why

    # Running them

    def run_next_held(self) -> bool:
        """Run or drop the first held command that need wait no longer. Return whether there was one."""
        return any(self._retry(held) for held in list(self.state.held))

    def _retry(self, held: HeldCommand) -> bool:
        """Try a held command again, and return whether it has left the queue."""
        if self._paused_for(held):
            held.why = "Waiting for the Designer to resume."
            return False
        try:
            command = self._read_if_unchanged(held)
            if self._waits_behind_dice(held):
                return False
            if not held.trusted:
                check_allowed(self.shared, self.shared.seats[held.seat], command)
            if not self._run(held, command.action):
                return False
        except Refusal as refusal:
            self._drop([held], str(refusal))
        self._remove([held])
        return True

    def _read_if_unchanged(self, held: HeldCommand) -> Command:
        """Parse a held command anew, and refuse it if it would no longer do what its sender saw."""
        game = self._game_of(held)
        with suppress(Refusal):
            command = read_command(game, held.text)
            command.action.aside = held.aside
            if fingerprint(game, command.action) == held.fingerprint:
                return command
        raise Refusal(CHANGED)

    def _game_of(self, held: HeldCommand) -> Game:
        """Return the copy of the game that the command is written for."""
        return self.shared.table.game if held.trusted else self.shared.game_for(self.shared.seats[held.seat])

    def _paused_for(self, held: HeldCommand) -> bool:
        return self.state.paused and not self.shared.seats[held.seat].designer

    def _waits_behind_dice(self, held: HeldCommand) -> bool:
        """Return whether another command is ahead with its real dice. If so, this one gives the same reason."""
        first = next((other for other in self.state.held if other.wanted and not self._paused_for(other)), held)
        held.why = first.why
        return first is not held

    def _run(self, held: HeldCommand, action: Action) -> bool:
        """Perform a command's action and return True, or else note in `held` what it has to wait for."""
        shared, table, seat = self.shared, self.shared.table, self.shared.seats[held.seat]
        if not (held.trusted or seat.designer):
            action = resolve_hidden(action, shared.known, table.game)
        if blocking := pending_offers.blocking_offer(shared, seat, action):
            held.why = blocking.why
            return False
        fleeting = {(offer.verb, offer.actor) for offer in table.game.offers if offer.fleeting}
        dice = RealDice(shared, held)
        try:
            with self._annotator.recording(self._visibility(action), action):
                table.perform(action, dice, seat.id)
        except DiceNeeded as needed:
            held.faces, held.own_faces, held.answer = dice.faces_so_far, dice.own_faces_left, []
            held.wanted = dice_request(shared, needed, action)
            held.why = f"Waiting for {shared.seats[held.wanted.seat].name_in_sentence} to roll."
            return False
        self.state.passed = [key for key in self.state.passed if action.leaves_offers_open() and key not in fleeting]
        return True

    def _visibility(self, action: Action) -> Visibility:
        if isinstance(action, Set) and not self.shared.known.shows(action.target.id, SHEET):
            return Visibility.NEVER
        return Visibility.VERBATIM if isinstance(action, Narrate) else Visibility.FILTERED

    # What seats can do about a wait

    def give_faces(self, seat: Seat, request_id: int, faces: list[int]) -> None:
        """Answer a request for real dice. With no faces, the table rolls this seat's for the rest of the command."""
        for held in self.state.held:
            if held.wanted and held.wanted.seat == seat.id and request_id == self.state.rolls.get(seat.id, 0):
                if faces:
                    check_faces(faces, held.wanted.sides)
                else:
                    held.rolled_by_table.append(seat.id)
                held.answer = faces
                self.state.rolls[seat.id] = request_id + 1

    def go_on(self) -> None:
        """Pass every player's offer, and the Designer's too if a player is waiting. Roll every awaited die."""
        player_waits = any(not self.shared.seats[held.seat].designer for held in self.state.held)
        offers = pending_offers.pending(self.shared)
        pending_offers.waive(self.shared, [offer for offer in offers if player_waits or not offer.seat.designer])
        for held in self.state.held:
            if held.wanted:
                held.rolled_by_table.append(held.wanted.seat)

    def cancel(self, seat: Seat, command: str = "") -> None:
        """Withdraw the held command that is shown as `command`, or else all that the seat may withdraw."""
        chosen = [held for held in self.state.held if seat.designer or held.seat == seat.id]
        chosen = [held for held in chosen if command in ("", held.shown)]
        if not seat.designer and any(held.faces for held in chosen):
            raise Refusal("Dice have been thrown for that, so only the Designer can call it off.")
        self._drop(chosen, "The Designer called it off.", seat)
        self.state.asks += [held.ask for held in chosen if held.ask and held.seat == seat.id]

    # Following other changes to the table

    def drop_commands_of_removed_seats(self) -> None:
        """Drop them, and give their notices to the Designer."""
        for held in [held for held in self.state.held if held.seat not in self.shared.seats]:
            held.seat = self.shared.seats.designer.id
            self._drop([held], "Its seat has left the table.")

    def reset(self) -> None:
        """Drop all that was under way, after a change of scene or a restored backup."""
        self._drop(self.state.held, "The table went back, or on to another scene.")
        self.state.passed, self.state.done = [], []
        self.last_submitted.clear()

    def follow_undo_or_redo(self, entry: Entry, before: State) -> None:
        """Drop what was under way. If the players were never told of the entry, they notice nothing now either."""
        shared, state, game = self.shared, self.state, self.shared.table.game
        public = bool(told(entry))
        self._drop([held for held in state.held if public or shared.seats[held.seat].designer], "The table went back.")
        if public:
            state.passed = []
            state.done = [seat for seat in state.done if seat != entry.seat]
        else:
            open_before = {(offer.verb, offer.actor) for offer in before.offers}
            reopened = [offer for offer in pending_offers.pending(shared) if offer.key not in open_before]
            pending_offers.waive(shared, [offer for offer in reopened if not offer.seat.designer])
        if (game.round, game.turn) != (before.round, before.turn) and game.turn == shared.known.turn:
            state.done = []
        self.last_submitted.clear()

    def save(self) -> None:
        """Store the queue's state with the campaign, if it has changed."""
        campaign = self.shared.table.campaign
        self.state.held_at = campaign.entries_made if self.state.held else 0
        if (encoded := msgspec.json.encode(self.state)) != self._saved:
            with suppress(Refusal):  # on a full disk the Designer can still pause; it is saved once there is room
                campaign.secrets[SECRET_KEY] = self.state
                self._saved = encoded

    def _drop(self, dropped: list[HeldCommand], why: str, by: Seat | None = None) -> None:
        """Remove commands without running them, and tell each sender other than the seat that dropped them."""
        for held in dropped:
            if not by or held.seat != by.id:
                count = self.notices.get(held.seat, (0, ""))[0] + 1
                self.notices[held.seat] = count, f"“{held.shown}” didn't happen. {why}"
            if held.ends_turn:  # a seat that takes back its own Done leaves the others done
                own = by is not None and held.seat == by.id and held.trusted
                self.state.done = [seat for seat in self.state.done if own and seat != held.seat]
        self._remove(dropped)

    def _remove(self, gone: list[HeldCommand]) -> None:
        self.state.held = [held for held in self.state.held if not any(held is each for each in gone)]
