"""Reads the modifiers after a pool, refusing the spellings on which other rollers disagree."""

from typing import Final

from wildtable.dice.ambiguity import inclusive
from wildtable.dice.die import Die, FaceRange, faces_meeting
from wildtable.dice.limits import MAX_MODIFIERS
from wildtable.dice.modifiers import Clamp, Count, Explode, Keep, PoolModifier, Reroll, SumOfMeeting
from wildtable.dice.tokens import Tokens, is_number

# spelling: (drops, names the highest)
KEEPS: Final = {
    "k": (False, True),
    "kh": (False, True),
    "kl": (False, False),
    "d": (True, False),
    "dl": (True, False),
    "pl": (True, False),
    "dh": (True, True),
    "ph": (True, True),
}
_EXPLODES: Final = ("!", "!!", "!=", "e", "x")
_CLAMPS: Final = ("min", "mi", "max", "ma")
_RELATIONS: Final = (">=", "<=", ">", "<", "=")
MODIFIERS: Final = frozenset([*KEEPS, *_EXPLODES, *_CLAMPS, "r", "ro", "rr", "cs", "ks"])


def read_keep(tokens: Tokens) -> Keep:
    drop, highest = KEEPS[tokens.take()]
    return Keep(drop, highest, tokens.number() if is_number(tokens.next) else 1)


def read_modifiers(tokens: Tokens, die: Die, start: int) -> list[PoolModifier]:
    """Return the modifiers at the cursor, for a pool of `die` whose first token is at `start`."""
    modifiers: list[PoolModifier] = []
    written = 0
    while tokens.next in MODIFIERS:
        at = tokens.index
        written += 1
        if written > MAX_MODIFIERS:
            raise tokens.error(f"These dice have too many modifiers; the limit is {MAX_MODIFIERS}.")
        modifier = _modifier(tokens, die, start)
        if not (modifiers and _merged_into(modifiers[-1], modifier)):
            for earlier in modifiers:
                if isinstance(earlier, Count) and not isinstance(modifier, Keep):
                    raise tokens.error(f"Counted dice have no faces left: put {tokens.since(at)} before cs.", at)
                if isinstance(earlier, Explode) and isinstance(modifier, Explode):
                    raise tokens.error("Dice explode in one way only: name the faces together, as in e5e6.", at)
            modifiers.append(modifier)
        if modifiers[-1].endless(die):
            verb = "explodes" if isinstance(modifier, Explode) else "is rerolled"
            raise tokens.error(f"{tokens.since(start)} never ends: every face {verb}.", at)
    return modifiers


def _merged_into(last: PoolModifier, new: PoolModifier) -> bool:
    """Merge `new` into `last` if the two repeat together, and return whether it did.

    So `rr1rr2` leaves neither face, and `e5e6` explodes on both.
    """
    if isinstance(last, Reroll) and isinstance(new, Reroll) and not (last.once or new.once):
        last.face_ranges += new.face_ranges
        return True
    if isinstance(last, Explode) and isinstance(new, Explode) and last.compound == new.compound:
        last.face_ranges += new.face_ranges
        return True
    return False


def _modifier(tokens: Tokens, die: Die, start: int) -> PoolModifier:
    if tokens.next == "d" and tokens.index <= start + 3 and is_number(tokens.peek(1)):
        count, number = tokens.all[start], int(tokens.peek(1))
        if number > (int(count) if is_number(count) else 1):  # more likely a lost plus than a wish for 0
            pool = tokens.since(start)
            advice = f"write {pool}+d{number} to add a die, or {pool}dl{number} to drop them"
            raise tokens.error(f"{pool}d{number} would drop every die: {advice}.")
    if tokens.next == "k" and tokens.peek(1) in _RELATIONS[:4] and is_number(tokens.peek(2)):
        pool, test = tokens.since(start), tokens.peek(1) + tokens.peek(2)
        advice = f"write {pool}ks{test} to add up the dice that meet it, or ({pool}kh1){test} to compare the highest"
        raise tokens.error(f"{pool}k{test} can be read two ways: {advice}.")
    if (tokens.next, tokens.peek(1), tokens.peek(2)) == ("d", "e", "x"):
        raise tokens.error(f"To label the dice, put a space before the word: {tokens.since(start)} dex.")
    if tokens.next in KEEPS:
        return read_keep(tokens)
    if tokens.next in _EXPLODES:
        return _explode(tokens, die, start)
    at = tokens.index
    word = tokens.take()
    if word in _CLAMPS:
        return Clamp(tokens.number(f"a number after {word}"), floor=word.startswith("mi"))
    if word == "r":
        once = _face_range(tokens, word) if _at_face_range(tokens) else FaceRange("=", 1)
        repeated = FaceRange(inclusive(once.relation), once.number)  # as Roll20 means it
        advice = (
            f"write ro{once.notation()} to reroll once, or rr{repeated.notation()} to reroll until it is something else"
        )
        raise tokens.error(f"A plain r means different things in different rollers: {advice}.", at)
    face_ranges = [_face_range(tokens, word)]
    if word == "ks":
        return SumOfMeeting(face_ranges)
    return Count(face_ranges) if word == "cs" else Reroll(face_ranges, once=word == "ro")


def _explode(tokens: Tokens, die: Die, start: int) -> Explode:
    at = tokens.index
    pool = tokens.since(start)
    word = tokens.take()
    if word == "!=" or (word == "x" and is_number(tokens.next)):
        number = tokens.number()
        other = f"{pool}*{number} to multiply" if word == "x" else f"({pool})!={number} to compare the total"
        advice = f"write {other}, or {pool}e{number} to explode on {number}"
        raise tokens.error(f"{tokens.since(start)} can be read two ways: {advice}.", at)
    face_range = _face_range(tokens, word) if _at_face_range(tokens) else FaceRange("=", die.high)
    if word != "e" and face_range.relation != "=" and not faces_meeting([face_range], die):
        advice = f"to compare the total, write ({pool}{word}){face_range.notation()}"
        raise tokens.error(f"No face of a {die.notation()} is {face_range.meaning()}, so none explodes: {advice}.", at)
    return Explode([face_range], compound=word == "!!")


def _at_face_range(tokens: Tokens) -> bool:
    return tokens.next in _RELATIONS or is_number(tokens.next)


def _face_range(tokens: Tokens, word: str) -> FaceRange:
    if tokens.next not in _RELATIONS:
        return FaceRange("=", tokens.number(f"a face or a range after {word} (like {word}1 or {word}>=5)"))
    relation = tokens.take()
    if tokens.next == "-":
        tokens.take()
        return FaceRange(relation, -tokens.number())
    return FaceRange(relation, tokens.number())
