"""Dice that people throw for themselves. A command stops at the first such roll, and is run again once it is in."""

from collections.abc import Callable
from random import Random

from wildtable.core.chance import DESIGNER, Chance, TableDice
from wildtable.dice import Expression
from wildtable.multiplayer.queue_state import Held
from wildtable.multiplayer.seats import Seat
from wildtable.refusal import Refusal

_SPOKEN = {"1d20": "d20", "2d20kh1": "d20 twice, keep the higher", "2d20kl1": "d20 twice, keep the lower"}


class Unthrown(Exception):
    """Somebody has to pick up their dice."""

    def __init__(self, chance: "RealDice", dice: Expression) -> None:
        self.who, self.label, self.dt = chance.who, chance.label, chance.dt
        self.sides = chance.missing
        self.so_far = chance.so_far
        self.words = _SPOKEN.get(dice.text, dice.text)
        if chance.replaying:
            self.words = " and ".join(f"d{sides}" for sides in self.sides)


class RealDice(Chance):
    def __init__(self, rng: Random, held: Held, owner: Callable[[int, int], Seat | None], allowed: bool) -> None:
        """`owner` gives the seat that throws one creature's dice about another, or None if the table is to."""
        super().__init__()
        for _ in held.faces:
            rng.random()  # or the table's next die would fall just as its first did
        self.so_far: list[int] = []
        self.missing: list[int] = []
        self.replaying = False
        self._table = TableDice(rng, held.faces)
        self._held, self._owner, self._allowed = held, owner, allowed
        self._own, self._answer = list(held.own_faces), list(held.answer)

    def ask(
        self,
        who: int,
        label: str,
        dice: Expression,
        cuts: tuple[int, ...] = (),
        about: int = DESIGNER,
        dt: int | None = None,
    ) -> int:
        self._table.label, answers, kept = label, len(self._answer), len(self.kept)
        total = super().ask(who, label, dice, cuts, about, dt)
        if self.missing:
            self.replaying = len(self.kept) < kept
            raise Unthrown(self, dice)
        if len(self._answer) < answers:
            self._answer = []  # spare faces are not for the next roll
        return total

    def draw(self, sides: int) -> int:
        if not self._table.faces and (seat := self._owner(self.who, self.about)):
            if self._answer:
                self._table.faces.append(self._answer.pop(0))
            elif self._own and seat.id == self._held.seat:
                self._table.faces.append(self._own.pop(0))
            elif (self._allowed or seat.designer) and seat.real_dice and seat.id not in self._held.unthrown:
                self.missing.append(sides)
                return (sides + 1) // 2  # a stand-in, to find out what other dice this roll takes
        self.so_far.append(self._table.draw(sides))
        return self.so_far[-1]

    @property
    def own_left(self) -> list[int]:
        return self._own


def check_faces(faces: list[int], sides: list[int]) -> None:
    if len(faces) != len(sides):
        raise Refusal(f"That roll takes {len(sides)} of your dice, not {len(faces)}.")
    for face, most in zip(faces, sides, strict=True):
        if not 1 <= face <= most:
            raise Refusal(f"A d{most} has no {face}.")
