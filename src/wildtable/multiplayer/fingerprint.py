"""A summary of what a command would do, to tell whether it still means what its sender saw."""

from wildtable.core.actions import Action, Deed
from wildtable.core.amends import Amend
from wildtable.core.attacks import Attacking
from wildtable.core.clock import Wait
from wildtable.core.doors import HandleDoor
from wildtable.core.game import Game
from wildtable.core.moving import Move
from wildtable.core.turns import End
from wildtable.lab.odds import odds
from wildtable.refusal import Refusal

CHANGED = "Things changed just before that arrived, so it would no longer do what you saw. Have another look."

_REFUSED = "refused"


def fingerprint(game: Game, action: Action) -> str:
    """Sum up an action's turn, price, chance and risks. An ally's blow or step that alters none leaves it the same."""
    try:
        return _REFUSED if action.refusal(game) else repr(_facts(game, action))
    except Refusal:
        return _REFUSED


def _facts(game: Game, action: Action) -> list[object]:
    facts: list[object] = []
    if isinstance(action, End | Wait):
        facts += [game.round, game.turn, game.clock]
    elif isinstance(action, Deed) and action.paid(game):
        facts += [game.round, game.turn, game.clock, game.rules.price(game, action), game.rules.warning(game, action)]
    if isinstance(action, Amend) and game.recall:
        facts += [game.recall.action.text(), [throw.face for throw in game.recall.throws]]
    elif isinstance(action, Move) and (plan := action.plan(game)):
        facts += [plan.route.dangerous, [foe.name for foe in plan.provoked]]
    elif isinstance(action, HandleDoor) and action.door is not None:
        facts += [list(point) for point in game.setup.data["wall"][action.door]["points"]]
    elif isinstance(action, Attacking) and (attack := action.chosen(game)):
        chances = odds(game, action)
        facts += [attack.name, action.target and action.target.name, chances.success, sorted(chances.hp_lost)]
    return facts
