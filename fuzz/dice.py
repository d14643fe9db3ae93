"""Fuzzes dice notation: whatever is read must roll, resize and have odds that agree, or be refused with a DiceError.

    uv pip install atheris
    python fuzz/dice.py -max_total_time=60 -max_len=40

Keep what it finds as tests in tests/dice.
"""

import sys

import atheris

with atheris.instrument_imports(include=["wildtable.dice"], exclude=["wildtable.dice.odds"]):
    from wildtable.dice import DiceError, parse, roll
    from wildtable.dice.summary import summarize

# A byte below 128 is that character; the others stand for these, so that most inputs get past the first token.
WORDS = "d d6 2d4 3d3 dF d% 1 2 3 kh kl dh dl ro rr cs ! !! e min max >= <= != ( ) { } , + - * / [a] (1d3) max( ≥ İ ²"
PIECES = [chr(byte) for byte in range(128)] + (WORDS.split() * 4)[:128]


def check(data):
    text = "".join(PIECES[byte] for byte in data)
    try:
        expression = parse(text)
    except DiceError as error:
        assert "\n" not in str(error)
        assert error.position is None or (0 <= error.position <= len(text) and error.pointer.count("\n") == 1)
        return
    if expression.dice > 12:
        return
    result = roll(text, seed=len(data))
    assert result.shown and expression.meaning()
    assert parse(expression.text).text == expression.text
    assert roll(expression.text, seed=len(data)).total == result.total
    roll(expression.resized({2: 1, 3: 20, 4: 2, 6: 4}).text)
    span = expression.root.span()
    assert span.low <= result.total <= span.high
    if span.high - span.low > 600:
        return
    try:
        counts = expression.counts()
    except DiceError as error:
        assert "the limit is" in str(error)
        return
    assert result.total in dict(counts)
    assert all(weight > 0 for _, weight in counts)
    assert (expression.lowest(), expression.highest()) == (counts[0][0], counts[-1][0])
    assert len(summarize([expression], bars=10)["bins"]) <= 10


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
