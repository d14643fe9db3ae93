"""The figures behind the dice page's chart. Run as a script, it answers one question in JSON, without the server."""

import json
import sys
from typing import Any

from wildtable.dice import DiceError, parse
from wildtable.dice.summary import percent, summarize


def chart(texts: list[str], bars: int) -> dict[str, Any]:
    """`refusals` has a sentence or None for each text, and `series` an item for each that wasn't refused."""
    refusals = [_refusal(text) for text in texts]
    charted = [parse(text) for text, refusal in zip(texts, refusals, strict=True) if not refusal]
    summary = summarize(charted, bars)
    series = [
        {**each, "percents": {key: [*map(percent, each[key])] for key in ("chances", "at_least")}}
        for each in summary["series"]
    ]
    return {"bins": summary["bins"], "series": series, "refusals": refusals}


def _refusal(text: str) -> str | None:
    try:
        parse(text).counts()
    except DiceError as error:
        return str(error)
    return None


if __name__ == "__main__":
    print(json.dumps(chart(*json.load(sys.stdin))))
