"""Where the rules get their dice.

The rules only ask for totals. At the table the answer comes from faces that were typed or rolled. For exact odds, an
action is run once for each answer that matters.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core import limits
from wildtable.dice import Expression, Source
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.creature import Creature

DESIGNER: Final = 0  # used in place of a creature's id, for dice that belong to no creature
ANEW: Final = 0  # used in place of a kept face, to have that die thrown again


@mypyc_attr(acyclic=True)
class Throw:
    """One die as it fell. It is labelled, so that an amended command can find the same die again."""

    def __init__(self, who: int, label: str, about: int, sides: int, face: int) -> None:
        self.who = who
        self.label = label
        self.about = about
        self.sides = sides
        self.face = face

    def dump(self) -> list[int | str]:
        return [self.who, self.label, self.about, self.sides, self.face]


@mypyc_attr(allow_interpreted_subclasses=True)
class Chance(Source):
    """Answers the rules' requests for dice. A subclass overrides `draw`, or `answer` to give totals without faces."""

    def __init__(self) -> None:
        # These four describe the present request. See `ask`.
        self.who = DESIGNER
        self.label = ""
        self.about = DESIGNER
        self.dt: int | None = None  # shown to a person who is asked to throw the dice
        self.explains = False  # whether to fill in `shown`
        self.shown = ""  # the faces behind the last answer
        self.throws: list[Throw] | None = None  # every die so far, or None if they are not being recorded
        self.kept: list[Throw] = []  # while a command is amended, the dice that are kept from before

    def ask(
        self,
        who: int,
        label: str,
        dice: Expression,
        cuts: tuple[int, ...] = (),
        about: int = DESIGNER,
        dt: int | None = None,
    ) -> int:
        """Return the total of `dice`.

        `who` is the id of the creature that rolls, and `about` is that of the creature whom the roll affects. With
        `cuts`, the caller needs to know only which of those totals the roll reaches.
        """
        self.who, self.label, self.about, self.dt = who, label, about, dt
        if self.kept and any(self._asks_for(throw) for throw in self.kept):
            return self.throw(dice)
        return self.answer(dice, cuts)

    def answer(self, dice: Expression, cuts: tuple[int, ...]) -> int:
        """Return a total for dice of which none is kept from before."""
        return self.throw(dice)

    def advance(self) -> bool:
        """In a dry run, move on to the next way that the dice could go. Return False if there is none."""
        return False

    def apart(self, creatures: list[Creature]) -> list[Creature]:
        """Say that what happens next to each of these creatures doesn't affect the others, and return those to go on
        with.

        Play returns them all. Exact odds follow one at a time, which is far quicker.
        """
        return creatures

    def throw(self, dice: Expression) -> int:
        """Return a total by drawing each face."""
        if not self.explains:
            return dice.total(self)
        roll = dice.roll(self)
        self.shown = roll.shown
        return roll.total

    def face(self, sides: int) -> int:
        face = self._take_kept(sides) if self.kept else ANEW
        if face == ANEW:
            face = self.draw(sides)
        if self.throws is not None:
            if len(self.throws) >= limits.DICE_THROWN:
                raise Refusal(f"One command throws at most {limits.DICE_THROWN:,} dice.")
            self.throws.append(Throw(self.who, self.label, self.about, sides, face))
        return face

    def draw(self, sides: int) -> int:
        """Return a new face, from 1 to `sides`."""
        raise NotImplementedError

    def _asks_for(self, throw: Throw) -> bool:
        return throw.who == self.who and throw.about == self.about and throw.label == self.label

    def _take_kept(self, sides: int) -> int:
        for index, throw in enumerate(self.kept):
            if throw.sides == sides and self._asks_for(throw):
                return self.kept.pop(index).face
        return ANEW


@mypyc_attr(allow_interpreted_subclasses=True)
class TableDice(Chance):
    """Gives the faces that people threw at the table, in order, and random faces when those run out."""

    def __init__(self, rng: Random, faces: Sequence[int] = ()) -> None:
        super().__init__()
        self.random = rng.random
        self.faces = list(faces)

    def draw(self, sides: int) -> int:
        if not self.faces:
            return int(self.random() * sides) + 1
        face = self.faces.pop(0)
        if not 1 <= face <= sides:
            raise Refusal(f"The {self.label} takes a d{sides}, which has no {face}.")
        return face
