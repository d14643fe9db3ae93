"""Working out in another thread what the players will see after a change, so that making the change is quick.

Warming changes nothing. It only fills the caches that a scene's copies share, such as the fields of view.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from wildtable.core import load_state
from wildtable.core.chance import TableDice
from wildtable.core.commands import read_command
from wildtable.core.game import Game
from wildtable.core.play import play
from wildtable.grid.warming import warm
from wildtable.multiplayer.hidden_obstacles import resolve_hidden
from wildtable.multiplayer.permissions import check_allowed
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.multiplayer.views.wall_views import wall_views
from wildtable.refusal import Refusal
from wildtable.store.scene import FOG_MARK
from wildtable.table.dispatch import table_word
from wildtable.table.party_sight import load_explored, seen_on_the_way

_FEW_SEGMENTS = 300
_FEW_SQUARES = 80 * 80


def warm_view(game: Game, party: set[int] | None = None) -> None:
    """Work out what is needed to show a scene. No other thread may be using `game`.

    The party is its heroes, unless their ids are given.
    """
    warm(game.setup.layout, game.open_doors)
    party = party or {creature.id for creature in game.creatures if creature.sheet.player}
    seen_game = PlayerKnowledge(game, party).seen_game
    seen_game.board.wall_index()
    wall_views(game)
    wall_views(seen_game)


def warming_job(shared: SharedTable, seat: Seat, text: str) -> Callable[[], None] | None:
    """Return a function that plays the command on a copy, in any thread.

    Return None if the seat can't give the command, or if the players' view takes less time than the copy would.
    """
    try:
        word, _ = table_word(shared.game_for(seat), text)
        return _undo_job(shared, seat, word) if word else _command_job(shared, seat, text)
    except Refusal:
        return None


def _undo_job(shared: SharedTable, seat: Seat, word: str) -> Callable[[], None] | None:
    """Warm the caches for the Designer's undo or redo. What a player may undo is recent, so it is still cached."""
    table, party = shared.table, shared.known.party
    number = table.campaign.cursor + {"undo": -1, "redo": 1}.get(word, 0)
    if not seat.designer or number == table.campaign.cursor or not 0 <= number <= table.campaign.end:
        return None
    scene = table.campaign.scene_index(number).open
    game = table.game_at(scene, number)
    return None if _is_small(game) else partial(warm_view, game, party if scene == table.scenes.current else None)


def _command_job(shared: SharedTable, seat: Seat, text: str) -> Callable[[], None] | None:
    game, seats_game = shared.table.game, shared.game_for(seat)
    if not FOG_MARK.is_set(game) or _is_small(game):
        return None
    command = read_command(seats_game, text)
    check_allowed(shared, seat, command)
    if not seat.designer and command.action.refusal(seats_game):
        return None
    action = command.action if seat.designer else resolve_hidden(command.action, shared.known, game)
    setup, state, party, real_text = game.setup, game.dump(), shared.known.party, action.text()

    def warm_caches() -> None:
        with suppress(Refusal):
            copy = load_state.load(setup, state)
            play(copy, read_command(copy, real_text).action, TableDice(Random()))
            load_explored(copy).after_seeing(copy, seen_on_the_way(copy, party)).store_in(copy)
            warm_view(copy, party)

    return warm_caches


def _is_small(game: Game) -> bool:
    segments = (len(wall["points"]) - 1 for wall in game.setup.data["wall"])
    return game.board.size <= _FEW_SQUARES and sum(segments) <= _FEW_SEGMENTS
