"""A number of like dice with their modifiers: `4d6kh3`."""

from typing import Final

from wildtable.dice.die import Die
from wildtable.dice.limits import MAX_EXTRA
from wildtable.dice.modifiers import Clamp, Count, Explode, Keep, Modifier, Reroll, window
from wildtable.dice.nodes import Node, Number, Span
from wildtable.dice.record import Part, Tray, words
from wildtable.dice.source import Source

_NUMBERS: Final = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Pool(Node):
    def __init__(self, count: Node, die: Die, modifiers: list[Modifier]) -> None:
        self.count = count
        self.fixed = count.value if isinstance(count, Number) else -1  # -1 if the count is in brackets
        self.die = die
        self.modifiers = modifiers

    def roll(self, source: Source, parts: list[Part] | None) -> int:
        die = self.die
        count = self.fixed if self.fixed >= 0 and parts is None else self.count.roll(source, parts)
        if parts is None and not self.modifiers:
            return source.sum_of_faces(count, die.sides) + count * die.offset
        sides, offset = die.sides, die.offset
        values = []
        for _ in range(count):
            values.append(source.face(sides) + offset)
        tray = None if parts is None else Tray(die, values)
        for modifier in self.modifiers:
            values = modifier.apply(values, die, source, tray)
        if parts is not None and tray is not None:
            parts += [words(_notation(die, self.modifiers)), *tray.parts()]
        return sum(values)

    def notation(self, sides: dict[int, int]) -> str:
        die, modifiers = self.die, self.modifiers
        if die.sides in sides and not die.fudge:
            new = Die(sides[die.sides])
            moved = [modifier.resized(die, new) for modifier in modifiers]
            if not any(modifier.endless(new) for modifier in moved):
                die, modifiers = new, moved
        return self.count.notation(sides) + _notation(die, modifiers)

    def meaning(self) -> str:
        kind = "Fudge" if self.die.fudge else f"{self.die.sides}-sided"
        if self.fixed < 0:
            text = f"as many {kind} dice as {self.count.meaning()}"
        else:
            count = _NUMBERS[self.fixed] if self.fixed < len(_NUMBERS) else str(self.fixed)
            text = f"{count} {kind} {'die' if self.fixed == 1 else 'dice'}"
        if self.modifiers:
            text += f" ({'; then '.join([modifier.meaning() for modifier in self.modifiers])})"
        return f"({text})" if self.fixed < 0 else text

    def span(self) -> Span:
        count, value = self.extent()
        return count.times(value)

    def extent(self) -> tuple[Span, Span]:
        """How many dice are left after the modifiers, and what each can be worth."""
        die, count = self.die, self.count.span()
        fewest, most, low, high = max(count.low, 0), count.high, die.low, die.high
        tight = count.tight
        for modifier in self.modifiers:
            if isinstance(modifier, Keep):
                fewest, most = _left(modifier, fewest), _left(modifier, most)
            elif isinstance(modifier, Clamp):
                low, high = modifier.clamped(low), modifier.clamped(high)
            elif isinstance(modifier, Count):
                low, high, tight = 0, 1, False
            elif isinstance(modifier, Reroll):
                tight = tight and modifier.once and (low, high) == (die.low, die.high)
                low, high = min(low, die.low), max(high, die.high)
            elif isinstance(modifier, Explode):
                tight = tight and (low, high) == (1, die.high) and modifier.meets(high) and not modifier.meets(1)
                if modifier.compound:
                    low, high = low + MAX_EXTRA * min(die.low, 0), high + MAX_EXTRA * die.high
                else:
                    tight = tight and modifier is self.modifiers[-1]
                    low, high, most = min(low, die.low), max(high, die.high), most * (MAX_EXTRA + 1)
        return Span(fewest, most, tight), Span(low, high, tight)


def _left(keep: Keep, size: int) -> int:
    start, stop = window([keep], size)
    return stop - start


def _notation(die: Die, modifiers: list[Modifier]) -> str:
    return die.notation() + "".join([modifier.notation(die) for modifier in modifiers])
