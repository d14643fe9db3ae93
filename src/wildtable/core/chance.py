"""Where the rules get their dice.

The rules only ask questions. Live play answers with faces, typed or rolled; exact odds runs an action once for each
answer that matters.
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

DESIGNER: Final = 0  # in place of a creature's id: dice that are no creature's
ANEW: Final = 0  # in place of a kept face: throw this die again


@mypyc_attr(acyclic=True)
class Throw:
    """One die as it fell, labelled so that a replay can find it again."""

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
    """A subclass gives `draw`, and may answer whole questions in `answer` without drawing any face."""

    def __init__(self) -> None:
        self.who = DESIGNER  # whose dice the present question is,
        self.label = ""  # what it is for,
        self.about = DESIGNER  # whom it befalls, if that is someone else,
        self.dt: int | None = None  # and the DT, for a person who is asked to roll it
        self.explains = False  # whether to fill `shown`
        self.shown = ""  # the faces behind the last answer
        self.throws: list[Throw] | None = None  # every die so far, when they are being noted
        self.kept: list[Throw] = []  # in a replay, the dice that stand

    def ask(
        self,
        who: int,
        label: str,
        dice: Expression,
        cuts: tuple[int, ...] = (),
        about: int = DESIGNER,
        dt: int | None = None,
    ) -> int:
        """The total of `dice`. With `cuts`, the asker cares only which of those totals it reaches."""
        self.who, self.label, self.about, self.dt = who, label, about, dt
        if self.kept and any(self._asks_for(throw) for throw in self.kept):
            return self.throw(dice)
        return self.answer(dice, cuts)

    def answer(self, dice: Expression, cuts: tuple[int, ...]) -> int:
        return self.throw(dice)

    def advance(self) -> bool:
        """In a dry run, move on to the next way that the dice could go. Return False if there is none."""
        return False

    def apart(self, creatures: list[Creature]) -> list[Creature]:
        """Creatures whose fates don't touch each other's, so that odds can take them one at a time."""
        return creatures

    def throw(self, dice: Expression) -> int:
        """Answer face by face."""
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
        """A new face, from 1 to `sides`."""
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
    """The faces that were thrown at the table, in order, and random ones when those run out."""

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
