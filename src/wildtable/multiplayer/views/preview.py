"""One creature in detail: its sheet, where it can go, and what it can do, with the odds."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict

from wildtable.core.actions import Deed
from wildtable.core.amends import Amend
from wildtable.core.creature import DYING, Creature
from wildtable.core.facts import SCORES, Fact, facts_of
from wildtable.core.game import Game
from wildtable.core.log import GUARD, SHEET
from wildtable.core.moving import Move, Movement
from wildtable.core.names import quoted, titled
from wildtable.core.placement import square_of
from wildtable.core.play import options
from wildtable.grid.squares import NOWHERE
from wildtable.lab.odds import death_chance
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.multiplayer.views.action_odds import SeatOdds, names_in_area, price_and_warning, rounded_chance
from wildtable.multiplayer.views.forms import creature_forms
from wildtable.multiplayer.views.preview_types import (
    Aim,
    AimedArea,
    Button,
    ConditionDetails,
    Destination,
    MoveCost,
    Preview,
    SheetFact,
)

AIMS_WITH_ODDS = 16  # of one button, nearest first; the odds of others, and of areas, are asked for when aimed at


def preview(shared: SharedTable, seat: Seat, name: str, stamp: str) -> Preview:
    return preview_job(shared, seat, name, stamp)()


def preview_job(shared: SharedTable, seat: Seat, name: str, stamp: str) -> Callable[[], Preview]:
    """Copy what a creature's preview needs, and return a function that works it out in any thread."""
    odds = SeatOdds(shared, seat)
    odds.detach()
    creature = odds.game[name]
    return partial(_preview, odds, shared.known, creature, seat.designer, shared.controls(seat, creature), stamp)


def _preview(
    odds: SeatOdds, known: PlayerKnowledge, creature: Creature, designer: bool, mine: bool, stamp: str
) -> Preview:
    game = odds.game
    open_sheet = designer or known.shows(creature.id, SHEET)
    if open_sheet:
        facts = facts_of(game, creature)
    else:
        facts = [_defense_fact(game, creature)] if known.shows(creature.id, GUARD) else []
    destinations, move = _moves(odds, creature) if mine else ({}, None)
    return Preview(
        name=creature.name,
        stamp=stamp,
        mine=mine,
        facts=[SheetFact(fact.group, fact.label, fact.value, fact.why) for fact in facts],
        conditions=_conditions(game, creature, open_sheet),
        peril=rounded_chance(death_chance(game, creature)) if open_sheet and creature.is_(DYING) else None,
        move=move,
        reach=destinations,
        buttons=_buttons(odds, creature) if mine else [],
        forms=creature_forms(game, creature, designer) if mine else [],
    )


def _defense_fact(game: Game, stand_in: Creature) -> Fact:
    """Return a stand-in's defense, written as a sheet would have it, since it may be more than a number."""
    label = titled(game.rules.defense_name)
    written = (fact.value for fact in facts_of(game, stand_in) if (fact.group, fact.label) == (SCORES, label))
    return Fact(SCORES, label, next(written, game.rules.defense(game, stand_in).sum))


def _conditions(game: Game, creature: Creature, open_sheet: bool) -> list[ConditionDetails]:
    found = []
    for effect in creature.effects:
        kind = effect.kind
        if kind.listed or (open_sheet and kind.about):
            dt = kind.next_dt(game, creature, effect) if open_sheet else None
            status = kind.status(game, creature, effect) if open_sheet else ""
            found.append(ConditionDetails(kind.name, kind.title, kind.about, kind.ending_with(dt), status, dt))
    return found


def _moves(odds: SeatOdds, mover: Creature) -> tuple[dict[str, Destination], MoveCost]:
    """Return where the creature can move, by the squares' names, and what any move costs it."""
    game = odds.game
    board, any_move = game.board, Move(mover, game.board, [square_of(mover)])
    reason = any_move.barred(game) or (game.rules.unaffordable(game, any_move) if any_move.paid(game) else "")
    movement = Movement(game, mover)
    routes = {} if reason else movement.reach()
    names = {square: board.name(square) for square in routes}
    destinations = {
        names[square]: Destination(
            feet=route.feet,
            path=[names.get(step) or board.name(step) for step in route.squares()],
            provokes=[foe.name for foe in movement.provoked(route)] if route.provoked else [],
            dangerous=route.dangerous,
            command=f"{quoted(mover.name)} move {names[square]}",
        )
        for square, route in routes.items()
    }
    risky = next((Move(mover, board, [square]) for square, route in routes.items() if route.dangerous), None)
    risk = odds.brief(risky) if risky and not risky.refusal(game) else None
    price, warning = price_and_warning(game, any_move)
    return destinations, MoveCost(price, warning, reason, risk)


def _buttons(odds: SeatOdds, actor: Creature) -> list[Button]:
    """Return a button for each thing that the creature might do, less moves (on the map) and reactions (offers)."""
    game, buttons = odds.game, []
    for name, verbs in game.setup.creature_verbs.items():
        if name == "move":
            continue
        by_label: dict[str, list[Deed]] = {}
        for deed in options(game, name, actor.id):
            if not deed.reaction and not isinstance(deed, Amend):
                by_label.setdefault(deed.label(), []).append(deed)
        buttons += [_button(odds, label, name, verbs[0].about, deeds) for label, deeds in by_label.items()]
    return buttons


def _button(odds: SeatOdds, label: str, verb: str, about: str, deeds: list[Deed]) -> Button:
    """Make one button for deeds that differ only in their aim. It is available if any of them is."""
    refusals = [(deed, deed.refusal(odds.game)) for deed in deeds]
    first, reason = next(((deed, refusal) for deed, refusal in refusals if not refusal), refusals[0])
    if first.aim() == NOWHERE:
        return Button(label=label, verb=verb, about=about, aims=[], **asdict(odds.choice(first, reason)))
    aims = _aims(odds, refusals)
    price, warning = price_and_warning(odds.game, first)
    return Button(
        label=label,
        verb=verb,
        about=about,
        does=first.does(odds.game),
        command=None,
        reason=reason,
        price=price,
        warning=warning,
        aims=aims,
    )


def _aims(odds: SeatOdds, refusals: list[tuple[Deed, str]]) -> list[Aim]:
    """Return the aims at creatures, allowed or not, and the allowed aims at empty squares."""
    game, aims = odds.game, list[Aim]()
    targets = {square_of(creature): creature.name for creature in game.creatures if not creature.dead}
    for deed, refusal in refusals:
        square = deed.aim()
        if square in targets or not (refusal or square == NOWHERE):
            covered = deed.area(game)
            with_odds = square in targets and not covered and len(aims) < AIMS_WITH_ODDS
            choice = odds.choice(deed, refusal, with_odds=with_odds)
            area = AimedArea(covered.diameter, names_in_area(game, covered)) if covered else None
            aims.append(Aim(square=game.board.name(square), target=targets.get(square), area=area, **asdict(choice)))
    return aims
