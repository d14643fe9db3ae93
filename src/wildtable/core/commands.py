"""Reading a typed line as an action."""

from __future__ import annotations

from wildtable.core import catalog, limits
from wildtable.core.actions import Action, Deed, Verb
from wildtable.core.creature import Creature
from wildtable.core.errors import did_you_mean
from wildtable.core.game import Game
from wildtable.core.grammar import Args, UsageError, Word, split, whole
from wildtable.core.names import fold, quoted
from wildtable.refusal import Refusal

# The table's own commands. They take precedence over the rules' verbs.
TABLE_WORDS = ("undo", "redo", "odds", "force", "help")


class Command:
    """A line that has been read: its action, and what was typed to make it."""

    def __init__(self, action: Action, verb: Verb, args: Args, faces: list[int], forced: bool) -> None:
        self.action = action
        self.verb = verb
        self.args = args
        self.faces = faces  # those that people threw at the table
        self.forced = forced


def read_command(game: Game, line: str) -> Command:
    """Read `[force] [NAME] VERB ... [rolls N...]`. Ask the action's `refusal` whether the rules allow it."""
    if len(line) > limits.COMMAND_LENGTH:
        raise Refusal(f"A command is at most {limits.COMMAND_LENGTH:,} characters long.")
    line, faces = _without_faces(line)
    words = split(line)
    forced = len(words) > 1 and words[0].key == "force" and not _names_an_actor(game, words)
    if forced:
        words.pop(0)
    if not words:
        raise Refusal("The command is empty.")
    actor: Creature | None = None
    if _names_an_actor(game, words):
        actor = game[words.pop(0).text]
        verbs = game.setup.creature_verbs[words[0].key]
    elif words[0].key in game.setup.designer_verbs:
        verbs = game.setup.designer_verbs[words[0].key]
    else:
        raise _unknown(game, words)
    errors: list[UsageError] = []
    for verb in verbs:
        try:
            args = Args(game, actor, verb.usage.read(words[1:]))
        except UsageError as error:
            errors.append(error)
            continue
        if action := verb.build(args):
            action.typed = line
            if isinstance(action, Deed):
                action.forced = forced
            return Command(action, verb, args, faces, forced)
    if not errors:
        raise Refusal(f"There is nothing of that name to {verbs[0].name}.")
    if stray := errors[0].stray:
        game.setup.require(
            lambda book: any(_are_similar(verbs[0], v) and v.usage.knows(stray) for v in book.verbs), stray
        )
    raise Refusal(str(errors[0]))


def _are_similar(verb: Verb, other: Verb) -> bool:
    """Return whether a clause of one verb might be typed by mistake after the other.

    That is so if they have the same name, or if both are attacks.
    """
    return verb.name == other.name or (" TARGET" in verb.usage.line and " TARGET" in other.usage.line)


def _without_faces(line: str) -> tuple[str, list[int]]:
    """Return the line without its `rolls` clause, and the faces that the clause gives."""
    line = line.strip()
    words = split(line)
    for index in range(1, len(words)):  # the first `rolls` counts, so that the stored rest reads the same again
        if words[index].key == "rolls":
            faces = [whole(face) for word in words[index + 1 :] for face in word.text.replace(",", " ").split()]
            return line[: len(line) - len(words[index].rest)].strip(), faces
    return line, []


def _names_an_actor(game: Game, words: list[Word]) -> bool:
    return len(words) > 1 and words[1].key in game.setup.creature_verbs and game.find(words[0].text) is not None


def _unknown(game: Game, words: list[Word]) -> Refusal:
    """Return the most helpful refusal for a line that begins with no known verb."""
    setup, first = game.setup, words[0]
    actor = game.find(first.text)
    if actor is not None and len(words) == 1:
        return Refusal(f"Say what {actor.name} does, as in: {quoted(actor.name)} move B2")
    word = words[1] if actor else first
    if actor and word.key in setup.designer_verbs:
        return Refusal(f"That one is the Designer's. Write it as: {setup.designer_verbs[word.key][0].usage.line}")
    if not actor and word.key in setup.creature_verbs:
        return Refusal(f"Say who does it. Write it as: {setup.creature_verbs[word.key][0].usage.line}")
    for creature in game.creatures:
        if " " in creature.name and fold(first.rest).startswith(fold(creature.name)):
            return Refusal(f"A name with spaces goes in double quotes: {quoted(creature.name)}.")
    if owners := catalog.owners(lambda book: any(verb.name == word.key for verb in book.verbs)):
        return Refusal(f"“{word.text}” is a command of {owners}, which this scene doesn't use.")
    if actor:
        return Refusal(
            f"“{word.text}” is not something that {actor.name} can do.{did_you_mean(word.text, setup.creature_verbs)}"
        )
    known = [*[creature.name for creature in game.creatures], *setup.designer_verbs, *TABLE_WORDS]
    return Refusal(f"“{word.text}” is neither a command nor anybody's name.{did_you_mean(word.text, known)}")
