"""Refusing the comparisons and counts that other rollers read differently, and offering a spelling for each meaning."""

from wildtable.dice.modifiers import Count
from wildtable.dice.nodes import Brackets, Group, Node, Sum, Wrapper
from wildtable.dice.pool import Pool
from wildtable.dice.tokens import Tokens, is_number


def inclusive(relation: str) -> str:
    """Return a relation as Roll20 reads it, where `>` and `<` include the number itself."""
    return relation + "=" if relation in (">", "<") else relation


def refuse_if_it_could_count(tokens: Tokens, last: Node | None, start: int) -> None:
    """Roll20 takes `6d10>=8`, `{6d10}>=8` and `{1d20,1d20}>=8` to count successes, and Avrae to compare the total.

    The cursor is on the relation. `last` is the atom before it, which began at the token `start`.
    """
    negative = tokens.peek(1) == "-"
    ahead = 2 if negative else 1
    digits, after = tokens.peek(ahead), tokens.peek(ahead + 1)
    if not is_number(digits) or after == "d" or tokens.next == "!=":
        return
    number = -int(digits) if negative else int(digits)
    dice, counted = tokens.since(start), inclusive(tokens.next)
    total = f"({dice})"
    if isinstance(last, Pool) and _has_several_faces(last):
        value = last.count_and_value_spans()[1]
        if not value.low <= number <= value.high:
            return
        counting = f"{dice}cs{counted}{number} to count the dice"
    elif isinstance(last, Group) and last.stop - last.start > 1:
        if not any(member.span().low <= number <= member.span().high for member in last.members):
            return
        counting = f"a sum like (a{counted}{number})+(b{counted}{number}) to count them"
    elif isinstance(last, Brackets) and dice.startswith("{"):
        pool, bonus = _pool_and_bonus(last)
        if pool is None or not _has_several_faces(pool):
            return
        counting, total = f"{pool.notation({})}cs{counted}{number - bonus} to count the dice", last.notation({})
    else:
        return
    test = f"{tokens.next}{number}"
    raise tokens.error(f"{dice}{test} can be read two ways: write {counting}, or {total}{test} to compare their total.")


def _has_several_faces(pool: Pool) -> bool:
    counted = any(isinstance(modifier, Count) for modifier in pool.modifiers)
    return not counted and pool.count_and_value_spans()[0].high > 1


def _pool_and_bonus(node: Node) -> tuple[Pool | None, int]:
    """Return the one pool and the number that is added to it, for arithmetic such as `3d20+5`."""
    if isinstance(node, Wrapper):
        return _pool_and_bonus(node.inner)
    if isinstance(node, Sum) and len(node.others) == 1 and node.others[0][0] > 0:
        pool, bonus = _pool_and_bonus(node.others[0][1])
        return pool, bonus + node.bonus
    return (node if isinstance(node, Pool) else None), 0


def refuse_if_it_could_mark_criticals(tokens: Tokens, pool: Pool, start: int) -> None:
    """In Roll20, `1d20cs>19+5` is `1d20+5` with high faces marked as critical. Elsewhere `cs` counts successes.

    One die is rarely counted. So it is refused if it has two of the three signs of Roll20's use: it is a d20, its
    condition has no `>=` or `<=`, and a bonus follows. Brackets straight round it settle that it is a count.
    """
    counts = [modifier for modifier in pool.modifiers if type(modifier) is Count]
    if not counts or pool.fixed_count < 0 or pool.count_and_value_spans()[0].high != 1 or tokens.next in (")", "}"):
        return
    has_bonus = tokens.next in ("+", "-") and is_number(tokens.peek(1)) and tokens.peek(2) != "d"
    signs = [pool.die.sides == 20, counts[0].face_ranges[0].relation not in (">=", "<="), has_bonus]
    if signs.count(True) >= 2:
        dice, bonus = tokens.since(start), tokens.next + tokens.peek(1) if has_bonus else ""
        plain = Pool(pool.count, pool.die, [each for each in pool.modifiers if each is not counts[0]]).notation({})
        advice = f"write {plain}{bonus} if cs only marks criticals, or ({dice}){bonus} to count"
        raise tokens.error(f"{dice}{bonus} can be read two ways: {advice}.", start)
