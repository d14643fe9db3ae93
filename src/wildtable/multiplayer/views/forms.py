"""A verb's usage line as a form to fill in. Each slot of the line becomes a `FormField`."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from wildtable.core.actions import Verb, in_use
from wildtable.core.attacks import unarmed
from wildtable.core.creature import Creature
from wildtable.core.designer_commands import removable
from wildtable.core.forms import FormField, InputKind, label_for
from wildtable.core.game import Game
from wildtable.core.grammar import CREATURE_SLOTS, DICE_SLOTS, NUMBER_SLOTS, REST_SLOTS, Clause
from wildtable.core.health import DAMAGE_TYPES
from wildtable.core.names import quoted
from wildtable.core.set_field import settable_fields

_TICKED_AT_FIRST = ("fed",)  # nobody should starve by an oversight
_SLOT_KINDS: dict[str, InputKind] = {
    "SQUARE": "square",
    **dict.fromkeys(CREATURE_SLOTS, "creature"),
    **dict.fromkeys(NUMBER_SLOTS, "number"),
    **dict.fromkeys(DICE_SLOTS, "dice"),
    **dict.fromkeys(REST_SLOTS, "rest"),
}
_SLOT_LABELS = {"N": "Number", "NAME": "Who", "TEXT": "Note", "COMMAND": "Effect"}
_PLACEHOLDERS = {"square": "Tap the map", "dice": "4 or 2d6", "choice": "—", "creature": "—"}


class WordToken(Struct, tag_field="token", tag="word"):
    """A fixed word of a usage line, such as `with`."""

    word: str
    optional: bool


class SlotToken(FormField, kw_only=True, tag_field="token", tag="slot"):
    """A place in a usage line for a value, such as `TARGET` or `open|close`, and the input that fills it."""

    slot: str
    optional: bool
    choices: list[str | int]  # it has no default here, so that it is sent even when it is empty
    choices_by_creature: dict[str, list[str]] | None = None
    """The choices for each creature's name, if they depend on the creature that the form begins with."""


class FormClause(Struct, omit_defaults=True):
    """Tokens that are given or left out together, such as `[with ATTACK]`."""

    tokens: list[WordToken | SlotToken]
    optional: bool
    on: bool  # whether it is given when the form opens
    repeats: bool
    repeats_last_slot: bool = False  # true for `with PART...`; in `[bonus N]...` the whole clause repeats


class VerbForm(Struct):
    """The form for one verb. Its command is the `prefix` and then the clauses that were filled in."""

    verb: str
    title: str
    about: str
    usage: str
    prefix: str
    clauses: list[FormClause]


def designer_forms(game: Game) -> list[VerbForm]:
    """Return a form for each of the Designer's own verbs."""
    return [verb_form(game, verb) for verbs in game.setup.designer_verbs.values() for verb in _distinct(verbs)]


def creature_forms(game: Game, actor: Creature, designer: bool) -> list[VerbForm]:
    """Return a form for each of a creature's verbs that has something to fill in.

    A player's forms leave out the clauses that only the Designer may give.
    """
    forms = []
    for verb in [verb for verbs in game.setup.creature_verbs.values() for verb in _distinct(verbs)]:
        barred = [] if designer else [each for each in verb.usage.clauses if verb.designer_only(each.key)]
        if len(verb.usage.clauses) > len(barred) and all(clause.optional for clause in barred):
            forms.append(verb_form(game, verb, actor, without=barred))
    return forms


def verb_form(
    game: Game, verb: Verb, actor: Creature | None = None, *, without: Sequence[Clause] = (), prefix: str = ""
) -> VerbForm:
    """Return a verb's form, less the clauses in `without`. A `prefix` replaces the usual start of its command."""
    prefix = prefix or (f"{quoted(actor.name)} {verb.name}" if actor else verb.name)
    clauses = [_form_clause(game, verb, actor, clause) for clause in verb.usage.clauses if clause not in without]
    return VerbForm(verb.name, verb.title, verb.about, verb.usage.line, prefix, clauses)


