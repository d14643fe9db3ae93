"""Reading a command by its verb's usage line, which also serves as its help and its form.

    NAME attack TARGET [with ATTACK] [advantage] [bonus N]...

A word in capitals is a slot to fill, and `a|b` is a slot with fixed choices. Square brackets make a clause optional,
round brackets only group it, and `...` lets it repeat. A named clause opens with a lower-case word, and named clauses
may come in any order. A clause's values are found under its opening word, or else under its slot's name.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core import limits
from wildtable.core.errors import closest_word, did_you_mean
from wildtable.core.names import fold, keyword, straighten
from wildtable.dice import DiceError, Expression, parse
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.creature import Creature
    from wildtable.core.game import Game

CREATURE_SLOTS: Final = ("NAME", "TARGET", "ALLY", "OTHER")
NUMBER_SLOTS: Final = ("N", "FEET", "DIAMETER")
DICE_SLOTS: Final = ("AMOUNT", "DICE")
REST_SLOTS: Final = ("VALUE", "COMMAND")  # these take the rest of the line, as it was typed

_WORD: Final = re.compile(r'"([^"]*)"|([^\s"]+)|(")')
_CLAUSE: Final = re.compile(r"(\[(?:[^\[\]]|\[[^\]]*\])*\]|\([^)]*\)|[^\s.]+)(\.\.\.)?")
_NUMBER: Final = re.compile(r"[-+]?[0-9]+")
_DECIMAL: Final = re.compile(r"[0-9]{1,9}(\.[0-9]{0,9})?|\.[0-9]{1,9}")


class Word:
    def __init__(self, text: str, literal: bool, rest: str) -> None:
        self.text = text
        self.key = "" if literal else keyword(text)  # a word in quotes is never a keyword
        self.rest = rest  # the line from here on


def split(line: str) -> list[Word]:
    """Split a line into words. Double quotes keep a name with spaces together."""
    line = straighten(line)
    words = []
    for found in _WORD.finditer(line):
        if found[3]:
            raise Refusal(f"The quote at character {found.start() + 1} is never closed.")
        words.append(Word(found[2] or found[1], not found[2], line[found.start() :].strip()))
    return words


@mypyc_attr(native_class=False)
class UsageError(Refusal):
    """The words don't follow a verb's usage. If one word has no place in it, `stray` is that word."""

    def __init__(self, message: str, stray: str = "") -> None:
        super().__init__(message)
        self.stray = stray


class Clause:
    def __init__(self, text: str, repeats: bool) -> None:
        self.optional = text.startswith("[")
        self.repeats = repeats
        self.tokens = (text[1:-1] if text[0] in "[(" else text).split()
        self.key = self.tokens[0]
        self.named = self.key.islower() and "|" not in self.key  # whether it opens with a lower-case word


class Usage:
    """A verb's usage line, as clauses. The first `skip` words are the actor and the verb."""

    def __init__(self, line: str, skip: int) -> None:
        self.line = line.replace("(", "").replace(")", "")
        self.clauses = [Clause(text, dots != "") for text, dots in _CLAUSE.findall(line)[skip:]]

    def read(self, words: list[Word]) -> dict[str, list[str]]:
        """Return the values of each clause that the words fill, or refuse the words."""
        named = {clause.key: clause for clause in self.clauses if clause.named}
        waiting = [clause for clause in self.clauses if not clause.named]
        values: dict[str, list[str]] = {}
        while words:
            word = words[0]
            if waiting and (not waiting[0].optional or word.key not in named):
                clause = waiting.pop(0)
            elif word.key in named:
                clause = named[word.key]
                if clause.key in values and not clause.repeats and len(clause.tokens) > 1:
                    raise Refusal(f"“{word.text}” may be given only once.")
            else:
                close = closest_word(word.text, named)
                cause = f"“{word.text}” has no place here." + (f" Did you mean {close}?" if close else "")
                raise self._error(cause, word.key)
            taken = values.setdefault(clause.key, [])
            for token in clause.tokens:
                self._take(token, words, taken, named)
            while clause.repeats and not clause.named and words and words[0].key not in named:
                taken.append(words.pop(0).text)
        for clause in self.clauses:
            if not clause.optional and clause.key not in values:
                raise self._error(f"The command is missing {' '.join(clause.tokens)}.")
        return values

    def _take(self, token: str, words: list[Word], taken: list[str], named: dict[str, Clause]) -> None:
        if token.startswith("["):
            if words and words[0].key not in named:
                taken.append(words.pop(0).text)
            return
        if not words:
            raise self._error(f"The command ends where {token.rstrip('.')} should be.")
        word = words.pop(0)
        if token.islower():
            options = token.split("|")
            match = next((option for option in options if option in (word.key, word.key + "s")), None)
            if match is None:
                raise self._error(f"“{word.text}” should be {' or '.join(options)}.")
            if len(options) > 1:
                taken.append(match)
        elif token in REST_SLOTS:
            taken.append(word.rest)
            words.clear()
        else:
            taken.append(word.text)
            while token in DICE_SLOTS and words and (taken[-1].endswith(("+", "-", "*")) or words[0].text[:1] in "+-*"):
                taken[-1] += words.pop(0).text
            while token.endswith("...") and words and words[0].key not in named:
                taken.append(words.pop(0).text)

    def _error(self, cause: str, stray: str = "") -> Refusal:
        return UsageError(f"{cause} Write it as: {self.line}", stray)

    def knows(self, word: str) -> bool:
        """Return whether one of its clauses opens with that word."""
        return any(word in clause.key.split("|") for clause in self.clauses)


