"""What may follow a pool of dice: keep, drop, reroll, explode, clamp and count."""

from wildtable.dice.die import Condition, Die, faces_meeting
from wildtable.dice.limits import MAX_EXTRA
from wildtable.dice.record import Tray, mark
from wildtable.dice.source import Source


class Modifier:
    def apply(self, values: list[int], die: Die, source: Source, tray: Tray | None) -> list[int]:
        """The pool's values afterwards; `values` may be reused. A tray, if given, is told what happened."""
        raise NotImplementedError

    def notation(self, die: Die) -> str:
        raise NotImplementedError

    def meaning(self) -> str:
        raise NotImplementedError

    def resized(self, old: Die, new: Die) -> "Modifier":
        return self

    def endless(self, die: Die) -> bool:
        return False


class Keep(Modifier):
    """`kh3`, `kl1`, `dh1`, `dl1`."""

    def __init__(self, drop: bool, highest: bool, number: int) -> None:
        self.drop = drop
        self.highest = highest
        self.number = number

    def window(self, size: int) -> tuple[int, int]:
        """The slice that stays of `size` values in rising order."""
        named = self.number if self.number < size else size
        if self.drop:
            return (0, size - named) if self.highest else (named, size)
        return (size - named, size) if self.highest else (0, named)

    def apply(self, values: list[int], die: Die, source: Source, tray: Tray | None) -> list[int]:
        if tray is not None:
            tray.keep(kept_indices([self], values))
        start, stop = self.window(len(values))
        values.sort()
        return values[start:stop]

    def notation(self, die: Die | None = None) -> str:
        return f"{'d' if self.drop else 'k'}{'h' if self.highest else 'l'}{self.number}"

    def meaning(self) -> str:
        which = f"{'drop' if self.drop else 'keep'} the {'highest' if self.highest else 'lowest'}"
        return which if self.number == 1 else f"{which} {self.number}"


def window(keeps: list[Keep], size: int) -> tuple[int, int]:
    """The slice that stays of `size` values in rising order, after each of the keeps in turn."""
    start, stop = 0, size
    for keep in keeps:
        first, last = keep.window(stop - start)
        start, stop = start + first, start + last
    return start, stop


def kept_indices(keeps: list[Keep], values: list[int]) -> list[int]:
    """Where the values that stay are, from the lowest value to the highest."""
    start, stop = window(keeps, len(values))
    return [index for _, index in sorted([(value, index) for index, value in enumerate(values)])[start:stop]]


class Conditional(Modifier):
    """A modifier for the dice that meet any of its conditions."""

    def __init__(self, conditions: list[Condition]) -> None:
        self.conditions = conditions

    def meets(self, value: int) -> bool:
        for condition in self.conditions:  # noqa: SIM110 - a generator would double the cost of a roll
            if condition.low <= value <= condition.high:
                return True
        return False

    def _which(self) -> str:
        return " or ".join([condition.meaning() for condition in self.conditions])

    def _moved(self, old: Die, new: Die) -> list[Condition]:
        return [condition.resized(old, new) for condition in self.conditions]


class Reroll(Conditional):
    """`ro1` throws a die again once; `rr1` until it shows something else."""

    def __init__(self, conditions: list[Condition], once: bool) -> None:
        super().__init__(conditions)
        self.once = once

    def apply(self, values: list[int], die: Die, source: Source, tray: Tray | None) -> list[int]:
        for index in range(len(values)):
            while self.meets(values[index]):
                values[index] = face = die.throw(source)
                if tray is not None:
                    tray.note(index, "rerolled", f"->{face}", face, face)
                if self.once:
                    break
        return values

    def notation(self, die: Die) -> str:
        return "".join([("ro" if self.once else "rr") + condition.notation() for condition in self.conditions])

    def meaning(self) -> str:
        return f"reroll {self._which()} {'once' if self.once else 'as often as it comes'}"

    def resized(self, old: Die, new: Die) -> Modifier:
        return Reroll(self._moved(old, new), self.once)

    def endless(self, die: Die) -> bool:
        return not self.once and faces_meeting(self.conditions, die) == die.sides


class Explode(Conditional):
    """`!` adds a die to the pool; `!!` adds it to the die that exploded. The new die may explode too."""

    def __init__(self, conditions: list[Condition], compound: bool) -> None:
        super().__init__(conditions)
        self.compound = compound

    def apply(self, values: list[int], die: Die, source: Source, tray: Tray | None) -> list[int]:
        for index in range(len(values)):
            face, last, extra = values[index], index, 0
            while extra < MAX_EXTRA and self.meets(face):
                face = die.throw(source)
                extra += 1
                if self.compound:
                    values[index] += face
                    if tray is not None:
                        tray.note(index, "exploded", f"!{face:+}", values[index], face)
                else:
                    values.append(face)
                    if tray is not None:
                        tray.note(last, "exploded", "!")
                        mark(tray.add(face), "extra")
                        last = len(values) - 1
        return values

    def notation(self, die: Die) -> str:
        sign = "!!" if self.compound else "!"
        if [(condition.relation, condition.number) for condition in self.conditions] == [("=", die.high)]:
            return sign
        text = ""
        for condition in self.conditions:
            like_a_comparison = condition.relation == "=" or not faces_meeting([condition], die)
            text += ("e" if like_a_comparison and not self.compound else sign) + condition.notation()
        return text

    def meaning(self) -> str:
        return f"on {self._which()}, roll another and add it to {'that die' if self.compound else 'the pool'}"

    def resized(self, old: Die, new: Die) -> Modifier:
        return Explode([moved for moved in self._moved(old, new) if faces_meeting([moved], new)], self.compound)

    def endless(self, die: Die) -> bool:
        return faces_meeting(self.conditions, die) == die.sides


class Count(Conditional):
    """`cs>=8` makes each die worth 1 if it meets the condition and 0 if not."""

    def apply(self, values: list[int], die: Die, source: Source, tray: Tray | None) -> list[int]:
        for index in range(len(values)):
            values[index] = 1 if self.meets(values[index]) else 0
            if tray is not None and values[index]:
                tray.note(index, "counted", "*")
        return values

    def notation(self, die: Die) -> str:
        return f"cs{self.conditions[0].relation}{self.conditions[0].number}"

    def meaning(self) -> str:
        return f"count those that show {self._which()}"

    def resized(self, old: Die, new: Die) -> Modifier:
        return Count(self._moved(old, new))


class Clamp(Modifier):
    """`min2` raises each die to 2; `max5` lowers each to 5."""

    def __init__(self, bound: int, floor: bool) -> None:
        self.bound = bound
        self.floor = floor

    def clamped(self, value: int) -> int:
        return max(value, self.bound) if self.floor else min(value, self.bound)

    def apply(self, values: list[int], die: Die, source: Source, tray: Tray | None) -> list[int]:
        for index, value in enumerate(values):
            values[index] = self.clamped(value)
            if tray is not None and values[index] != value:
                tray.note(index, "clamped", f"=>{self.bound}", self.bound)
        return values

    def notation(self, die: Die) -> str:
        return f"{'min' if self.floor else 'max'}{self.bound}"

    def meaning(self) -> str:
        return f"treat anything {'below' if self.floor else 'above'} {self.bound} as {self.bound}"

    def resized(self, old: Die, new: Die) -> Modifier:
        return Clamp(new.high, self.floor) if self.bound == old.high else self
