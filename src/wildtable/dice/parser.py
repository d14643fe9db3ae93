"""Reads notation into a tree, refusing whatever is ambiguous, too big or not always rollable.

comparison = sum [relation sum]
sum        = product {("+" | "-") product}
product    = factor {("*" | "/") factor}
factor     = {"+" | "-"} atom {label}
atom       = number | [number | "(" comparison ")"] "d" size {modifier} | "(" comparison ")"
           | ("(" members ")" | "{" members "}") {keep} | ("max" | "min") "(" members ")"
           | ("floor" | "ceil" | "round" | "abs") "(" comparison ")"
"""

from typing import TYPE_CHECKING, Final

from wildtable.dice.ambiguity import refuse_if_it_could_count, refuse_if_it_could_mark_criticals
from wildtable.dice.die import RELATIONS, Die, faces_meeting
from wildtable.dice.limits import MAX_DICE, MAX_EXTRA, MAX_NESTING, MAX_NUMBER, MAX_REROLLS, MAX_SIDES
from wildtable.dice.modifiers import Explode, Keep, PoolModifier, Reroll
from wildtable.dice.nodes import Brackets, Compare, Group, Labelled, Node, Number, Product, Sum
from wildtable.dice.pool import Pool
from wildtable.dice.read_modifiers import KEEPS, MODIFIERS, read_keep, read_modifiers
from wildtable.dice.tokens import END, Tokens, is_number

if TYPE_CHECKING:
    from wildtable.dice.odds.budget import Budget

_FUNCTIONS: Final = ("floor", "ceil", "round", "abs")
_CLOSERS: Final = {"(": ")", "{": "}"}