class Args:
    """A command's values. Each method turns one into something of the game's, or refuses it with a suggestion."""

    def __init__(self, game: Game, actor: Creature | None, values: dict[str, list[str]]) -> None:
        self.game = game
        self.values = values
        self.subject = actor

    @property
    def actor(self) -> Creature:
        assert self.subject is not None, "only a creature's verb has an actor"
        return self.subject

    def has(self, key: str) -> bool:
        return key in self.values

    def all(self, key: str) -> list[str]:
        return self.values.get(key, [])

    def word(self, key: str, index: int = 0) -> str:
        """Return a value as it was typed, or "" if its clause was left out."""
        found = self.all(key)
        return found[index] if index < len(found) else ""

    def creature(self, key: str) -> Creature:
        return self.game[self.word(key)]

    def square(self, key: str) -> int:
        return self.game.board.square(self.word(key))

    def number(self, key: str, default: int = 0, least: int = -limits.NUMBER) -> int:
        return whole(self.word(key), least) if self.all(key) else default

    def decimal(self, key: str) -> tuple[int, int]:
        """Return a number above 0 exactly, as a numerator and a denominator."""
        text = self.word(key)
        units, _, places = text.partition(".")
        if not _DECIMAL.fullmatch(text) or not int(units + places):
            raise Refusal(f"“{text}” should be a number above 0, like 2 or 0.5.")
        return int(units + places), 10 ** len(places)

    def dice(self, key: str) -> Expression:
        try:
            dice = parse(self.word(key))
        except DiceError as error:
            raise Refusal(f"“{self.word(key)}” is neither a number nor dice. {error}") from None
        if dice.constant and dice.lowest() < 0:
            raise Refusal(f"An amount can't be below 0, as {self.word(key)} is.")
        return dice

    def choice(self, key: str, options: Iterable[str], what: str, index: int = 0) -> str:
        """Return the option that was typed, or "" if its clause was left out."""
        return choose(self.word(key, index), options, what) if self.has(key) else ""

    def skills(self, key: str, creature: Creature, first: int = 0) -> tuple[str, ...]:
        return tuple(dict.fromkeys([self.skill(word, creature) for word in self.all(key)[first:]]))

    def skill(self, word: str, creature: Creature) -> str:
        rules = self.game.rules
        if skill := rules.skill_named(creature, keyword(word)):
            return skill
        self.game.setup.require(lambda book: False, word)
        return choose(word, rules.skills, "a skill")


def whole(text: str, least: int = -limits.NUMBER) -> int:
    """Read a whole number within the limits, or refuse the text."""
    if not _NUMBER.fullmatch(text.replace("−", "-")):
        raise Refusal(f"“{text}” should be a whole number.")
    number = int(text.replace("−", "-"))
    if not least <= number <= limits.NUMBER:
        raise Refusal(f"{text[:20]} is out of range: it should be from {least:,} to {limits.NUMBER:,}.")
    return number


def choose(word: str, options: Iterable[str], what: str) -> str:
    """Return the option that `word` spells. `what` ends the refusal, as in "... is not a skill"."""
    known = list(options)
    for spell in (fold, keyword):
        wanted = spell(word)
        for option in known:
            if spell(option) == wanted:
                return option
    raise Refusal(f"“{word}” is not {what}.{did_you_mean(word, known)}")


def new_name(word: str, what: str) -> str:
    """Tidy a name that a command makes up, or refuse it. `what` begins the refusal, as in "An item's name"."""
    name = " ".join(word.split())
    if not 0 < len(name) <= limits.NAME_LENGTH or not name.isprintable():
        raise Refusal(f"{what} is 1 to {limits.NAME_LENGTH} printable characters long.")
    return name
