"""One creature close up: its panel, where it can go, and what it can do, with the odds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wildtable.core.actions import Deed
from wildtable.core.amends import Amend
from wildtable.core.creature import DYING, Creature
from wildtable.core.facts import SCORES, Fact, facts_of
from wildtable.core.game import Game
from wildtable.core.log import GUARD, SHEET
from wildtable.core.moving import Move, Movement
from wildtable.core.names import quoted, titled
from wildtable.core.play import options
from wildtable.grid.squares import NOWHERE
from wildtable.lab.odds import peril
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.views import forms
from wildtable.multiplayer.views.action_odds import NO_ODDS, Forecaster, cost, diameter, inside

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room

AIMS_WEIGHED = 16  # of one button, nearest first; the odds of others, and of areas, are asked for when aimed at


def preview(room: Room, seat: Seat, name: str) -> dict[str, Any]:
    forecaster = Forecaster(room, seat)
    game = forecaster.game
    creature = game[name]
    mine = room.controls(seat, creature)
    open_sheet = seat.designer or room.known.shows(creature.id, SHEET)
    facts = facts_of(game, creature) if open_sheet else _glimpse(game, creature, room.known.shows(creature.id, GUARD))
    reach, move = _reach(forecaster, creature) if mine else ({}, None)
    return {
        "name": creature.name,
        "stamp": room.views.stamp(seat),
        "mine": mine,
        "facts": [{"group": fact.group, "label": fact.label, "value": fact.value, "why": fact.why} for fact in facts],
        "conditions": _conditions(game, creature, open_sheet),
        "peril": round(float(peril(game, creature)), 4) if open_sheet and creature.is_(DYING) else None,
        "move": move,
        "reach": reach,
        "buttons": _buttons(forecaster, creature) if mine else [],
        "forms": forms.deeds(game, creature, seat.designer) if mine else [],
    }


def _glimpse(game: Game, creature: Creature, defense: bool) -> list[Fact]:
    """A stand-in's defense, written as a sheet would have it, since it may be more than a number."""
    if not defense:
        return []
    label = titled(game.rules.defense_name)
    written = (fact.value for fact in facts_of(game, creature) if (fact.group, fact.label) == (SCORES, label))
    return [Fact(SCORES, label, next(written, game.rules.defense(game, creature).sum))]


def _conditions(game: Game, creature: Creature, open_sheet: bool) -> list[dict[str, str]]:
    return [
        {
            "name": effect.kind.name,
            "title": effect.kind.title,
            "about": effect.kind.about,
            "ending": effect.kind.ending,
            "status": effect.kind.status(game, creature, effect) if open_sheet else "",
        }
        for effect in creature.effects
        if effect.kind.listed or (open_sheet and effect.kind.about)
    ]


def _reach(forecaster: Forecaster, mover: Creature) -> tuple[dict[str, Any], dict[str, Any]]:
    game = forecaster.game
    board, any_move = game.board, Move(mover, game.board, [mover.at])
    reason = any_move.barred(game) or (game.rules.unaffordable(game, any_move) if any_move.paid(game) else "")
    footing = Movement(game, mover)
    routes = {} if reason else footing.reach()
    names = {square: board.name(square) for square in routes}
    reach = {
        names[square]: {
            "feet": route.feet,
            "path": [names.get(step) or board.name(step) for step in route.squares()],
            "provokes": [foe.name for foe in footing.provoked(route)] if route.provoked else [],
            "dangerous": route.dangerous,
            "command": f"{quoted(mover.name)} move {names[square]}",
        }
        for square, route in routes.items()
    }
    risky = next((Move(mover, board, [square]) for square, route in routes.items() if route.dangerous), None)
    risk = forecaster.odds_if_any(risky) if risky and not risky.refusal(game) else None
    return reach, cost(game, any_move) | {"reason": reason, "risk": risk and _brief(risk)}


def _brief(odds: dict[str, Any]) -> dict[str, Any]:
    return {key: odds[key] for key in ("chance", "guess", "stands", "damage", "fell", "estimate")}


def choice(forecaster: Forecaster, deed: Deed, reason: str = "", weighed: bool = True) -> dict[str, Any]:
    """One command, with its cost and odds."""
    odds = forecaster.odds_if_any(deed) if weighed and not reason else NO_ODDS
    return {"command": deed.text(), "reason": reason} | cost(forecaster.game, deed) | _brief(odds)


def _buttons(forecaster: Forecaster, actor: Creature) -> list[dict[str, Any]]:
    """Moves are on the map, and reactions come as offers."""
    game, buttons = forecaster.game, []
    for verb, known in game.setup.creature_verbs.items():
        groups: dict[str, list[Deed]] = {}
        for deed in [] if verb == "move" else options(game, verb, actor.id):
            if not deed.reaction and not isinstance(deed, Amend):
                groups.setdefault(deed.label(), []).append(deed)
        buttons += [
            {"label": label, "verb": verb, "about": known[0].about} | _button(forecaster, deeds)
            for label, deeds in groups.items()
        ]
    return buttons


def _button(forecaster: Forecaster, deeds: list[Deed]) -> dict[str, Any]:
    game = forecaster.game
    judged = [(deed, deed.refusal(game)) for deed in deeds]
    first, reason = next((pair for pair in judged if not pair[1]), judged[0])
    if first.aim() == NOWHERE:
        return choice(forecaster, first, reason) | {"aims": []}
    aims: list[dict[str, Any]] = []
    targets = {creature.at: creature.name for creature in game.creatures if not creature.dead}
    for deed, why in judged:
        square, across = deed.aim(), diameter(deed)
        if square in targets or not (why or square == NOWHERE):
            weighed = square in targets and not (why or across) and len(aims) < AIMS_WEIGHED
            aims.append(
                choice(forecaster, deed, why, weighed)
                | {"square": game.board.name(square), "target": targets.get(square)}
                | {"area": {"diameter": across, "inside": inside(game, square, across)} if across else None}
            )
    return {"command": None, "reason": reason, "aims": aims} | cost(game, first) | _brief(NO_ODDS)
