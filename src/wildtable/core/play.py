"""Running an action. `play` is for the table, and logs it or takes it back. `perform` is for simulation and odds."""

from __future__ import annotations

from wildtable.core.actions import Action, Deed
from wildtable.core.amends import Amend
from wildtable.core.chance import Chance, Throw
from wildtable.core.checks import Check
from wildtable.core.effects import SETTLED, send_event
from wildtable.core.game import Game
from wildtable.core.log import VICTORY, side_part
from wildtable.core.log_lines import LogLine
from wildtable.core.state import AmendableCommand, Offer, Snapshot
from wildtable.core.turns import update_order
from wildtable.refusal import Refusal


class Outcome:
    """What playing an action produced: its log, its last check and its dice."""

    def __init__(self, log: list[LogLine], check: Check | None, throws: list[Throw]) -> None:
        self.log = log
        self.check = check
        self.throws = throws


def play(game: Game, action: Action, chance: Chance) -> Outcome:
    """Do all of an action, with a log. If it is refused or fails, raise and leave the game as it was."""
    if refusal := action.refusal(game):
        raise Refusal(refusal)
    before = game.snapshot()
    game.chance, game.logging, game.log = chance, True, []
    chance.explains, chance.throws, game.trails = True, [], {}
    try:
        perform(game, action)
    except BaseException:
        game.restore(before)
        raise
    finally:
        game.logging = False
    return Outcome(game.log, game.check, chance.throws or [])


def perform(game: Game, action: Action) -> None:
    """Run an action that has no refusal, with the dice of `game.chance`, and offer any amendments to it."""
    recall, game.recall = game.recall, None
    game.check, game.amends, game.depth = None, (), 0
    if isinstance(action, Amend):
        assert recall is not None
        _replay(game, recall, action)
    elif game.rules.amendable(game, action):
        _run_and_remember(game, action, game.snapshot())
    else:
        run(game, action)


def run(game: Game, action: Action) -> None:
    """Run an action and let the modules and effects react to it. Nobody is offered an amendment."""
    if game.offers:
        game.offers = tuple([each for each in game.offers if not each.fleeting]) if action.leaves_offers_open() else ()
    winner = game.winner() if game.logging else ""
    action.perform(game)
    for amend in game.amends:
        amend.apply(game)
    _settle(game, winner)


def settle_edit(game: Game, chance: Chance, winner_before: str) -> list[LogLine]:
    """Let the rules react to a change that no command made, such as an edited sheet, and return what they log."""
    game.chance, game.logging, game.log = chance, True, []
    game.roster_changed, game.depth, chance.explains = True, 0, True
    try:
        _settle(game, winner_before)
    finally:
        game.logging = False
    return game.log


def _settle(game: Game, winner_before: str) -> None:
    """Bring the order of turns, the modules and the effects up to date with a change, and name any new winner."""
    if game.roster_changed:
        update_order(game)
    for module in game.modules:
        module.settle(game)
    for creature in game.creatures:
        if creature.hears & SETTLED:  # seldom, so this saves a call for each creature
            send_event(game, creature, SETTLED)
    if game.logging and (winner := game.winner()) and winner != winner_before:
        game.say(VICTORY, "The fight is won by {}", side_part(winner))


def _run_and_remember(game: Game, action: Action, before: Snapshot) -> None:
    chance = game.chance
    recording = chance.throws is not None
    throws: list[Throw] = []
    chance.throws = throws
    run(game, action)
    chance.throws = throws if recording else None
    recall = AmendableCommand(before, action, throws, game.amends)
    game.rules.offer_amends(game, recall)
    if any(offer.fleeting for offer in game.offers):
        game.recall = recall


def _replay(game: Game, recall: AmendableCommand, amend: Amend) -> None:
    amend.amended = recall.action
    amend.announce(game)
    game.restore(recall.before)
    game.amends = (*recall.amends, amend)
    game.chance.kept = amend.revise(list(recall.throws))
    if refusal := recall.action.refusal(game):
        raise Refusal(f"The last command can no longer be played again. {refusal}")
    _run_and_remember(game, recall.action, recall.before)
    game.chance.kept = []


def options(game: Game, verb: str, actor_id: int) -> list[Deed]:
    """Return the deeds of one verb that a creature is likely to want, whether or not they are allowed."""
    actor = game.creature(actor_id)
    found: list[Deed] = []
    if actor is not None:
        for known in game.setup.creature_verbs.get(verb) or ():
            if known.options is not None:
                found += known.options(game, actor)
    return found


def answers(game: Game, offer: Offer) -> list[Deed]:
    """Return the allowed deeds that would take an offer, with the default first. An offer to the Designer has none."""
    return [deed for deed in options(game, offer.verb, offer.actor) if not deed.refusal(game)]
