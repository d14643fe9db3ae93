"""Deciding what the players read of each new entry, just before the table saves it."""

from collections.abc import Iterator
from contextlib import contextmanager

from wildtable.core.actions import Action, Deed
from wildtable.core.game import Game
from wildtable.core.log import TURN
from wildtable.multiplayer import pending_offers
from wildtable.multiplayer.secrecy.entry_extra import EntryExtra
from wildtable.multiplayer.secrecy.log_filter import (
    LogFilter,
    Visibility,
    only_about_the_party,
    shown_line,
    unfiltered,
)
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.store.campaign import Entry


class EntryAnnotator:
    """Its `annotate` is set as the table's, so it sees every entry, whoever makes it."""

    def __init__(self, shared: SharedTable) -> None:
        self._shared = shared
        self._visibility = Visibility.FILTERED
        self._actor: int | None = None
        self._area = False

    @contextmanager
    def recording(self, visibility: Visibility, action: Action | None = None) -> Iterator[None]:
        """Set how much the players read of the entries made within the block, and the action that they record."""
        self._visibility = visibility
        self._actor = action.actor.id if isinstance(action, Deed) else None
        self._area = action is not None and action.area(self._shared.table.game) is not None
        try:
            yield
        finally:
            self._visibility, self._actor, self._area = Visibility.FILTERED, None, False

    def annotate(self, game: Game, entry: Entry) -> EntryExtra:
        """Return the entry's `extra`, and add what the players now see to what `game` remembers as explored."""
        shared = self._shared
        scenes, before = shared.table.scene_index, shared.known
        extra = shared.recent_log.next_extra(by=shared.seats[entry.seat].name if entry.seat in shared.seats else "")
        extra.area = self._area
        after = before
        if entry.kind == "scene" and entry.scene != scenes.open and entry.scene in scenes.names:
            after = shared.knowledge_of(game, entry.scene)
            extra.told = [shown_line(TURN, "A new scene: ", scenes.names[entry.scene])]
        elif entry.kind == "note":
            extra.told = [] if self._visibility is Visibility.NEVER else unfiltered(entry.log)
        elif entry.scene == scenes.open:
            after = self._annotate_change_in_play(game, entry, extra)
        if after is not before:
            after.store_in(game)
        elif entry.scene != scenes.open:
            extra.prepared_scene = scenes.names.get(entry.scene)
        shared.expect(entry, after)
        return extra

    def _annotate_change_in_play(self, game: Game, entry: Entry, extra: EntryExtra) -> PlayerKnowledge:
        """Fill in `extra` for a change to the open scene, and return what the players know afterwards."""
        shared, before = self._shared, self._shared.known
        if entry.kind == "edit":
            pending_offers.refuse_edit_during_rerolls(shared, shared.seats[entry.seat])
        self._follow_renames(before, game)
        same_map = game.setup.data["map"] is before.setup.data["map"]
        after = shared.knowledge_of(game, entry.scene, before.explored if same_map else None)
        told, in_view = LogFilter(before, after, self._actor).filter(entry.log, self._visibility)
        if not (shared.seats.spectator.key or game.fighting):  # nobody was ever invited: the Designer is preparing
            told = only_about_the_party(told, after)
        extra.told, extra.revealed = told, after.reveals_more_than(before)
        extra.noticed = not told and not after.looks_like(before)
        extra.in_view_line = next((index for index, line in enumerate(told) if line is in_view), None)
        return after

    def _follow_renames(self, before: PlayerKnowledge, game: Game) -> None:
        for id in before.party:
            was, now = before.seen[id], game.creature(id)
            if now and now.name != was.name:
                self._shared.seats.follow_rename(was, now.name)
