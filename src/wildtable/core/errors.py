"""The wording of refusals: lists of words, and suggestions for a word that was mistyped."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable
from typing import Final

from mypy_extensions import mypyc_attr

from wildtable.core.names import fold
from wildtable.refusal import Refusal

_FEW: Final = 200  # this many words are quick to compare with a typo

NOT_ALLOWED: Final = "The rules don't allow that."  # all that a bot is told, when `game.brief_refusals` is on


@mypyc_attr(native_class=False)
class NotDefined(Refusal):
    """Something names a content entry, such as a weapon, that the scene doesn't have."""

    def __init__(self, kind: str, name: str, known: Iterable[str]) -> None:
        super().__init__(f"There is no {kind} called “{name}”.{did_you_mean(name, known)}")
        self.kind = kind
        self.name = name

    def __reduce__(self) -> tuple[type[Refusal], tuple[str]]:
        """Another process receives it as a plain refusal."""
        return Refusal, (str(self),)


def closest_word(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """Return the known word that `word` is most likely a typo for, or "" if none is close."""
    from difflib import get_close_matches  # it is slow to import, and only needed after a mistake

    by_fold = {fold(name): name for name in known}
    typo, names = fold(word)[:80], list(by_fold)
    if len(names) > _FEW:  # a typo usually leaves one end of a word as it is
        backward = _neighbours(typo[::-1], [name[::-1] for name in names])
        names = _neighbours(typo, names) + [name[::-1] for name in backward]
    close = get_close_matches(typo, names, n=1, cutoff=likeness)
    return by_fold[close[0]] if close else ""


def _neighbours(word: str, words: list[str]) -> list[str]:
    """Return the words that are next to one in alphabetical order."""
    ordered = sorted(words)
    place = bisect(ordered, word)
    return ordered[max(0, place - 5) : place + 5]


def refuse_typo(word: str, known: Iterable[str]) -> None:
    """Where any word would be accepted, refuse one that is only a letter or so away from a known word."""
    close = closest_word(word, known, 0.82)
    if close and close != word:
        raise Refusal(f"“{word}” looks like a slip. Did you mean {close}?")


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return the end of a refusal: the closest known word or, if there are only a few, all of them.

    >>> did_you_mean("lge", ["arm", "leg", "head"])
    ' Did you mean leg?'
    """
    names = list(dict.fromkeys(known))
    if close := closest_word(word, names):
        return f" Did you mean {close}?"
    return f" Choose {listing(names, 'or')}." if 0 < len(names) <= 8 else ""


def listing(words: list[str], joint: str = "and") -> str:
    """Return words as a sentence lists them: "a, b and c"."""
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)