class Parser:
    """Reads one text. Afterwards `dice` is the most dice that a roll starts with."""

    def __init__(self, text: str) -> None:
        self.tokens = Tokens(text)
        self.depth = 0
        self.dice = 0
        self.rerolls = 0
        self.divisions = 0  # those so far that no rounding function has made exact
        self.budget: Budget | None = None
        self.last: Node | None = None  # the last atom read, and where it began
        self.last_start = 0

    def read(self) -> Node:
        tokens = self.tokens
        if tokens.next == END:
            raise tokens.error("There are no dice to read: try something like 2d6+1.")
        node = self._comparison()
        if tokens.next != END:
            raise tokens.expected("+, -, *, / or the end")
        return node

    def _comparison(self) -> Node:
        tokens = self.tokens
        left = self._sum()
        if tokens.next not in RELATIONS:
            return left
        refuse_if_it_could_count(tokens, self.last, self.last_start)
        last = self.last
        if isinstance(last, Pool) and (last.fixed_count != 1 or last.modifiers or tokens.next == "!="):
            left = Brackets(left)  # so that the tidy notation is plain to any reader
        relation = tokens.take()
        right = self._sum()
        if tokens.next in RELATIONS:
            raise tokens.error("Comparisons can't be chained: put one of them in brackets.")
        return Compare(left, relation, right)

    def _sum(self) -> Node:
        tokens = self.tokens
        first = self._product()
        if tokens.next != "+" and tokens.next != "-":
            return first
        terms = list(first.terms) if isinstance(first, Sum) else [(1, first)]
        while tokens.next == "+" or tokens.next == "-":
            sign = 1 if tokens.take() == "+" else -1
            term = self._product()
            if isinstance(term, Sum):  # a negated factor: `+-5` is `-5`
                sign, term = -sign, term.terms[0][1]
            terms.append((sign, term))
        return Sum(terms)

    def _product(self) -> Node:
        tokens = self.tokens
        first = self._factor()
        if tokens.next != "*" and tokens.next != "/":
            return first
        rest: list[tuple[bool, Node]] = []
        bounds = first.span()
        while tokens.next == "*" or tokens.next == "/":
            at = tokens.index
            divides = tokens.take() == "/"
            factor = self._factor()
            span = factor.span()
            if divides and span.low <= 0 <= span.high and 0 in self._totals(factor):
                verb = "divides" if span.low == span.high else "could divide"
                raise tokens.error(f"This {verb} by zero.", at)
            bounds = bounds.divided_by(span) if divides else bounds.times(span)
            if not divides and max(-bounds.low, bounds.high) > MAX_NUMBER:
                raise tokens.error(f"This product could be too big; the limit is {MAX_NUMBER:,}.", at)
            rest.append((divides, factor))
            self.divisions += int(divides)
        return Product(first, rest, bounds)

    def _factor(self) -> Node:
        tokens = self.tokens
        negative = False
        while tokens.next == "+" or tokens.next == "-":
            if tokens.take() == "-":
                negative = not negative
        start = tokens.index
        node = self._atom()
        self.last, self.last_start = node, start
        if tokens.next.startswith("["):
            node = self._labelled(node)
        if tokens.next in MODIFIERS and tokens.next != "!=":
            if tokens.next == "x":
                raise tokens.error("To multiply, write * in place of x.")
            raise tokens.error(f"Here {tokens.next} has no dice to act on: a modifier comes straight after its dice.")
        return Sum([(-1, node)]) if negative else node

    def _labelled(self, node: Node) -> Node:
        tokens = self.tokens
        labels = []
        while tokens.next.startswith("["):
            if tokens.next == "[":
                raise tokens.error("This label's [ is never closed.")
            label = " ".join(tokens.next[1:-1].split())
            if any(character < " " or "\x7f" <= character < "\xa0" for character in label):
                raise tokens.error("A label can't hold control characters.")
            tokens.take()
            labels.append(label)
        return Labelled(node, ", ".join(labels))

    def _atom(self) -> Node:
        tokens = self.tokens
        start, token = tokens.index, tokens.next
        if token == "d":
            return self._pool(Number(1), start)
        if is_number(token):
            number = Number(tokens.number())
            return self._pool(number, start) if tokens.next == "d" else number
        if token == "max" or token == "min":
            tokens.take()
            if tokens.next != "(":
                raise tokens.expected(f"( after {token}")
            return Group(self._members(), [Keep(False, token == "max", 1)], token)
        if token in _FUNCTIONS:
            return self._function()
        if token not in _CLOSERS:
            raise tokens.expected("a number or dice")
        members = self._members()
        if len(members) == 1:
            node = Brackets(members[0])
            return self._pool(node, start) if token == "(" and tokens.next == "d" else node
        keeps = []
        while tokens.next in KEEPS:
            keeps.append(read_keep(tokens))
        return Group(members, keeps)

    def _function(self) -> Node:
        from wildtable.dice.functions import Absolute, Rounded, make_division_exact  # fractions are slow to import

        tokens = self.tokens
        at, divisions, name = tokens.index, self.divisions, tokens.take()
        if tokens.next != "(":
            raise tokens.expected(f"( after {name}")
        members = self._members()
        if len(members) > 1:
            raise tokens.error(f"{name} takes one value, not {len(members)}.", at)
        if name == "abs":
            return Absolute(name, members[0])
        if make_division_exact(members[0]) != self.divisions - divisions:
            advice = f"put {name}, floor or ceil straight round that division"
            raise tokens.error(f"Only +, - and * may stand between {name} and a division inside it: {advice}.", at)
        self.divisions = divisions
        return Rounded(name, members[0])

    def _members(self) -> list[Node]:
        tokens = self.tokens
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise tokens.error(f"These brackets are nested too deeply; the limit is {MAX_NESTING}.")
        at = tokens.index
        opener = tokens.take()
        members = [self._comparison()]
        while tokens.next == ",":
            tokens.take()
            members.append(self._comparison())
        if tokens.next == END:
            raise tokens.error(f"This {opener} is never closed.", at)
        if tokens.next != _CLOSERS[opener]:
            raise tokens.expected(_CLOSERS[opener])
        tokens.take()
        self.depth -= 1
        return members

    def _pool(self, count: Node, start: int) -> Pool:
        tokens = self.tokens
        most = count.value if isinstance(count, Number) else self._most_dice(count, start)
        self.dice += most
        if self.dice > MAX_DICE:
            raise tokens.error(f"That is {self.dice:,} dice; the limit is {MAX_DICE:,}.", start)
        tokens.take()
        die = self._die()
        modifiers = read_modifiers(tokens, die, start)
        pool = Pool(count, die, modifiers)
        if modifiers:
            self._count_rerolls(most, die, modifiers, start)
            refuse_if_it_could_mark_criticals(tokens, pool, start)
        return pool

    def _die(self) -> Die:
        tokens = self.tokens
        if tokens.next == "%" or tokens.next == "f":
            return Die(100) if tokens.take() == "%" else Die(3, fudge=True)
        at = tokens.index
        sides = tokens.number("the number of sides, % or F after d")
        if sides == 0:
            raise tokens.error("A die needs at least one side.", at)
        if sides > MAX_SIDES:
            raise tokens.error(f"That die has {sides:,} sides; the limit is {MAX_SIDES:,}.", at)
        return Die(sides)

    def _most_dice(self, count: Node, start: int) -> int:
        span = count.span()
        low, high = span.low, span.high
        if not span.tight and (low < 0 or high > MAX_DICE):
            totals = self._totals(count)
            low, high = totals[0], totals[-1]
        if low < 0:
            verb = "is" if high < 0 else "could be"
            raise self.tokens.error(f"{self.tokens.since(start)} {verb} a negative number of dice.", start)
        return high

    def _count_rerolls(self, dice: int, die: Die, modifiers: list[PoolModifier], start: int) -> None:
        for modifier in modifiers:
            if isinstance(modifier, Explode) and not modifier.compound:
                dice *= MAX_EXTRA + 1
            elif isinstance(modifier, Reroll) and not modifier.once:
                met = faces_meeting(modifier.face_ranges, die)
                self.rerolls += dice * met // (die.sides - met)
        if self.rerolls > MAX_REROLLS:
            message = f"These dice could need some {self.rerolls:,} rerolls; the limit is {MAX_REROLLS:,}."
            raise self.tokens.error(message, start)

    def _totals(self, node: Node) -> list[int]:
        """Return every total of a node, for the rare check that its span can't settle."""
        from wildtable.dice.odds.budget import Budget
        from wildtable.dice.odds.evaluate import evaluate

        if self.budget is None:
            self.budget = Budget(share=4)
        return evaluate(node, self.budget).totals
