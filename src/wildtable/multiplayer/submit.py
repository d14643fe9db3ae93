"""Answering a typed or tapped command from a seat, whose view may be a moment out of date."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from wildtable.core.actions import Action
from wildtable.core.commands import Command, read_command
from wildtable.core.game import Game
from wildtable.core.turns import End
from wildtable.multiplayer import shared_turn
from wildtable.multiplayer.command_queue import CommandQueue
from wildtable.multiplayer.death_warning import warn_of_deaths
from wildtable.multiplayer.fingerprint import CHANGED, fingerprint
from wildtable.multiplayer.permissions import check_allowed, refuse_if_paused
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.multiplayer.undo_permissions import check_may_redo, check_may_undo
from wildtable.multiplayer.views.action_odds import odds_job
from wildtable.multiplayer.views.odds_wording import odds_sentences
from wildtable.multiplayer.views.seat_views import SeatViews
from wildtable.refusal import Refusal
from wildtable.table.dispatch import dispatch


class Submitted(NamedTuple):
    """What came of a command that wasn't refused."""

    waiting: str = ""
    """What it is waiting for, if it was held."""
    answer: Callable[[], list[str]] | None = None
    """It works out the answer to `help` or `odds`, in any thread."""

    @property
    def lines(self) -> list[str] | None:
        return self.answer() if self.answer else None


class Submission:
    """One line from one seat. It is the `CommandHandler` that the table's dispatcher calls back."""

    def __init__(self, queue: CommandQueue, views: SeatViews, seat: Seat, text: str, stamp: str, sure: bool) -> None:
        self._shared, self._queue, self._views = queue.shared, queue, views
        self._seat, self._text, self._stamp, self._sure = seat, text.strip(), stamp, sure
        self._out_of_date = views.is_out_of_date(seat, stamp)

    def answer(self) -> Submitted:
        return dispatch(self._shared.game_for(self._seat), self._text, self)

    def help(self, lines: list[str]) -> Submitted:
        return Submitted(answer=lambda: lines)

    def odds(self, command: Command) -> Submitted:
        work_out = odds_job(self._shared, self._seat, command)
        return Submitted(answer=lambda: odds_sentences(work_out()))

    def before_change(self) -> Submitted | None:
        """Refuse a player during a pause, and ignore the second half of a double tap."""
        refuse_if_paused(self._shared, self._seat)
        repeated = self._queue.last_submitted.get(self._seat.id) == (self._text, self._stamp)
        return Submitted() if repeated and self._out_of_date else None

    def undo(self) -> Submitted:
        self._refuse_if_out_of_date()
        check_may_undo(self._shared, self._seat)
        self._shared.table.undo()
        return self._accepted()

    def redo(self) -> Submitted:
        self._refuse_if_out_of_date()
        check_may_redo(self._seat)
        self._shared.table.redo()
        return self._accepted()

    def play(self, command: Command) -> Submitted:
        shared, seat, action = self._shared, self._seat, command.action
        if isinstance(action, End) and not (seat.designer or command.forced or command.faces):
            if not turn_has_changed(shared, self._views, seat, self._stamp):
                shared_turn.say_done(self._queue, seat, True)  # from a player, `end` only finishes their share
            return Submitted()
        check_allowed(shared, seat, command)
        if self._out_of_date and not self._means_the_same(action):
            raise Refusal(CHANGED)
        if not self._sure:
            warn_of_deaths(shared.game_for(seat), action)
        return self._accepted(self._queue.add(seat, self._text, command))

    def _refuse_if_out_of_date(self) -> None:
        if self._out_of_date:
            raise Refusal(CHANGED)

    def _means_the_same(self, action: Action) -> bool:
        """Return whether the command would do now what it would have done in the view that it was given from."""
        with suppress(Refusal):
            then = _game_as_seen(self._views, self._seat, self._stamp)
            meant = read_command(then, self._text).action
            return fingerprint(then, meant) == fingerprint(self._shared.game_for(self._seat), action)
        return False

    def _accepted(self, waiting: str = "") -> Submitted:
        self._shared.catch_up()  # following an undo clears `last_submitted`, so that must come first
        self._queue.last_submitted[self._seat.id] = self._text, self._stamp
        return Submitted(waiting)


def turn_has_changed(shared: SharedTable, views: SeatViews, seat: Seat, stamp: str) -> bool:
    """Return whether the turn that the stamped view showed is over."""
    if not views.is_out_of_date(seat, stamp):
        return False
    return fingerprint(_game_as_seen(views, seat, stamp), End()) != fingerprint(shared.game_for(seat), End())


def _game_as_seen(views: SeatViews, seat: Seat, stamp: str) -> Game:
    """Return the seat's game as it was in the stamped view, or refuse if that view is too old to be remembered."""
    known = views.knowledge_at(seat, stamp)
    if known is None:
        raise Refusal(CHANGED)
    return known.real_game() if seat.designer else known.game