def _distinct(verbs: list[Verb]) -> list[Verb]:
    """Leave out each verb whose clauses another one has too. Where a module adds clauses, its form serves for both."""
    verbs = in_use(verbs)
    if len(verbs) == 1:
        return verbs
    verbs = list({verb.usage.line: verb for verb in verbs}.values())
    return [verb for verb in verbs if not any(_clause_set(verb) < _clause_set(other) for other in verbs)]


def _clause_set(verb: Verb) -> set[tuple[str, ...]]:
    return {tuple(clause.tokens) for clause in verb.usage.clauses}


def _form_clause(game: Game, verb: Verb, actor: Creature | None, clause: Clause) -> FormClause:
    tokens: list[WordToken | SlotToken] = []
    for text, optional, label, unit in _read_tokens(tuple(clause.tokens)):
        if _is_word(text):
            tokens.append(WordToken(text, optional))
            continue
        choices = _choices(game, actor, text)
        kind = _SLOT_KINDS.get(text, "choice" if choices else "text")
        slot = SlotToken(
            slot=text,
            kind=kind,
            label=(verb.label(clause.key, text) or label) + (f" ({unit})" if unit else ""),
            choices=list(choices),
            placeholder=_PLACEHOLDERS.get(kind, ""),
            optional=optional,
            required=not (optional or clause.optional),
        )
        if text == "FIELD":
            slot.choice_labels = [label_for(choice) for choice in choices]
        if (verb.name, text) == ("remove", "CONDITION"):
            slot.choices_by_creature = _removable_conditions(game)
            slot.choices = list(dict.fromkeys(name for names in slot.choices_by_creature.values() for name in names))
        tokens.append(slot)
    on = not clause.optional or clause.key in _TICKED_AT_FIRST
    repeats_last_slot = clause.tokens[-1].endswith("...")
    return FormClause(tokens, clause.optional, on, clause.repeats or repeats_last_slot, repeats_last_slot)


def _removable_conditions(game: Game) -> dict[str, list[str]]:
    return {creature.name: [kind.name for kind in removable(game, creature)] for creature in game.creatures}


@cache
def _read_tokens(tokens: tuple[str, ...]) -> list[tuple[str, bool, str, str]]:
    """Return each token's text without its brackets and dots, whether it is optional, its label and its unit."""
    texts = [token.strip("[].") for token in tokens]
    return [
        (texts[index], "[" in token, _label(texts, index), _unit(texts, index)) for index, token in enumerate(tokens)
    ]


def _is_word(text: str) -> bool:
    return text.islower() and "|" not in text


def _label(texts: list[str], index: int) -> str:
    """Name a slot after the word before it, if there is one."""
    slot = texts[index]
    before = texts[index - 1] if index and _is_word(texts[index - 1]) else ""
    if before == "dt":
        return "DT"
    if before and slot != "COMMAND":
        return before.replace("_", " ").capitalize()
    return _SLOT_LABELS.get(slot, slot.replace("|", " or ").replace("_", " ").capitalize())


def _unit(texts: list[str], index: int) -> str:
    """Return the word after a slot if it ends the clause, as in `[N hours]`."""
    return texts[-1] if index == len(texts) - 2 and _is_word(texts[-1]) else ""


def _choices(game: Game, actor: Creature | None, slot: str) -> list[str]:
    """Return what a slot offers: its own words, or what the books give for it, or else what every game has."""
    if slot.islower():
        return slot.split("|")
    from_books = [choice for rule_set in game.setup.rule_sets for choice in rule_set.choices(game, actor, slot)]
    return list(dict.fromkeys(from_books or _common_choices(game, actor, slot)))


def _common_choices(game: Game, actor: Creature | None, slot: str) -> list[str]:
    match slot:
        case "SKILL":
            return list(game.rules.skills)
        case "CONDITION":
            return [kind.name for kind in game.setup.conditions.values() if kind.giveable]
        case "FIELD":
            return settable_fields(game)
        case "TYPE":
            return list(DAMAGE_TYPES)
        case "SIDE":
            return game.sides()
        case "FOE":
            return [foe["name"] for foe in game.setup.entries("foe")] + [each.name for each in game.creatures]
        case "ATTACK" if actor:
            return [attack.name for attack in [*actor.sheet.attacks, *unarmed(game, actor)]]
    return [each.name for each in game.creatures] if slot in CREATURE_SLOTS else []
