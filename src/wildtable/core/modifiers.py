"""Modifiers, and the one place where they are stacked and explained (A5, A6)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core.log import Phrase, listing_phrase, source_part

if TYPE_CHECKING:
    from wildtable.core.creature import Attack, Creature

# What a modifier can change. Combine them with `|`.
CHECK: Final = 1  # any check but a hit roll
HIT: Final = 2
DAMAGE: Final = 4
DEFENSE: Final = 8
SPEED: Final = 16
ROLLS: Final = CHECK | HIT

# The edges: what a modifier does to a d20, besides adding its amount.
ADVANTAGE: Final = 1
DISADVANTAGE: Final = 2
FAILURE: Final = 4  # the check fails without a roll

FLAT: Final = "flat"  # the group of flat bonuses, in a game where only the best of them counts


class Modifier:
    """A bonus, a penalty, or an edge such as advantage, with the name of its source.

    >>> keen = Modifier(HIT, 2, "Keen")
    >>> dizzy = Modifier(ROLLS, 0, "Dizzy", DISADVANTAGE, skills=("leg",))
    """

    def __init__(
        self,
        stats: int,
        amount: int,
        source: str,
        edge: int = 0,
        skills: tuple[str, ...] = (),
        when: tuple[str, ...] = (),
        group: str = "",
    ) -> None:
        self.stats = stats
        self.amount = amount
        self.source = source
        self.edge = edge
        self.skills = skills  # it applies only to rolls that use one of these
        self.when = when  # it applies only when all of these circumstances hold
        self.group = group  # of the bonuses in one group, only the best counts


class Term:
    """One amount or edge that was added to a tally."""

    def __init__(self, amount: int, source: str, edge: int, group: str) -> None:
        self.amount = amount
        self.source = source
        self.edge = edge
        self.group = group
        self.counts = True


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class Tally:
    """A number that is being added up for one creature. It keeps its terms only if it is to be `explained`."""

    def __init__(self, stat: int, creature: Creature, explained: bool) -> None:
        self.stat = stat
        self.creature = creature
        self.skills: tuple[str, ...] = ()
        self.other: Creature | None = None  # its target, attacker or opponent
        self.attack: Attack | None = None
        self.reaction = False
        self.imposed = False  # whether another creature forces this roll
        self.against = ""  # the condition that it resists or shakes off
        self.sum = 0
        self.edges = 0
        self.terms: list[Term] | None = [] if explained else None
        self._best: dict[str, int] | None = None

    def add(self, amount: int, source: str, edge: int = 0, group: str = "") -> None:
        """Add an amount and an edge. Of the bonuses in one group only the best counts, but penalties always add up."""
        self.edges |= edge
        if self.terms is not None:
            self.terms.append(Term(amount, source, edge, group if amount > 0 else ""))
        if amount <= 0 or not group:
            self.sum += amount
            return
        if self._best is None:
            self._best = {}
        best = self._best.get(group, 0)
        if amount > best:
            self.sum += amount - best
            self._best[group] = amount

    def lines(self) -> list[Term]:
        """Return its terms, with `counts` set to False on those that didn't stack."""
        unclaimed = dict(self._best or {})
        for term in self.terms or []:
            if term.group:
                term.counts = unclaimed.get(term.group) == term.amount
                if term.counts:
                    del unclaimed[term.group]
        return self.terms or []

    def explain(self, first: str = "", base: int = 0) -> str:
        """Return the sum in words, after a `first` term that is worth `base`.

        For example: "14 + 5 Leg + 2 Keen = 21 (+1 Steady doesn't stack)".
        """
        return self.phrase(first, base).text

    def phrase(self, first: str = "", base: int = 0) -> Phrase:
        """Return the words of `explain` for the log, with each source as a typed part."""
        terms = self.lines()
        counted = [term for term in terms if term.counts and term.amount]
        words: list[object] = [first] if first else []
        for term in counted:
            sign = (" + " if words else "") if term.amount > 0 else (" − " if words else "− ")
            words.append(Phrase("{}{} {}", sign, abs(term.amount), source_part(term.source)))
        if len(words) != 1:
            words.append(f" = {base + self.sum}" if words else "0")
        for index, note in enumerate(notes := self._notes(terms)):
            words += ["; " if index else " (", note, ")" if index == len(notes) - 1 else ""]
        return Phrase("{}" * len(words), *words)

    def _notes(self, terms: list[Term]) -> list[Phrase]:
        notes = [Phrase("+{} {} doesn't stack", t.amount, source_part(t.source)) for t in terms if not t.counts]
        for edge, name in ((ADVANTAGE, "advantage"), (DISADVANTAGE, "disadvantage")):
            if any(term.edge & edge for term in terms):
                notes.append(Phrase("{} from {}", name, self.sources(edge)))
        if self.edges & ADVANTAGE and self.edges & DISADVANTAGE:
            notes.append(Phrase("they cancel"))
        return notes

    def sources(self, edge: int) -> Phrase:
        """Return the sources of the terms that give an edge, as a sentence lists them."""
        return listing_phrase([source_part(term.source) for term in self.terms or [] if term.edge & edge])
