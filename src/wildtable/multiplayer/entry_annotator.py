"""Deciding what the players read of each new entry, just before the table saves it."""

from collections.abc import Iterator
from contextlib import contextmanager

from wildtable.core.actions import Action, Deed
from wildtable.core.designer_commands import DesignerAction
from wildtable.core.game import Game
from wildtable.core.log import TURN
from wildtable.multiplayer import pending_offers
from wildtable.multiplayer.secrecy.entry_extra import EntryExtra
from wildtable.multiplayer.secrecy.log_filter import (
    LogFilter,
    Visibility,
    only_about_others,
    only_about_the_party,
    shown_line,
    unfiltered,
)
from wildtable.multiplayer.secrecy.log_history import TOLD_TAG
from wildtable.multiplayer.secrecy.recap_lines import RECAP_TAG, recap_lines
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.store.campaign import Entry

_OURS = "wildtable."


class EntryAnnotator:
    """Its `annotate` is set as the table's, so it sees every entry, whoever makes it."""

    def __init__(self, shared: SharedTable) -> None:
        self._shared = shared
        self._visibility = Visibility.FILTERED
        self._actor: int | None = None
        self._area = self._foreign_action = False

    @contextmanager
    def recording(self, visibility: Visibility, action: Action | None = None) -> Iterator[None]:
        """Set how much the players read of the entries made within the block, and the action that they record."""
        self._visibility = visibility
        self._actor = _actor_of(action)
        self._foreign_action = action is not None and not type(action).__module__.startswith(_OURS)
        self._area = action is not None and action.area(self._shared.table.game) is not None
        try:
            yield
        finally:
            self._visibility, self._actor = Visibility.FILTERED, None
            self._area = self._foreign_action = False

    def annotate(self, game: Game, entry: Entry) -> EntryExtra:
        """Return the entry's `extra`, tag the entry, and have `game` remember the turn that the players now see."""
        shared = self._shared
        scenes, before = shared.table.scene_index, shared.known
        extra = shared.recent_log.next_extra(by=shared.seats[entry.seat].name if entry.seat in shared.seats else "")
        extra.area = self._area
        after = before
        if entry.kind == "scene" and entry.scene != scenes.open and entry.scene in scenes.names:
            after = shared.knowledge_of(game, entry.scene)
            extra.told, extra.kept_back = [shown_line(TURN, "A new scene: ", scenes.names[entry.scene])], []
        elif entry.kind == "note":
            extra.told = [] if self._visibility is Visibility.NEVER else unfiltered(entry.log)
        elif entry.scene == scenes.open:
            after = self._annotate_change_in_play(game, entry, extra)
        if after is not before:
            after.store_in(game)
        elif entry.scene != scenes.open:
            extra.prepared_scene = scenes.names.get(entry.scene)
        entry.tags = [TOLD_TAG] * bool(extra.told) + [RECAP_TAG] * bool(recap_lines(entry.verb, extra))
        shared.expect(entry, after)
        return extra

    def _annotate_change_in_play(self, game: Game, entry: Entry, extra: EntryExtra) -> PlayerKnowledge:
        """Fill in `extra` for a change to the open scene, and return what the players know afterwards."""
        shared, before = self._shared, self._shared.known
        if entry.kind == "edit":
            pending_offers.refuse_edit_during_rerolls(shared, shared.seats[entry.seat])
        self._follow_renames(before, game)
        after = shared.knowledge_of(game, entry.scene)
        plug_in = self._foreign_action or not all(book.package.startswith(_OURS) for book in game.setup.books)
        told, in_view = LogFilter(before, after, self._actor, plug_in).filter(entry.log, self._visibility)
        if shared.is_preparing(game):
            told = only_about_the_party(told, after)
        extra.noticed, extra.revealed = bool(told) or not after.looks_like(before), after.reveals_more_than(before)
        if entry.verb == "end" and after.designer_acting and after.looks_like(before):
            # Only the log would show when a foe's turn begins or ends, and so where an unseen one comes between.
            later = only_about_others(told, after)
            told, extra.kept_back = [line for line in told if line not in later], extra.kept_back + later
        elif told:
            told, extra.kept_back = extra.kept_back + told, []
        extra.told = told
        extra.in_view_line = next((index for index, line in enumerate(told) if line is in_view), None)
        return after

    def _follow_renames(self, before: PlayerKnowledge, game: Game) -> None:
        for id in before.party:
            was, now = before.seen[id], game.creature(id)
            if now and now.name != was.name:
                self._shared.seats.follow_rename(was, now.name)


def _actor_of(action: Action | None) -> int | None:
    """Return the id of the creature that does a deed, or that the Designer does something to."""
    if isinstance(action, DesignerAction):
        return action.target.id
    return action.actor.id if isinstance(action, Deed) else None
