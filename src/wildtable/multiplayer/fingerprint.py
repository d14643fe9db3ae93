"""What a command would do, boiled down, to tell whether it still means what its sender saw."""

from wildtable.core.actions import Deed
from wildtable.core.amends import Amend
from wildtable.core.attacks import Attacking
from wildtable.core.clock import Wait
from wildtable.core.commands import read_command
from wildtable.core.doors import HandleDoor
from wildtable.core.game import Game
from wildtable.core.moving import Move
from wildtable.core.turns import End
from wildtable.lab.odds import odds
from wildtable.refusal import Refusal

CHANGED = "Things changed just before that arrived, so it would no longer do what you saw. Have another look."


def fingerprint(game: Game, text: str) -> str:
    """Its turn, price, chance and risks. An ally's blow or step that alters none of them leaves it good."""
    try:
        action = read_command(game, text).action
        if action.refusal(game):
            return "refused"
        facts: list[object] = []
        if isinstance(action, End | Wait) or (isinstance(action, Deed) and action.paid(game)):
            facts += [game.round, game.turn, game.clock]
        if isinstance(action, Deed) and action.paid(game):
            facts += [game.rules.price(game, action), game.rules.warning(game, action)]
        if isinstance(action, Amend) and game.recall:
            facts += [game.recall.action.text(), [throw.face for throw in game.recall.throws]]
        elif isinstance(action, Move) and action.route:
            facts += [action.route.dangerous, [foe.name for foe in action.provoked]]
        elif isinstance(action, HandleDoor) and action.door is not None:
            facts += [list(point) for point in game.setup.data["wall"][action.door]["points"]]
        elif isinstance(action, Attacking) and action.attack:
            chances = odds(game, action)
            facts += [
                action.attack.name,
                action.target and action.target.name,
                chances.success,
                sorted(chances.hp_lost),
            ]
    except Refusal:
        return "refused"
    return repr(facts)
