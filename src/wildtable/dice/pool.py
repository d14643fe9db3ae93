"""A number of like dice with their modifiers: `4d6kh3`."""

from typing import Final

from wildtable.dice.die import Die
from wildtable.dice.limits import MAX_EXTRA
from wildtable.dice.modifiers import Clamp, Count, Explode, Keep, PoolModifier, Reroll, SumOfMeeting, kept_slice
from wildtable.dice.nodes import Node, Number, Span
from wildtable.dice.record import Part, PoolRecord, text_part
from wildtable.dice.source import Source

_READ_AS_DIGITS: Final = (66, 666)  # many games roll a d6 for each digit of these
_NUMBERS: Final = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Pool(Node):
    """Some dice of one size, and the modifiers that are applied to them in order."""

    def __init__(self, count: Node, die: Die, modifiers: list[PoolModifier]) -> None:
        self.count = count
        self.fixed_count = count.value if isinstance(count, Number) else -1  # -1 if the count is in brackets
        self.die = die
        self.modifiers = modifiers

    def roll(self, source: Source, parts: list[Part] | None) -> int:
        die = self.die
        count = self.fixed_count if self.fixed_count >= 0 and parts is None else self.count.roll(source, parts)
        if parts is None and not self.modifiers:
            return source.sum_of_faces(count, die.sides) + count * die.offset
        sides, offset = die.sides, die.offset
        values = []
        for _ in range(count):
            values.append(source.face(sides) + offset)
        record = None if parts is None else PoolRecord(die, values)
        for modifier in self.modifiers:
            values = modifier.apply(values, die, source, record)
        if parts is not None and record is not None:
            parts += [text_part(_notation(die, self.modifiers)), *record.parts()]
            parts += [text_part(f" [{words}]", "label") for words in self._differences_from_other_rollers()]
        return sum(values)

    def _differences_from_other_rollers(self) -> list[str]:
        """Return, in words, whatever in it means something else to those who are used to other rollers."""
        words = [modifier.meaning() for modifier in self.modifiers if modifier.is_strict()]
        if self.die.sides in _READ_AS_DIGITS:
            words.append(f"a {self.die.sides}-sided die, from 1 to {self.die.sides}")
        return words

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
        if self.fixed_count < 0:
            text = f"as many {kind} dice as {self.count.meaning()}"
        else:
            count = _NUMBERS[self.fixed_count] if self.fixed_count < len(_NUMBERS) else str(self.fixed_count)
            text = f"{count} {kind} {'die' if self.fixed_count == 1 else 'dice'}"
        if self.modifiers:
            text += f" ({'; then '.join([modifier.meaning() for modifier in self.modifiers])})"
        return f"({text})" if self.fixed_count < 0 else text

    def span(self) -> Span:
        count, value = self.count_and_value_spans()
        return count.times(value)

    def count_and_value_spans(self) -> tuple[Span, Span]:
        """Return bounds on how many dice are left after the modifiers, and on what each is worth."""
        die, count = self.die, self.count.span()
        fewest, most, low, high = max(count.low, 0), count.high, die.low, die.high
        tight = count.tight
        for modifier in self.modifiers:
            if isinstance(modifier, Keep):
                fewest, most = _number_kept(modifier, fewest), _number_kept(modifier, most)
            elif isinstance(modifier, Clamp):
                low, high = modifier.clamped(low), modifier.clamped(high)
            elif isinstance(modifier, SumOfMeeting):
                low, high, tight = min(low, 0), max(high, 0), False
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


def _number_kept(keep: Keep, size: int) -> int:
    start, stop = kept_slice([keep], size)
    return stop - start


def _notation(die: Die, modifiers: list[PoolModifier]) -> str:
    return die.notation() + "".join([modifier.notation(die) for modifier in modifiers])
