"""The Designer calls for a check: openly, for each player to roll, or in secret."""

from wildtable.core.checks import MakeCheck
from wildtable.core.commands import read_command
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.core.names import quoted
from wildtable.multiplayer.command_queue import CommandQueue
from wildtable.multiplayer.entry_annotator import EntryAnnotator
from wildtable.multiplayer.queue_state import RequestedCheck
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.log_filter import Visibility
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.refusal import Refusal


def request(
    queue: CommandQueue, annotator: EntryAnnotator, names: list[str], skills: list[str], dt: int | None, secret: bool
) -> None:
    """Call for a check from the named creatures or, without names, from all of the party who are alive."""
    shared, state, table = queue.shared, queue.state, queue.shared.table
    game = table.game
    names = names or [each.name for each in game.creatures if each.id in shared.known.party and not each.dead]
    if not names:
        raise Refusal("The scene has no party, so say who is to make the check.")
    without_dt = " ".join(["check", *map(quoted, skills)])
    words = without_dt if dt is None else f"{without_dt} dt {dt}"
    checks = [_read_check(game, f"{quoted(game[name].name)} {words}") for name in dict.fromkeys(names)]
    if secret:
        with annotator.recording(Visibility.NEVER):
            table.edit(f"In secret, {listing(names)}: {words}", lambda copy: _roll_in_secret(copy, checks))
        return
    for check in checks:
        name, label = check.actor.name, check.label()
        shown = f"{quoted(name)} {without_dt}"
        if shared.seats.owner(check.actor).designer:
            queue.add_trusted(shared.seats.designer, check, shown)
        else:
            state.asks_ever += 1
            state.asks = [ask for ask in state.asks if (ask.creature, ask.label) != (name, label)]
            state.asks.append(RequestedCheck(state.asks_ever, table.scene_index.open, name, label, check.text(), shown))


def _read_check(game: Game, text: str) -> MakeCheck:
    check = read_command(game, text).action
    if not isinstance(check, MakeCheck):
        raise Refusal("That is not a check.")
    if refusal := check.refusal(game):
        raise Refusal(refusal)
    check.aside = True
    return check


def _roll_in_secret(game: Game, checks: list[MakeCheck]) -> None:
    """Make the checks in a copy of their game. Nobody is offered a reroll, which would tell them that they rolled."""
    for check in checks:
        _read_check(game, check.text()).apply(game)


def open_requests(shared: SharedTable) -> list[RequestedCheck]:
    """Return the requests that can still be answered: those to a living creature of the open scene."""
    game, scene = shared.table.game, shared.table.scene_index.open
    return [
        ask
        for ask in shared.queue_state.asks
        if ask.scene == scene and (creature := game.find(ask.creature)) and not creature.dead
    ]


def answer(queue: CommandQueue, seat: Seat, check_id: int, withdraw: bool) -> None:
    """Make or withdraw a requested check. One that is gone was answered already, as by a double tap."""
    shared, game = queue.shared, queue.shared.table.game
    for ask in open_requests(shared):
        if ask.id == check_id:
            if not shared.controls(seat, game[ask.creature]) or (withdraw and not seat.designer):
                raise Refusal("That is not yours to answer.")
            if not withdraw:
                queue.add_trusted(seat, _read_check(game, ask.command), ask.shown, ask)
            queue.state.asks.remove(ask)
