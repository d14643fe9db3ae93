"""The figures behind the dice page's chart.

This is outside `web.dice` because another process works out heavy dice, and would import FastAPI with that package.
"""

from collections.abc import Callable

from wildtable.dice import DiceError, Expression, parse
from wildtable.dice.summary import Summary

Summarize = Callable[[list[Expression]], Summary]


def summarize_texts(texts: list[str], summarize: Summarize) -> tuple[Summary, list[str | None]]:
    """Return the summary of the expressions whose odds can be worked out, and a refusal or None for each text."""
    refusals = [_refusal(text) for text in texts]
    charted = [parse(text) for text, refusal in zip(texts, refusals, strict=True) if not refusal]
    return summarize(charted), refusals


def _refusal(text: str) -> str | None:
    try:
        parse(text).counts()
    except DiceError as error:
        return str(error)
    return None
