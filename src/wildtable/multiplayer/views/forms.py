"""A verb's usage line as a form to fill in."""

from typing import Any

from wildtable.core.actions import Verb
from wildtable.core.attacks import unarmed
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.grammar import CREATURE_SLOTS, DICE_SLOTS, NUMBER_SLOTS, REST_SLOTS, Clause
from wildtable.core.health import DAMAGE_TYPES
from wildtable.core.names import quoted
from wildtable.multiplayer.permissions import DESIGNERS_CLAUSES

_TICKED = ("fed",)  # nobody should starve by an oversight
_KINDS = {
    "SQUARE": "square",
    **dict.fromkeys(CREATURE_SLOTS, "creature"),
    **dict.fromkeys(NUMBER_SLOTS, "number"),
    **dict.fromkeys(DICE_SLOTS, "dice"),
    **dict.fromkeys(REST_SLOTS, "rest"),
}


def orders(game: Game) -> list[dict[str, Any]]:
    """The Designer's own verbs."""
    return [form(game, verb, None) for verbs in game.setup.designer_verbs.values() for verb in _distinct(verbs)]


def deeds(game: Game, actor: Creature, designer: bool) -> list[dict[str, Any]]:
    """A creature's verbs that have anything to fill in. A player's leave out what only the Designer may say."""
    forms = []
    for verb in [verb for verbs in game.setup.creature_verbs.values() for verb in _distinct(verbs)]:
        barred = [] if designer else [each for each in verb.usage.clauses if each.key in DESIGNERS_CLAUSES]
        if len(verb.usage.clauses) > len(barred) and all(clause.optional for clause in barred):
            forms.append(form(game, verb, actor, barred))
    return forms


def _distinct(verbs: list[Verb]) -> list[Verb]:
    """Where a module adds clauses to a verb, its form stands for both."""
    verbs = list({verb.usage.line: verb for verb in verbs}.values())
    return [verb for verb in verbs if not any(_clauses(verb) < _clauses(other) for other in verbs)]


def _clauses(verb: Verb) -> set[tuple[str, ...]]:
    return {tuple(clause.tokens) for clause in verb.usage.clauses}


def form(game: Game, verb: Verb, actor: Creature | None, barred: list[Clause] | None = None) -> dict[str, Any]:
    clauses = [
        {
            "optional": clause.optional,
            "repeats": clause.repeats or clause.tokens[-1].endswith("..."),
            "on": not clause.optional or clause.key in _TICKED,
            "tokens": [_token(game, actor, token.strip("[].")) | {"optional": "[" in token} for token in clause.tokens],
        }
        for clause in verb.usage.clauses
        if clause not in (barred or [])
    ]
    return {
        "verb": verb.name,
        "title": verb.title,
        "about": verb.about,
        "usage": verb.usage.line,
        "prefix": f"{quoted(actor.name)} {verb.name}" if actor else verb.name,
        "clauses": clauses,
    }


def _token(game: Game, actor: Creature | None, token: str) -> dict[str, Any]:
    if token.islower():
        return {"slot": token, "kind": "choice", "choices": token.split("|")} if "|" in token else {"word": token}
    choices = [choice for rule_set in game.setup.rule_sets for choice in rule_set.choices(game, actor, token)]
    choices = list(dict.fromkeys(choices or _usual_choices(game, actor, token)))
    return {"slot": token, "kind": _KINDS.get(token, "choice" if choices else "text"), "choices": choices}


def _usual_choices(game: Game, actor: Creature | None, slot: str) -> list[str]:
    match slot:
        case "SKILL":
            return list(game.rules.skills)
        case "CONDITION":
            return [kind.name for kind in game.setup.conditions.values() if kind.giveable]
        case "TYPE":
            return list(DAMAGE_TYPES)
        case "SIDE":
            return game.sides()
        case "FOE":
            return [foe["name"] for foe in game.setup.entries("foe")] + [each.name for each in game.creatures]
        case "ATTACK" if actor:
            return [attack.name for attack in [*actor.sheet.attacks, *unarmed(game, actor)]]
    return [each.name for each in game.creatures] if slot in CREATURE_SLOTS else []
