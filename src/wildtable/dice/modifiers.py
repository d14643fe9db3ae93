"""What may follow a pool of dice: keep, drop, reroll, explode, clamp and count."""

from wildtable.dice.die import Die, FaceRange, faces_meeting
from wildtable.dice.limits import MAX_EXTRA
from wildtable.dice.record import PoolRecord, mark
from wildtable.dice.source import Source


class PoolModifier:
    """One step that changes a pool's dice after they are thrown."""

    def apply(self, values: list[int], die: Die, source: Source, record: PoolRecord | None) -> list[int]:
        """Return the pool's values afterwards. `values` may be reused. A `record`, if given, notes what happened."""
        raise NotImplementedError

    def notation(self, die: Die) -> str:
        raise NotImplementedError

    def meaning(self) -> str:
        raise NotImplementedError

    def resized(self, old: Die, new: Die) -> "PoolModifier":
        """Return this modifier for another size of die."""
        return self

    def is_strict(self) -> bool:
        """Return whether it has a `<` or a `>`, which in Roll20 would include the number itself."""
        return False

    def endless(self, die: Die) -> bool:
        """Return whether it would go on rolling that die for ever."""
        return False


class Keep(PoolModifier):
    """Keeps or drops the highest or lowest dice: `kh3`, `kl1`, `dh1`, `dl1`."""

    def __init__(self, drop: bool, highest: bool, number: int) -> None:
        self.drop = drop
        self.highest = highest
        self.number = number

    def kept_slice(self, size: int) -> tuple[int, int]:
        """Return the start and stop of the slice that is kept of `size` values in rising order."""
        named = self.number if self.number < size else size
        if self.drop:
            return (0, size - named) if self.highest else (named, size)
        return (size - named, size) if self.highest else (0, named)

    def apply(self, values: list[int], die: Die, source: Source, record: PoolRecord | None) -> list[int]:
        if record is not None:
            record.keep(kept_indices([self], values))
        start, stop = self.kept_slice(len(values))
        values.sort()
        return values[start:stop]

    def notation(self, die: Die | None = None) -> str:
        return f"{'d' if self.drop else 'k'}{'h' if self.highest else 'l'}{self.number}"

    def meaning(self) -> str:
        which = f"{'drop' if self.drop else 'keep'} the {'highest' if self.highest else 'lowest'}"
        return which if self.number == 1 else f"{which} {self.number}"


def kept_slice(keeps: list[Keep], size: int) -> tuple[int, int]:
    """Return the slice that is kept of `size` values in rising order, after each of the keeps in turn."""
    start, stop = 0, size
    for keep in keeps:
        first, last = keep.kept_slice(stop - start)
        start, stop = start + first, start + last
    return start, stop


def kept_indices(keeps: list[Keep], values: list[int]) -> list[int]:
    """Return the indexes of the values that are kept, from the lowest value to the highest."""
    start, stop = kept_slice(keeps, len(values))
    return [index for _, index in sorted([(value, index) for index, value in enumerate(values)])[start:stop]]


class FaceModifier(PoolModifier):
    """A modifier for the dice whose faces are in any of its ranges."""

    def __init__(self, face_ranges: list[FaceRange]) -> None:
        self.face_ranges = face_ranges

    def meets(self, value: int) -> bool:
        for face_range in self.face_ranges:  # noqa: SIM110 - a generator would double the cost of a roll
            if face_range.low <= value <= face_range.high:
                return True
        return False

    def is_strict(self) -> bool:
        return any(face_range.relation in ("<", ">") for face_range in self.face_ranges)

    def _faces_in_words(self) -> str:
        return " or ".join([face_range.meaning() for face_range in self.face_ranges])

    def _resized_ranges(self, old: Die, new: Die) -> list[FaceRange]:
        return [face_range.resized(old, new) for face_range in self.face_ranges]


class Reroll(FaceModifier):
    """`ro1` throws a die again once; `rr1` until it shows something else."""

    def __init__(self, face_ranges: list[FaceRange], once: bool) -> None:
        super().__init__(face_ranges)
        self.once = once

    def apply(self, values: list[int], die: Die, source: Source, record: PoolRecord | None) -> list[int]:
        for index in range(len(values)):
            while self.meets(values[index]):
                values[index] = face = die.throw(source)
                if record is not None:
                    record.note(index, "rerolled", f"->{face}", face, face)
                if self.once:
                    break
        return values

    def notation(self, die: Die) -> str:
        return "".join([("ro" if self.once else "rr") + face_range.notation() for face_range in self.face_ranges])

    def meaning(self) -> str:
        return f"reroll {self._faces_in_words()} {'once' if self.once else 'as often as it comes'}"

    def resized(self, old: Die, new: Die) -> PoolModifier:
        return Reroll(self._resized_ranges(old, new), self.once)

    def endless(self, die: Die) -> bool:
        return not self.once and faces_meeting(self.face_ranges, die) == die.sides


