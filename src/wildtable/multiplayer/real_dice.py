"""Dice that people throw for themselves. A command stops at the first such roll, and is run again once it is in."""

from wildtable.core.actions import Action
from wildtable.core.amends import Amend
from wildtable.core.attacks import Attacking
from wildtable.core.chance import DESIGNER, Chance, TableDice
from wildtable.core.log import GUARD
from wildtable.dice import Expression
from wildtable.multiplayer.queue_state import DiceRequest, HeldCommand
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.refusal import Refusal

_IN_WORDS = {"1d20": "d20", "2d20kh1": "d20 twice, keep the higher", "2d20kl1": "d20 twice, keep the lower"}


class DiceNeeded(Exception):
    """A command has come to a roll that somebody throws by hand. `roller` is the id of the creature that rolls."""

    def __init__(self, roller: int, label: str, dice_in_words: str, sides: list[int], dt: int | None) -> None:
        self.roller = roller
        self.label = label
        self.dice_in_words = dice_in_words
        self.sides = sides
        self.dt = dt


class RealDice(Chance):
    """Replays the faces that a command has so far, rolls what the table may, and raises `DiceNeeded` for the rest."""

    def __init__(self, shared: SharedTable, held: HeldCommand) -> None:
        super().__init__()
        rng = shared.table.dice()
        for _ in held.faces:
            rng.random()  # or the table's next die would fall just as its first did
        self.faces_so_far: list[int] = []
        self.own_faces_left = list(held.own_faces)
        self._shared, self._held = shared, held
        self._table_dice = TableDice(rng, held.faces)
        self._answer = list(held.answer)
        self._missing_sides: list[int] = []

    def ask(
        self,
        who: int,
        label: str,
        dice: Expression,
        cuts: tuple[int, ...] = (),
        about: int = DESIGNER,
        dt: int | None = None,
    ) -> int:
        self._table_dice.label, answers, kept = label, len(self._answer), len(self.kept)
        total = super().ask(who, label, dice, cuts, about, dt)
        if self._missing_sides:
            if len(self.kept) < kept:  # a reroll keeps some of the roll's dice, so only the others are asked for
                words = " and ".join(f"d{sides}" for sides in self._missing_sides)
            else:
                words = _IN_WORDS.get(dice.text, dice.text)
            raise DiceNeeded(self.who, self.label, words, self._missing_sides, self.dt)
        if len(self._answer) < answers:
            self._answer = []  # spare faces are not for the next roll
        return total

    def draw(self, sides: int) -> int:
        given = self._table_dice.faces
        if not given and (seat := self._seat_that_may_throw()):
            if self._answer:
                given.append(self._answer.pop(0))
            elif self.own_faces_left and seat.id == self._held.seat:
                given.append(self.own_faces_left.pop(0))
            elif self._throws_by_hand(seat):
                self._missing_sides.append(sides)
                return (sides + 1) // 2  # a placeholder, to find out what other dice this roll takes
        self.faces_so_far.append(self._table_dice.draw(sides))
        return self.faces_so_far[-1]

    def _seat_that_may_throw(self) -> Seat | None:
        """Return the seat that the present roll belongs to, or None if the table must roll it.

        For a player to wait on the dice of somebody unseen, or to throw damage against them, would give them away.
        """
        shared = self._shared
        seat = _seat_of(shared, self.who)
        in_view = {self.who, self.about} <= {DESIGNER, *shared.known.seen}
        return seat if in_view or (seat.designer and shared.seats[self._held.seat].designer) else None

    def _throws_by_hand(self, seat: Seat) -> bool:
        allowed = seat.designer or self._shared.queue_state.real_dice
        return allowed and seat.real_dice and seat.id not in self._held.rolled_by_table


def _seat_of(shared: SharedTable, roller: int) -> Seat:
    creature = shared.table.game.creature(roller)
    return shared.seats.owner(creature) if creature else shared.seats.designer


def dice_request(shared: SharedTable, needed: DiceNeeded, action: Action) -> DiceRequest:
    """Word the request for a roll. It leaves out the DT where that would tell a player a secret defense."""
    seat, creature = _seat_of(shared, needed.roller), shared.table.game.creature(needed.roller)
    original = action.amended if isinstance(action, Amend) else action
    target = original.target if isinstance(original, Attacking) else None
    text = needed.dice_in_words
    if needed.dt is not None and (seat.designer or target is None or shared.known.shows(target.id, GUARD)):
        text += f", DT {needed.dt}"
    return DiceRequest(seat.id, creature.name if creature else None, needed.label, text, needed.sides)


def check_faces(faces: list[int], sides: list[int]) -> None:
    """Refuse faces that the requested dice couldn't show."""
    if len(faces) != len(sides):
        raise Refusal(f"That roll takes {len(sides)} of your dice, not {len(faces)}.")
    for face, highest in zip(faces, sides, strict=True):
        if not 1 <= face <= highest:
            raise Refusal(f"A d{highest} has no {face}.")
