"""`help`, written from the usage of the verbs that the scene has."""

from wildtable.core.actions import Verb
from wildtable.core.errors import did_you_mean
from wildtable.core.game import Game
from wildtable.core.names import keyword
from wildtable.refusal import Refusal

_TABLE_COMMANDS = {
    "undo": ("undo", "Take back the last command, dice and all."),
    "redo": ("redo", "Bring back what was undone."),
    "odds": ("odds COMMAND", "The exact odds of a command, if nobody reacts. It changes nothing."),
    "force": ("force COMMAND", "Ignore turn, cost, speed, range, sight and cover."),
    "rolls": ("COMMAND rolls N...", "Use faces thrown at the table, in the order that the rules ask for them."),
    "help": ("help [WORD]", "List the commands, or explain one."),
}


def explain(game: Game, topic: str) -> list[str]:
    """Return how every command is written or, given a topic, how that one is written and what it does."""
    creature_usages, designer_usages = _usages(game.setup.creature_verbs), _usages(game.setup.designer_verbs)
    if not topic:
        return [
            "What a creature does:",
            *[f"  {usage}" for usage, _ in creature_usages.values()],
            "What the Designer does:",
            *[f"  {usage}" for usage, _ in designer_usages.values()],
            "At any time:",
            *[f"  {usage}" for usage, _ in _TABLE_COMMANDS.values()],
            'Words in [brackets] are optional. A name with spaces goes in "double quotes".',
        ]
    word = keyword(topic)
    found = [known[word] for known in (creature_usages, designer_usages, _TABLE_COMMANDS) if word in known]
    if not found:
        suggestion = did_you_mean(topic, [*creature_usages, *designer_usages, *_TABLE_COMMANDS])
        raise Refusal(f"There is no command called “{topic}”.{suggestion}")
    return [line for usage, about in found for line in (usage, f"  {about}")]


def _usages(verbs: dict[str, list[Verb]]) -> dict[str, tuple[str, str]]:
    """Return each verb's usage and description. Where a module has a verb of the same name, both are given."""
    return {
        name: (
            "  or  ".join(dict.fromkeys(verb.usage.line for verb in reversed(forms))),
            " ".join(dict.fromkeys(verb.about for verb in reversed(forms))),
        )
        for name, forms in verbs.items()
    }
