"""From what a player meant to what really happens: a move or a shot stops at whatever they didn't know was there."""

from contextlib import suppress

from wildtable.core.actions import Action, Deed
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.doors import HandleDoor
from wildtable.core.game import Game
from wildtable.core.log import NOTE
from wildtable.core.moving import Move
from wildtable.grid.squares import NOWHERE
from wildtable.multiplayer.secrecy.player_knowledge import PlayerKnowledge
from wildtable.refusal import Refusal


class Encounter(Action):
    """As much of a move as could be made, if any, and then the creature that stopped it is revealed."""

    def __init__(self, meant: Deed, actor: Creature, met: Creature, move: Move | None) -> None:
        self.actor = actor
        self.met = met
        self.move = move
        self.reaction = move is None  # nothing was done, so no offer closes
        self.typed = move.text() if move else meant.text()

    def refusal(self, game: Game) -> str:
        return self.move.refusal(game) if self.move else ""

    def apply(self, game: Game) -> None:
        if self.move:
            self.move.perform(game)
        game.rewrite(self.met, {"hidden": None})
        game.say(NOTE, "{} finds {} in the way", self.actor, self.met)


def resolve_hidden(meant: Action, known: PlayerKnowledge, game: Game) -> Action:
    """The action in the real game, for one that was just allowed in the known one."""
    assert isinstance(meant, Deed), "players have only their creatures' deeds"
    actor = game[meant.actor.name]
    if game.turn != known.turn and meant.paid(game) and not meant.reaction:
        raise Refusal(f"{actor.name}'s turn is over, and the next has yet to begin.")
    with suppress(Refusal):  # its words could be about anything
        action = _walk(meant, actor, known, game) if isinstance(meant, Move) else _do(meant, actor, known, game)
        if action and not action.refusal(game):
            return action
    raise Refusal(f"Something that {actor.name} doesn't know of prevents that. Ask the Designer.")


def _lurkers(known: PlayerKnowledge, game: Game) -> dict[int, Creature]:
    return {other.at: other for other in game.creatures if other.id not in known.seen and not other.dead}


def _walk(meant: Move, actor: Creature, known: PlayerKnowledge, game: Game) -> Action | None:
    """It keeps to the way that was shown, even if the real scene has a better one."""
    assert meant.route is not None
    lurkers, way, met = _lurkers(known, game), list[int](), None
    for square in meant.route.squares():
        if square not in game.board.steps(way[-1] if way else actor.at) or (met := lurkers.get(square)):
            break
        way.append(square)
    while way and game.occupant(way[-1]):
        way.pop()
    move = Move(actor, game.board, way[-1:]) if way else None
    if move and (move.refusal(game) or move.route is None or move.route.squares() != way):
        move = Move(actor, game.board, way)
    return Encounter(meant, actor, met, move) if met else move


def _do(meant: Deed, actor: Creature, known: PlayerKnowledge, game: Game) -> Action:
    if isinstance(meant, HandleDoor) and meant.door is not None:  # players number only the doors that they know
        return HandleDoor(game, actor, meant.verb, known.chart.origins[meant.door])
    action = read_command(game, meant.text()).action
    if meant.aim() != NOWHERE and action.refusal(game):
        lurkers = _lurkers(known, game)
        met = game.in_the_way(game.board.line(actor.at, meant.aim()).crossed) or lurkers.get(meant.aim())
        if met and met.id not in known.seen:
            return Encounter(meant, actor, met, None)
    return action
