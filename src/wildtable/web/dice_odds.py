"""The figures behind the dice page's chart.

This is outside `web.dice` because another process works out heavy dice, and would import FastAPI with that package.
"""

from wildtable.dice import DiceError, parse
from wildtable.dice.summary import Summary, summarize


def summarize_texts(texts: list[str], bars: int) -> tuple[Summary, list[str | None]]:
    """Return the summary of the expressions whose odds can be worked out, and a refusal or None for each text."""
    refusals = [_refusal(text) for text in texts]
    charted = [parse(text) for text, refusal in zip(texts, refusals, strict=True) if not refusal]
    return summarize(charted, bars), refusals


def _refusal(text: str) -> str | None:
    try:
        parse(text).counts()
    except DiceError as error:
        return str(error)
    return None
