"""An open campaign with people at it: its table, its seats, what the players know, and who has the floor."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.log import TURN
from wildtable.multiplayer import pending_offers, submit
from wildtable.multiplayer.command_queue import CommandQueue
from wildtable.multiplayer.pending_offers import Pending
from wildtable.multiplayer.private_notes import Notes
from wildtable.multiplayer.seats import Seat, Seats
from wildtable.multiplayer.secrecy import fog
from wildtable.multiplayer.secrecy.log_filter import (
    Line,
    LogFilter,
    Visibility,
    about_the_party,
    in_full,
    line,
    revealed,
)
from wildtable.multiplayer.secrecy.log_history import LogHistory
from wildtable.multiplayer.secrecy.player_knowledge import PlayerKnowledge
from wildtable.multiplayer.submit import Submitted
from wildtable.multiplayer.views.view import Views
from wildtable.refusal import Refusal
from wildtable.store.campaign import Entry
from wildtable.table import Table

LOG_LENGTH = 40


class Room:
    def __init__(self, table: Table, name: str) -> None:
        self.table = table
        self.name = name
        self.seats = Seats(table)
        self.notes = Notes(table)
        self._manner, self._area = Visibility.FILTERED, False
        self._at, self._scene = self.position, table.scene_index.open
        self._known = self._learn(table.game, table.scene_index.open)
        self._log_history = LogHistory(table.campaign, LOG_LENGTH)
        self._drafted: tuple[Entry, PlayerKnowledge] | None = None
        self.queue = CommandQueue(self)
        self.views = Views(self)
        self.watchers: list[Callable[[], None]] = []
        """Called after any change."""
        table.annotate = self._annotate

    @property
    def position(self) -> tuple[object, int, int]:
        """It differs after every entry, undo, redo and restored backup."""
        campaign = self.table.campaign
        return campaign, campaign.cursor, campaign.done

    @property
    def known(self) -> PlayerKnowledge:
        self.catch_up()
        return self._known

    @property
    def log_history(self) -> LogHistory:
        self.catch_up()
        return self._log_history

    def game_for(self, seat: Seat) -> Game:
        return self.table.game if seat.designer else self.known.game

    def controls(self, seat: Seat, creature: Creature) -> bool:
        real = self.table.game.creature(creature.id)
        return seat.designer or (real is not None and self.seats.owner(real) is seat)

    def admit(self, seat: Seat) -> None:
        """Refuse a player any change while the table is paused."""
        if self.queue.state.paused and not seat.designer:
            raise Refusal("The Designer has paused the game.")

    def submit(self, seat: Seat, text: str) -> Submitted:
        answer = Submitted(**submit.submit(self, seat, text))
        self.settle()
        return answer

    def say_done(self, seat: Seat, done: bool = True) -> None:
        submit.done(self, seat, done)
        self.settle()

    def pending_offers(self) -> list[Pending]:
        return pending_offers.pending(self)

    def waive(self, offers: list[Pending]) -> None:
        self.queue.state.passed += [each.key for each in offers]
        self.settle()

    def settle(self) -> None:
        """After any change: go on with whatever was waiting, and have views made anew."""
        if self._party(self.table.game, self.table.scene_index.open) != self.known.party:
            self._known = self._learn(self.table.game, self.table.scene_index.open)
        self.queue.advance()
        self.views.forget()
        for watcher in self.watchers:
            watcher()

    @contextmanager
    def told(self, manner: Visibility, *, area: bool = False) -> Iterator[None]:
        """How the players get the lines of the entries made meanwhile, and whether those cover an area."""
        self._manner, self._area = manner, area
        try:
            yield
        finally:
            self._manner, self._area = Visibility.FILTERED, False

    def _party(self, game: Game, scene: int) -> set[int]:
        claimed = {claim.name for seat in self.seats.players for claim in seat.claims}
        return {
            creature.id
            for creature in game.creatures
            if creature.sheet.player or (creature.name in claimed and not self.seats.owner(creature, scene).designer)
        }

    def _learn(self, game: Game, scene: int, earlier: fog.Explored | None = None) -> PlayerKnowledge:
        return PlayerKnowledge(game, self._party(game, scene), earlier)

    def catch_up(self) -> None:
        """Follow the table, by whatever route it was changed."""
        if self._at == self.position:
            return
        campaign, scene = self.table.campaign, self.table.scene_index.open
        if scene != self._scene:
            self.queue.forget()
            self.views.spoil_stamps()
        (source, cursor, done), drafted = self._at, self._drafted
        if drafted and self.position == (source, drafted[0].number, drafted[0].serial + 1):
            self._log_history.add(drafted[0])
            self._known = drafted[1]
            self._at, self._scene, self._drafted = self.position, scene, None
            return
        was, self._known = self._known.state, self._learn(self.table.scenes.game(scene), scene)
        self._log_history = LogHistory(campaign, LOG_LENGTH)
        self._at, self._scene, self._drafted = self.position, scene, None
        if self.position in [(source, cursor - 1, done), (source, cursor + 1, done)]:
            self.queue.step_over(campaign.entry(max(cursor, campaign.cursor)), was)
        else:
            self.queue.forget()

    def _annotate(self, game: Game, entry: Entry) -> dict[str, Any]:
        """Settle what the players read of a new entry, and add what they now see to what they have explored."""
        scene_index, before = self.table.scene_index, self.known
        after, told, learnt = before, list[Line](), False
        if entry.kind == "scene" and entry.scene != scene_index.open and entry.scene in scene_index.names:
            after, told = self._learn(game, entry.scene), [line(TURN, "A new scene: ", scene_index.names[entry.scene])]
        elif entry.kind == "note":
            told = [] if self._manner is Visibility.NEVER else in_full(entry.log)
        elif entry.scene == scene_index.open:
            if entry.kind == "edit":
                pending_offers.guard_amends(self, self.seats[entry.seat])
            self._follow_renames(before, game)
            same_map = game.setup.data["map"] is before.setup.data["map"]
            after = self._learn(game, entry.scene, before.explored if same_map else None)
            told, learnt = LogFilter(before, after).tell(entry.log, self._manner), revealed(before, after)
            if not (self.seats.spectator.key or game.fighting):  # nobody was ever invited: the Designer is preparing
                told = about_the_party(told, after)
        if after is not before:
            after.marker.keep(game)
            if after.explored:
                after.explored.keep(game)
        self._drafted = entry, after
        by = self.seats[entry.seat].name if entry.seat in self.seats else ""
        elsewhere = (
            {} if after is not before or entry.scene == scene_index.open else {"in": scene_index.names.get(entry.scene)}
        )
        return (
            self._log_history.extra(told, by=by, revealed=learnt) | elsewhere | ({"area": True} if self._area else {})
        )

    def _follow_renames(self, before: PlayerKnowledge, game: Game) -> None:
        for id in before.party:
            was, now = before.seen[id], game.creature(id)
            if now and now.name != was.name:
                self.seats.follow_rename(was, now.name)
