"""`wildtable roll` and `wildtable odds`."""

import json
import signal
from argparse import Namespace
from itertools import islice

from wildtable.dice import DiceError, distribution, parse, rolls
from wildtable.dice.limits import MAX_DICE_IN_ALL, MAX_TIMES
from wildtable.dice.tokens import CHAT_COMMAND

MAX_COMPARED = 8


def roll(args: Namespace) -> None:
    text = " ".join(args.expression)
    expression = parse(text)
    if not 1 <= args.times <= MAX_TIMES:
        raise DiceError(f"--times must be from 1 to {MAX_TIMES:,}.")
    if args.times * expression.dice > MAX_DICE_IN_ALL:
        raise DiceError(f"That is {args.times * expression.dice:,} dice in all; the limit is {MAX_DICE_IN_ALL:,}.")
    results = islice(rolls(text, args.seed), args.times)
    if args.json:
        print(json.dumps({"totals": [result.total for result in results]}))
        return
    print(f"{expression.text}: {expression.meaning()}")
    for result in results:
        print(f"{result.shown} = {result.total}")


def odds(args: Namespace) -> None:
    # Compiled code takes a KeyboardInterrupt inside long-integer arithmetic for a lack of memory, and aborts.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    texts = _join_expressions(args.expressions)
    if len(texts) > MAX_COMPARED:
        raise DiceError(f"That is {len(texts)} expressions to compare; the limit is {MAX_COMPARED}.")
    expressions = [parse(text) for text in texts]
    if args.json:
        results = [_exact(text) for text in texts]
        print(json.dumps(results if len(results) > 1 else results[0]))
        return
    from wildtable.cli.dice_chart import draw

    draw(expressions)


def _join_expressions(words: list[str]) -> list[str]:
    """Put back together what the shell split: `2d6 + 3 1d12` is two expressions, and `1d8 fire # bite` is one."""
    texts: list[str] = []
    for word in words:
        if texts and _continues(texts[-1], word):
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    return texts


def _continues(text: str, word: str) -> bool:
    if text.endswith(tuple("+-*/<>=,")) or text.endswith(" #") or CHAT_COMMAND.fullmatch(text):
        return True
    is_label = word.isalpha() and word.lower() != "df"
    return is_label or word == "-" or (word.startswith(tuple("+*/<>=#[")) and not CHAT_COMMAND.match(word))


def _exact(text: str) -> dict[str, object]:
    from functools import cache

    from wildtable.dice.summary import mean

    digits = cache(str)  # writing out a long integer is slow, and most of these come up more than once
    outcomes = {
        total: "1" if chance.denominator == 1 else f"{digits(chance.numerator)}/{digits(chance.denominator)}"
        for total, chance in distribution(text).items()
    }
    return {"mean": str(mean(parse(text))), "outcomes": outcomes}