class Explode(FaceModifier):
    """`!` adds a die to the pool; `!!` adds it to the die that exploded. The new die may explode too."""

    def __init__(self, face_ranges: list[FaceRange], compound: bool) -> None:
        super().__init__(face_ranges)
        self.compound = compound

    def apply(self, values: list[int], die: Die, source: Source, record: PoolRecord | None) -> list[int]:
        for index in range(len(values)):
            face, last, extra = values[index], index, 0
            while extra < MAX_EXTRA and self.meets(face):
                face = die.throw(source)
                extra += 1
                if self.compound:
                    values[index] += face
                    if record is not None:
                        record.note(index, "exploded", f"!{face:+}", values[index], face)
                else:
                    values.append(face)
                    if record is not None:
                        record.note(last, "exploded", "!")
                        mark(record.add(face), "extra")
                        last = len(values) - 1
        return values

    def notation(self, die: Die) -> str:
        sign = "!!" if self.compound else "!"
        if [(face_range.relation, face_range.number) for face_range in self.face_ranges] == [("=", die.high)]:
            return sign
        text = ""
        for face_range in self.face_ranges:
            like_a_comparison = face_range.relation == "=" or not faces_meeting([face_range], die)
            text += ("e" if like_a_comparison and not self.compound else sign) + face_range.notation()
        return text

    def meaning(self) -> str:
        return f"on {self._faces_in_words()}, roll another and add it to {'that die' if self.compound else 'the pool'}"

    def resized(self, old: Die, new: Die) -> PoolModifier:
        return Explode(
            [moved for moved in self._resized_ranges(old, new) if faces_meeting([moved], new)], self.compound
        )

    def endless(self, die: Die) -> bool:
        return faces_meeting(self.face_ranges, die) == die.sides


class Count(FaceModifier):
    """`cs>=8` makes each die worth 1 if it meets the condition and 0 if not."""

    def worth(self, value: int) -> int:
        return 1 if self.meets(value) else 0

    def apply(self, values: list[int], die: Die, source: Source, record: PoolRecord | None) -> list[int]:
        for index in range(len(values)):
            if record is not None and self.meets(values[index]):
                record.note(index, "counted", "*")
            values[index] = self.worth(values[index])
        return values

    def notation(self, die: Die) -> str:
        return f"cs{self.face_ranges[0].relation}{self.face_ranges[0].number}"

    def meaning(self) -> str:
        return f"count those that show {self._faces_in_words()}"

    def resized(self, old: Die, new: Die) -> PoolModifier:
        return Count(self._resized_ranges(old, new))


class SumOfMeeting(Count):
    """`ks>3` adds up just the dice that meet the condition. The others are worth 0."""

    def worth(self, value: int) -> int:
        return value if self.meets(value) else 0

    def notation(self, die: Die) -> str:
        return f"ks{self.face_ranges[0].relation}{self.face_ranges[0].number}"

    def meaning(self) -> str:
        return f"keep those that show {self._faces_in_words()}"

    def resized(self, old: Die, new: Die) -> PoolModifier:
        return SumOfMeeting(self._resized_ranges(old, new))


class Clamp(PoolModifier):
    """`min2` raises each die to 2; `max5` lowers each to 5."""

    def __init__(self, bound: int, floor: bool) -> None:
        self.bound = bound
        self.floor = floor

    def clamped(self, value: int) -> int:
        return max(value, self.bound) if self.floor else min(value, self.bound)

    def apply(self, values: list[int], die: Die, source: Source, record: PoolRecord | None) -> list[int]:
        for index, value in enumerate(values):
            values[index] = self.clamped(value)
            if record is not None and values[index] != value:
                record.note(index, "clamped", f"=>{self.bound}", self.bound)
        return values

    def notation(self, die: Die) -> str:
        return f"{'min' if self.floor else 'max'}{self.bound}"

    def meaning(self) -> str:
        return f"treat anything {'below' if self.floor else 'above'} {self.bound} as {self.bound}"

    def resized(self, old: Die, new: Die) -> PoolModifier:
        return Clamp(new.high, self.floor) if self.bound == old.high else self
