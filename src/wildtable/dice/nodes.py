"""The tree of an expression, apart from its dice: numbers, arithmetic, comparisons, labels and groups."""

from wildtable.dice.die import RELATIONS
from wildtable.dice.modifiers import Keep, kept_indices, kept_slice
from wildtable.dice.record import Part, mark, text_part
from wildtable.dice.source import Source


class Span:
    """Bounds on a total: none lies outside `low` to `high`. If they are `tight`, both can really be rolled."""

    def __init__(self, low: int, high: int, tight: bool) -> None:
        self.low = low
        self.high = high
        self.tight = tight

    def times(self, other: "Span") -> "Span":
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return Span(min(corners), max(corners), self.tight and other.tight)

    def divided_by(self, other: "Span") -> "Span":
        if other.low <= 0 <= other.high:
            reach = max(abs(self.low), abs(self.high))
            return Span(-reach, reach, False)
        corners = [a // b for a in (self.low, self.high) for b in (other.low, other.high)]
        return Span(min(corners), max(corners), self.tight and other.tight)


class Node:
    """One part of a parsed expression."""

    def roll(self, source: Source, parts: list[Part] | None) -> int:
        """Return the total of one roll. If `parts` is given, what was rolled is added to it."""
        raise NotImplementedError

    def notation(self, sides: dict[int, int]) -> str:
        """Return its tidy notation, with the sizes of dice mapped by `sides`."""
        raise NotImplementedError

    def meaning(self) -> str:
        """Return it in plain words."""
        raise NotImplementedError

    def span(self) -> Span:
        """Return bounds on its total, found without working out its odds."""
        raise NotImplementedError


class Number(Node):
    def __init__(self, value: int) -> None:
        self.value = value

    def roll(self, source: Source, parts: list[Part] | None) -> int:
        if parts is not None:
            parts.append(text_part(str(self.value)))
        return self.value

    def notation(self, sides: dict[int, int]) -> str:
        return str(self.value)

    def meaning(self) -> str:
        return str(self.value)

    def span(self) -> Span:
        return Span(self.value, self.value, True)


class Wrapper(Node):
    """A node whose total is that of the node inside it."""

    def __init__(self, inner: Node) -> None:
        self.inner = inner

    def span(self) -> Span:
        return self.inner.span()


class Brackets(Wrapper):
    def roll(self, source: Source, parts: list[Part] | None) -> int:
        if parts is None:
            return self.inner.roll(source, None)
        parts.append(text_part("("))
        total = self.inner.roll(source, parts)
        parts.append(text_part(")"))
        return total

    def notation(self, sides: dict[int, int]) -> str:
        return f"({self.inner.notation(sides)})"

    def meaning(self) -> str:
        return f"({self.inner.meaning()})" if isinstance(self.inner, (Sum, Product, Compare)) else self.inner.meaning()


class Labelled(Wrapper):
    def __init__(self, inner: Node, label: str) -> None:
        super().__init__(inner)
        self.label = label

    def roll(self, source: Source, parts: list[Part] | None) -> int:
        total = self.inner.roll(source, parts)
        if parts is not None:
            parts.append(text_part(f" [{self.label}]", "label"))
        return total

    def notation(self, sides: dict[int, int]) -> str:
        return f"{self.inner.notation(sides)}[{self.label}]"

    def meaning(self) -> str:
        return f"{self.inner.meaning()} [{self.label}]"


class Sum(Node):
    """Terms, each with a sign of 1 or -1. A lone negated term is a sum too."""

    def __init__(self, terms: list[tuple[int, Node]]) -> None:
        self.terms = terms
        self.bonus = 0  # the plain numbers, added up once
        self.others: list[tuple[int, Node]] = []
        for sign, term in terms:
            if isinstance(term, Number):
                self.bonus += sign * term.value
            else:
                self.others.append((sign, term))

    def roll(self, source: Source, parts: list[Part] | None) -> int:
        if parts is None:
            total = self.bonus
            for sign, term in self.others:
                total += sign * term.roll(source, None)
            return total
        total = 0
        for index, (sign, term) in enumerate(self.terms):
            if index or sign < 0:
                parts.append(text_part(" + " if sign > 0 else " - " if index else "-"))
            total += sign * term.roll(source, parts)
        return total

    def notation(self, sides: dict[int, int]) -> str:
        text = "".join([("-" if sign < 0 else "+") + term.notation(sides) for sign, term in self.terms])
        return text.removeprefix("+")

    def meaning(self) -> str:
        text = ""
        for sign, term in self.terms:
            text += " minus " if sign < 0 else " plus "
            text += f"({term.meaning()})" if isinstance(term, Product) else term.meaning()
        return text.removeprefix(" plus").lstrip()

    def span(self) -> Span:
        low, high, tight = 0, 0, True
        for sign, term in self.terms:
            span = term.span()
            low += span.low if sign > 0 else -span.high
            high += span.high if sign > 0 else -span.low
            tight = tight and span.tight
        return Span(low, high, tight)


class Product(Node):
    """A first factor, then factors that multiply or (if flagged) divide, from left to right."""

    def __init__(self, first: Node, rest: list[tuple[bool, Node]], bounds: Span) -> None:
        self.first = first
        self.rest = rest
        self.bounds = bounds
        self.exact = False  # whether it is inside a rounding function, which takes its exact value

    def roll(self, source: Source, parts: list[Part] | None) -> int:
        total = self.first.roll(source, parts)
        for divides, factor in self.rest:
            if parts is not None:
                parts.append(text_part(" / " if divides else " * "))
            value = factor.roll(source, parts)
            total = total // value if divides else total * value
        return total

    def notation(self, sides: dict[int, int]) -> str:
        rest = [("/" if divides else "*") + factor.notation(sides) for divides, factor in self.rest]
        return self.first.notation(sides) + "".join(rest)

    def meaning(self) -> str:
        text = self.first.meaning()
        rounding = "" if self.exact else " (rounded down)"
        for divides, factor in self.rest:
            text += f" divided by {factor.meaning()}{rounding}" if divides else f" times {factor.meaning()}"
        return text

    def span(self) -> Span:
        return self.bounds


class Compare(Node):
    """1 if the relation holds between two totals, and 0 if not."""

    def __init__(self, left: Node, relation: str, right: Node) -> None:
        self.left = left
        self.relation = relation
        self.right = right
        self.if_less = "<" in relation or relation == "!="
        self.if_equal = "=" in relation and relation != "!="
        self.if_more = ">" in relation or relation == "!="

    def roll(self, source: Source, parts: list[Part] | None) -> int:
        left = self.left.roll(source, parts)
        if parts is not None:
            parts.append(text_part(f" {self.relation} "))
        right = self.right.roll(source, parts)
        return int(self.if_less if left < right else self.if_equal if left == right else self.if_more)

    def notation(self, sides: dict[int, int]) -> str:
        return f"{self.left.notation(sides)}{self.relation}{self.right.notation(sides)}"

    def meaning(self) -> str:
        return f"1 if the total of {self.left.meaning()} is {RELATIONS[self.relation]} {self.right.meaning()}, else 0"

    def span(self) -> Span:
        return Span(0, 1, False)


class Group(Node):
    """The sum of the totals that the keeps leave: `{a,b}kh1`. With a `name` it was written `max(a,b)` or `min(a,b)`."""

    def __init__(self, members: list[Node], keeps: list[Keep], name: str = "") -> None:
        self.members = members
        self.keeps = keeps
        self.start, self.stop = kept_slice(keeps, len(members))
        self.name = name
        self.opening = f"{name}(" if name else "{"
        self.closing = ")" if name else "}" + "".join([keep.notation() for keep in keeps])

    def roll(self, source: Source, parts: list[Part] | None) -> int:
        shown: list[list[Part]] = [] if parts is None else [[] for _ in self.members]
        totals = [member.roll(source, shown[index] if shown else None) for index, member in enumerate(self.members)]
        if parts is not None:
            kept = kept_indices(self.keeps, totals)
            for index, own in enumerate(shown):
                if index not in kept:
                    own = [text_part("~"), *own, text_part("~")]
                    for part in own:
                        mark(part, "dropped")
                parts += [text_part(", " if index else self.opening), *own]
            parts.append(text_part(self.closing))
        totals.sort()
        return sum(totals[self.start : self.stop])

    def notation(self, sides: dict[int, int]) -> str:
        return self.opening + ",".join([member.notation(sides) for member in self.members]) + self.closing

    def meaning(self) -> str:
        members = "; ".join([member.meaning() for member in self.members])
        if self.stop - self.start == 1 and (self.start == 0 or self.stop == len(self.members)):
            return f"the {'highest' if self.start else 'lowest'} of ({members})"
        keeps = ", then ".join([keep.meaning() for keep in self.keeps])
        return f"the sum of ({members})" + (f" ({keeps})" if keeps else "")

    def span(self) -> Span:
        spans = [member.span() for member in self.members]
        low = sum(sorted([span.low for span in spans])[self.start : self.stop])
        high = sum(sorted([span.high for span in spans])[self.start : self.stop])
        return Span(low, high, all(span.tight for span in spans))
