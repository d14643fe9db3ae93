"""Reading a typed line once, and handing it to whoever answers it. The terminal and the browser both come here."""

from typing import Protocol, TypeVar

from wildtable.core import limits
from wildtable.core.commands import Command, read_command
from wildtable.core.game import Game
from wildtable.core.grammar import split
from wildtable.refusal import Refusal
from wildtable.table.help import explain

Answer_co = TypeVar("Answer_co", covariant=True)

_TABLE_WORDS = ("undo", "redo", "odds", "help")


class CommandHandler(Protocol[Answer_co]):
    """Answers each kind of line. Any of its methods may raise `Refusal`."""

    def help(self, lines: list[str]) -> Answer_co: ...

    def odds(self, command: Command) -> Answer_co: ...

    def before_change(self) -> Answer_co | None:
        """Return an answer to stop a line that would change the game, or None to let it go on.

        It is called before the line is parsed, since a line that has been played already may no longer parse.
        """

    def undo(self) -> Answer_co: ...

    def redo(self) -> Answer_co: ...

    def play(self, command: Command) -> Answer_co: ...


def dispatch(game: Game, text: str, handler: CommandHandler[Answer_co]) -> Answer_co:
    """Parse a line against `game`, and return the handler's answer to it."""
    word, rest = table_word(game, text)
    if word == "help":
        return handler.help(explain(game, rest))
    if word == "odds":
        return handler.odds(read_for_odds(game, rest))
    if (answer := handler.before_change()) is not None:
        return answer
    if not word:
        return handler.play(read_command(game, text))
    if rest:
        raise Refusal(f"{word.capitalize()} goes one command at a time, so write just: {word}")
    return handler.undo() if word == "undo" else handler.redo()


def table_word(game: Game, text: str) -> tuple[str, str]:
    """Split off a leading `undo`, `redo`, `odds` or `help`. For any other line, the word is empty."""
    words = split(text) if len(text) <= limits.COMMAND_LENGTH else []
    if not words or words[0].key not in _TABLE_WORDS:
        return "", text
    first, *others = words
    if others and others[0].key in game.setup.creature_verbs and game.find(first.text):
        return "", text  # a creature that happens to be called Help
    return first.key, others[0].rest if others and others[0].key != "rolls" else ""


def read_for_odds(game: Game, text: str) -> Command:
    """Parse the command whose odds are wanted."""
    if not text.strip():
        raise Refusal("Say which command's odds you want. Write it as: odds COMMAND")
    if word := table_word(game, text)[0]:
        raise Refusal(f"There are no odds for {word}.")
    return read_command(game, text)
