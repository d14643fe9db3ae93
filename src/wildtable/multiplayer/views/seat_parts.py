"""The parts of the view that are a seat's own: who it is, and what the table wants of it."""

from msgspec.structs import asdict

from wildtable.core import report
from wildtable.core.attacks import Attacking
from wildtable.core.game import Game
from wildtable.core.names import quoted
from wildtable.core.play import answers
from wildtable.multiplayer.command_queue import CommandQueue
from wildtable.multiplayer.pending_offers import Pending
from wildtable.multiplayer.queue_state import QueueState
from wildtable.multiplayer.requested_checks import open_requests
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.multiplayer.shared_turn import seats_in_turn
from wildtable.multiplayer.undo_permissions import why_player_cannot_undo
from wildtable.multiplayer.views.action_odds import SeatOdds
from wildtable.multiplayer.views.forms import verb_form
from wildtable.multiplayer.views.log_items import author
from wildtable.multiplayer.views.view_types import (
    DesignerOfferView,
    DiceRequestView,
    HeldCommandView,
    Notice,
    OfferChoice,
    OfferView,
    OwnSeat,
    RequestedCheckView,
    SeatView,
)
from wildtable.store.campaign import Entry


def own_seat(queue: CommandQueue, seat: Seat) -> OwnSeat:
    shared, notice = queue.shared, queue.notices.get(seat.id)
    undo, redo = _undo_and_redo_labels(shared, seat)
    return OwnSeat(
        id=seat.id,
        name=seat.name,
        role=seat.role,
        creatures=_creatures_of(shared, seat),
        real_dice=seat.real_dice,
        always_pass=seat.always_pass,
        can_finish_turn=shared.table.game.fighting and (seat.designer or seat.id in seats_in_turn(shared)),
        done=seat.id in queue.state.done,
        notice=Notice(*notice) if notice else None,
        undo=undo,
        redo=redo,
    )


def _creatures_of(shared: SharedTable, seat: Seat) -> list[str]:
    """Return the names of the seat's creatures in the open scene. The Designer's are the heroes that nobody has."""
    known = shared.known
    return [each.name for id, each in known.seen.items() if id in known.party and shared.seats.owner(each) is seat]


def _undo_and_redo_labels(shared: SharedTable, seat: Seat) -> tuple[str | None, str | None]:
    """Say what each button would act on, or None if it is unavailable.

    A player's button goes by the last entry that they read, so that it doesn't flicker at a secret one.
    """
    campaign, recent = shared.table.campaign, shared.recent_log
    if not seat.designer:
        allowed = recent.told and not why_player_cannot_undo(shared.known, seat, recent.told[-1])
        return "your last command" if allowed and not shared.queue_state.paused else None, None
    undo = _entry_label(recent.entries[-1]) if campaign.cursor else None
    redo = _entry_label(campaign.entry(campaign.cursor + 1)) if campaign.cursor < campaign.end else None
    return undo, redo


def _entry_label(entry: Entry) -> str:
    return f"{entry.text} ({author(entry)})"


def offers(shared: SharedTable, seat: Seat, all_pending: list[Pending]) -> list[OfferView]:
    """Return the offers that a seat is shown. Only the Designer sees the Designer's."""
    return [
        OfferView(
            creature=pending.creature.name,
            verb=pending.offer.verb,
            mine=pending.seat is seat,
            seat=pending.seat.name,
            choices=_offer_choices(SeatOdds(shared, seat), pending) if seat.designer or pending.seat is seat else [],
        )
        for pending in all_pending
        if seat.designer or not pending.seat.designer
    ]


def _offer_choices(odds: SeatOdds, pending: Pending) -> list[OfferChoice]:
    deeds = answers(odds.game, pending.offer)
    # A deed that doesn't name its attack only stands for the first of those that do.
    named = [deed for deed in deeds if not (isinstance(deed, Attacking) and len(deed.choices) > 1)]
    return [
        OfferChoice(
            label=deed.label(),
            target=target.name if (target := deed.aimed_at()) else None,
            **asdict(odds.choice(deed)),
        )
        for deed in named or deeds
    ]


def twists(game: Game) -> list[DesignerOfferView]:
    """Return the extra effects on offer to the Designer, each with a form that has its target filled in."""
    found = []
    for twist in report.twists(game):
        verb, target = game.setup.designer_verbs[str(twist["verb"])][0], twist["target"]
        filled = [clause for clause in verb.usage.clauses[:1] if target and clause.key == "NAME"]
        command = f"{verb.name} {quoted(target)}" if target and filled else verb.name
        form = verb_form(game, verb, without=filled, prefix=command)
        found.append(DesignerOfferView(verb.name, str(twist["creature"]), target, command, verb.about, form))
    return found


def check_requests(shared: SharedTable, seat: Seat) -> list[RequestedCheckView]:
    found = []
    for ask in open_requests(shared):
        creature = shared.table.game[ask.creature]
        if seat.designer or creature.id in shared.known.party:
            text = f"The Designer asks for {ask.creature}'s {ask.label}."
            found.append(RequestedCheckView(ask.id, ask.creature, text, mine=shared.seats.owner(creature) is seat))
    return found


def held_commands(shared: SharedTable, seat: Seat) -> list[HeldCommandView]:
    """Return the commands in the queue. Only the Designer sees the Designer's."""
    return [
        HeldCommandView(held.shown, by=shared.seats[held.seat].name, mine=held.seat == seat.id, why=held.why)
        for held in shared.queue_state.held
        if seat.designer or not shared.seats[held.seat].designer
    ]


def dice_to_throw(state: QueueState, seat: Seat) -> DiceRequestView | None:
    for held in state.held:
        if (wanted := held.wanted) and wanted.seat == seat.id:
            own_command = held.shown if held.seat == seat.id else None
            request_id = state.rolls.get(seat.id, 0)
            return DiceRequestView(request_id, own_command, wanted.creature, wanted.label, wanted.text, wanted.sides)
    return None


def seat_list(shared: SharedTable, online: frozenset[str]) -> list[SeatView]:
    done, designer = shared.queue_state.done, shared.seats.designer
    awaited = seats_in_turn(shared, able=True).difference(done)
    if len(awaited) > 1 or not done:
        awaited.discard(designer.id)  # the Designer is named only once the players are done
    return [
        SeatView(
            id=seat.id,
            name=seat.name,
            role=seat.role,
            creatures=_creatures_of(shared, seat),
            online=seat.id in online,
            done=seat.id in done and not seat.designer,
            awaited=seat.id in awaited,
            real_dice=seat.real_dice,
        )
        for seat in [designer, *shared.seats.players]
    ]
