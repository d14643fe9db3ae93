"""An open campaign with people at it, and everything that they can do there."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.dice import Roll
from wildtable.multiplayer import free_rolls, joining, pending_offers, permissions, requested_checks, shared_turn
from wildtable.multiplayer.cache_warming import warming_job
from wildtable.multiplayer.command_queue import CommandQueue
from wildtable.multiplayer.entry_annotator import EntryAnnotator
from wildtable.multiplayer.pending_offers import Pending
from wildtable.multiplayer.private_notes import PrivateNotes
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy import creature_secrets, fog
from wildtable.multiplayer.secrecy.creature_secrets import Shown
from wildtable.multiplayer.secrecy.log_history import RecentLog
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge
from wildtable.multiplayer.shared_table import Position, SharedTable
from wildtable.multiplayer.submit import Submission, Submitted, turn_has_changed
from wildtable.multiplayer.views.action_odds import odds_job
from wildtable.multiplayer.views.odds_types import CommandOdds
from wildtable.multiplayer.views.preview import preview_job
from wildtable.multiplayer.views.preview_types import Preview
from wildtable.multiplayer.views.seat_views import SeatViews
from wildtable.refusal import Refusal
from wildtable.table import Table
from wildtable.table.dispatch import read_for_odds


class Room:
    """Each operation raises `Refusal` or makes its change, and either way ends with `settle`.

    Code that changes `table` directly calls `settle` itself afterwards.
    """

    def __init__(self, table: Table, name: str) -> None:
        self._shared = shared = SharedTable(table)
        self._annotator = EntryAnnotator(shared)
        self._notes = PrivateNotes(table)
        self.table = table
        self.name = name
        self.seats = shared.seats
        self.queue = CommandQueue(shared, self._annotator)
        self.views = SeatViews(self.queue, self._notes, name)
        self.watchers: list[Callable[[], None]] = []
        """Each is called after any change."""
        shared.on_new_scene += [self.queue.reset, self.views.forget_stamps]
        shared.on_undo_or_redo.append(self.queue.follow_undo_or_redo)
        shared.on_restore.append(self.queue.reset)
        table.annotate = self._annotator.annotate

    # How things stand

    @property
    def position(self) -> Position:
        """A value that differs after every entry, undo, redo and restored backup."""
        return self._shared.position

    @property
    def known(self) -> PlayerKnowledge:
        """What the players know now."""
        return self._shared.known

    @property
    def recent_log(self) -> RecentLog:
        return self._shared.recent_log

    def game_for(self, seat: Seat) -> Game:
        """Return the open scene as the seat knows it."""
        return self._shared.game_for(seat)

    def controls(self, seat: Seat, creature: Creature) -> bool:
        return self._shared.controls(seat, creature)

    def pending_offers(self) -> list[Pending]:
        """Return the reactions and rerolls that somebody has yet to take or pass."""
        return pending_offers.pending(self._shared)

    def preview_job(self, seat: Seat, creature: str) -> Callable[[], Preview]:
        """Return a function that works out a creature's preview as of now, in any thread."""
        return preview_job(self._shared, seat, creature, self.views.stamp(seat))

    def odds_job(self, seat: Seat, text: str) -> Callable[[], CommandOdds]:
        """Return a function that works out a command's odds as of now, in any thread."""
        return odds_job(self._shared, seat, read_for_odds(self.game_for(seat), text))

    def warming_job(self, seat: Seat, text: str) -> Callable[[], None] | None:
        """Return a function to run in a thread before a command is submitted, if the command would be slow without."""
        return warming_job(self._shared, seat, text)

    def refuse_if_paused(self, seat: Seat) -> None:
        """Refuse a player while the game is paused."""
        permissions.refuse_if_paused(self._shared, seat)

    def settle(self) -> None:
        """Run whatever no longer has to wait, save the queue, and tell the watchers that views may have changed."""
        self._shared.update_party()
        self.queue.drop_commands_of_removed_seats()
        while self.queue.run_next_held() or shared_turn.end_if_all_are_done(self.queue):
            pass
        shared_turn.forget_finished_turn(self._shared)
        self.queue.save()
        self.views.clear_cache()
        for watcher in self.watchers:
            watcher()

    @contextmanager
    def _settling(self) -> Iterator[None]:
        try:
            yield
        finally:
            self.settle()

    # Playing

    def submit(self, seat: Seat, text: str, stamp: str = "", *, sure: bool = False) -> Submitted:
        """Answer a typed command, `undo`, `redo`, `odds` and `help` included.

        `stamp` names the view that the seat was looking at; without one, the command is meant for things as they are.
        `sure` skips the warning before time passes that could kill.
        """
        with self._settling():
            return Submission(self.queue, self.views, seat, text, stamp, sure).answer()

    def say_done(self, seat: Seat, done: bool = True, stamp: str = "") -> None:
        """Finish with the turn, or take that back. It does nothing if the turn that `stamp` showed is over."""
        with self._settling():
            self.refuse_if_paused(seat)
            if not turn_has_changed(self._shared, self.views, seat, stamp):
                shared_turn.say_done(self.queue, seat, done)

    def pass_offers(self, seat: Seat, creature: str = "") -> None:
        """Decline the seat's offers, or one creature's. The Designer may name any creature."""
        with self._settling():
            self.refuse_if_paused(seat)
            pending_offers.pass_offers(self._shared, seat, creature)

    def waive(self, offers: list[Pending]) -> None:
        """Decline just these offers, whoever they belong to."""
        with self._settling():
            pending_offers.waive(self._shared, offers)

    def cancel(self, seat: Seat, command: str = "") -> None:
        """Withdraw one held command, or all that the seat may withdraw."""
        with self._settling():
            self.refuse_if_paused(seat)
            self.queue.cancel(seat, command)

    def give_faces(self, seat: Seat, request_id: int, faces: list[int]) -> None:
        """Answer a request for real dice. With no faces, the table rolls for the rest of that command."""
        with self._settling():
            self.refuse_if_paused(seat)
            self.queue.give_faces(seat, request_id, faces)

    def answer_check(self, seat: Seat, check_id: int, *, withdraw: bool = False) -> None:
        """Make a check that the Designer called for or, as the Designer, withdraw it."""
        with self._settling():
            self.refuse_if_paused(seat)
            requested_checks.answer(self.queue, seat, check_id, withdraw)

    def roll(self, seat: Seat, dice: str, *, secret: bool = False) -> Roll:
        """Roll any dice into the log. A secret roll goes into the Designer's log only."""
        with self._settling():
            self.refuse_if_paused(seat)
            return free_rolls.roll(self.table, self._annotator, seat, dice, secret)

    def write_notes(self, seat: Seat, text: str) -> None:
        with self._settling():
            self._notes.write(seat, text)

    def set_preferences(
        self, seat: Seat, *, name: str | None = None, real_dice: bool | None = None, always_pass: bool | None = None
    ) -> None:
        """Change those of a seat's own settings that are given."""
        with self._settling():
            if real_dice and not (seat.designer or self.queue.state.real_dice):
                raise Refusal("The Designer hasn't allowed real dice.")
            self.seats.update(seat, name, real_dice, always_pass)

    # The Designer's operations. It is for the caller to see that nobody else uses them.

    def set_switches(
        self, *, paused: bool | None = None, real_dice: bool | None = None, fog_on: bool | None = None
    ) -> None:
        """Change those of the table's switches that are given. Fog belongs to the open scene."""
        with self._settling():
            if fog_on is not None and fog_on != fog.has_fog(self.table.game):
                fog.switch_fog(self.table, fog_on, self.table.scenes.current)
            if paused is not None:
                self.queue.state.paused = paused
            if real_dice is not None:
                self.queue.state.real_dice = real_dice

    def set_secrets(self, creature: str, *, hidden: bool | None = None, shown: Shown | None = None) -> None:
        """Hide or reveal a creature, or change how much of its sheet the players are shown."""
        with self._settling():
            creature_secrets.set_secrets(self.table, creature, hidden, shown)

    def request_check(
        self, skills: list[str], creatures: list[str], dt: int | None = None, *, secret: bool = False
    ) -> None:
        """Call for a check from the named creatures or, with no names, from the whole party."""
        with self._settling():
            requested_checks.request(self.queue, self._annotator, creatures, skills, dt, secret)

    def go_on(self) -> None:
        """Pass the offers and roll the dice that play is waiting for."""
        with self._settling():
            self.queue.go_on()

    # Seats

    def invite(self, open: bool = True) -> None:
        """Open the invitation, or close it so that its key never works again. Those who have a seat keep it."""
        with self._settling():
            self.seats.set_invitation(open)

    def join(self, seat: Seat, name: str = "", hero: str = "", *, watch: bool = False) -> Seat:
        """Seat a guest as a player or a spectator, with a free hero if one is named. Return the caller's seat."""
        with self._settling():
            return joining.join(self._shared, seat, name, hero, watch)

    def seat_with(self, seat: Seat, creature: str, name: str = "") -> Seat:
        """Give a creature to a seat, or to a new one if the caller is a guest. Return the seat that has it."""
        with self._settling():
            return joining.seat_with(self._shared, seat, creature, name)

    def assign(self, seat: Seat, creatures: list[str]) -> None:
        """Leave a seat with just these creatures of the open scene."""
        with self._settling():
            self.seats.assign(seat, [self.table.game[name] for name in creatures])

    def rename_seat(self, seat: Seat, name: str) -> None:
        with self._settling():
            self.seats.rename(seat, name)

    def remove_seat(self, seat: Seat) -> None:
        with self._settling():
            self.seats.remove(seat)

    def renew_key(self, seat: Seat) -> None:
        """Give a player's seat a new key, as for a new phone. The old key stops working."""
        with self._settling():
            self.seats.renew_key(seat)
