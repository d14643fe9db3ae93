"""A scene in play: its state, with the setup, board, dice and log that the rules work with."""

from __future__ import annotations

from collections.abc import Callable
from sys import intern
from typing import TYPE_CHECKING, Any, TypeVar

from wildtable.core import limits
from wildtable.core.chance import Chance
from wildtable.core.creature import AFRAID, Creature, marked
from wildtable.core.errors import did_you_mean
from wildtable.core.log import log_line
from wildtable.core.log_lines import LogLine
from wildtable.core.names import fold
from wildtable.core.plain_data import Fields
from wildtable.core.state import Offer, Snapshot, State
from wildtable.grid.board import Board
from wildtable.grid.ground import GROUND_NAMES
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.amends import Amend
    from wildtable.core.checks import Check
    from wildtable.core.setup import Setup

T = TypeVar("T")


class Game(State):
    """The state of one scene, joined to its setup. Actions change it, and it does no input or output."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.setup = setup
        self.rules = setup.rules
        self.modules = setup.modules
        self.open_doors = setup.layout.doors_open_at_first
        self.board: Board = setup.board(self.open_doors)
        self.brief_refusals = False  # when only bots are playing, a refusal needn't work out its reasons
        # The values below last for one command.
        self.chance = Chance()
        self.logging = False  # whether anybody will read the log; simulation and odds skip the wording
        self.log: list[LogLine] = []
        self.trails: dict[int, list[int]] = {}  # while logging, the squares that each creature has passed through
        self.check: Check | None = None  # the last check that was made
        self.amends: tuple[Amend, ...] = ()  # while a command is played again, the amendments to it
        self.roster_changed = False  # whether somebody has come, gone or changed sides; see `turns.update_order`
        self.damage_taken: dict[int, int] | None = None  # by creature id, while the odds are counting it
        self.depth = 0  # how many effects deep the present event is

    def snapshot(self) -> Snapshot:
        """Return the present state, for `restore` to go back to."""
        return Snapshot(self)

    def restore(self, snapshot: Snapshot) -> None:
        if snapshot.open_doors is not self.open_doors or snapshot.hazards is not self.hazards:
            self.hazards = snapshot.hazards
            self.set_doors(snapshot.open_doors)
        self.copy_from(snapshot)
        self.creatures = snapshot.originals
        for creature, saved in zip(self.creatures, snapshot.creatures):  # noqa: B905 (`strict` is slow when compiled)
            creature.copy_from(saved)

    def set_doors(self, open_doors: tuple[int, ...]) -> None:
        self.open_doors = open_doors
        self.board = self.setup.board(open_doors, self.hazards)

    def set_hazards(self, squares: tuple[str, ...]) -> None:
        self.hazards = squares
        self.set_doors(self.open_doors)

    def say(self, kind: str, template: str, *values: object) -> None:
        """Write a line of the log, if one is being kept. The `log` module says what the values may be."""
        if self.logging:
            self.log.append(log_line(kind, template, *values))

    def credit_lines(self, first: int, speaker: Creature) -> None:
        """Mark the log's lines from that index on as written for a creature, unless they are marked already."""
        if self.logging:
            self.log[first:] = [LogLine(line.kind, line.parts, line.speaker or speaker.id) for line in self.log[first:]]

    def explaining(self, work: Callable[[], T]) -> T:
        """Return the result of some work that changes nothing, during which tallies keep their reasons."""
        logging, self.logging = self.logging, True
        try:
            return work()
        finally:
            self.logging = logging

    def mark(self, key: str, value: Any) -> None:
        """Keep some plain data with the scene. An empty value removes the mark. See `SceneMark` for who may see it."""
        self.marks = marked(self.marks, key, value)

    # Turns

    @property
    def fighting(self) -> bool:
        return self.round > 0

    def turn_name(self, creature: Creature) -> str:
        """Return the name of a creature's turn: its side's where sides take turns, and otherwise its own."""
        return creature.side if self.rules.by_sides else creature.name

    def on_turn(self, creature: Creature) -> bool:
        return (creature.side if self.rules.by_sides else creature.name) == self.turn

    def in_turn(self, turn: str) -> list[Creature]:
        """Return the creatures, living or dead, that share the turn of that name."""
        if self.rules.by_sides:
            return [creature for creature in self.creatures if creature.side == turn]
        for creature in self.creatures:
            if creature.name == turn:
                return [creature]
        return []

    def sides(self) -> list[str]:
        """Return the sides, in the order of their first creatures."""
        return list(dict.fromkeys([creature.side for creature in self.creatures]))

    def winner(self) -> str:
        """Return the only side with anybody up and above 0 HP (A12), or "" if there is no such side or no fight."""
        side = ""
        for creature in self.creatures:
            if creature.hp and creature.up:
                if side and side != creature.side:
                    return ""
                side = creature.side
        return side if self.round else ""

    # Offers

    def offer(self, offer: Offer) -> None:
        self.offers += (offer,)

    def offered(self, verb: str, actor: Creature) -> Offer | None:
        """Return the latest open offer of that verb to that creature."""
        for offer in reversed(self.offers):
            if offer.actor == actor.id and offer.verb == verb:
                return offer
        return None

    def withdraw(self, taken: Offer) -> None:
        self.offers = tuple([offer for offer in self.offers if offer is not taken])

    # Creatures

    def find(self, name: str) -> Creature | None:
        """Return the creature of that name, in any letter case, or None. `game[name]` refuses the name instead."""
        folded = fold(name)
        for creature in self.creatures:
            if fold(creature.name) == folded:
                return creature
        return None

    def __getitem__(self, name: str) -> Creature:
        creature = self.find(name)
        if creature is None:
            raise Refusal(
                f"Nobody here is called “{name}”.{did_you_mean(name, [other.name for other in self.creatures])}"
            )
        return creature

    def anybody_is(self, flags: int) -> bool:
        """Return whether any creature has a condition with any of these flags."""
        found = 0
        for creature in self.creatures:
            found |= creature.flags
        return found & flags != 0

    def allies(self, creature: Creature) -> list[Creature]:
        """Return the other living creatures of its side."""
        return [c for c in self.creatures if c.side == creature.side and c is not creature and not c.dead]

    def foes(self, creature: Creature) -> list[Creature]:
        """Return the living creatures of every other side."""
        return [other for other in self.creatures if other.side != creature.side and not other.dead]

    def occupant(self, square: int) -> Creature | None:
        """Return the creature on a square. The dead take up no room."""
        for creature in self.creatures:
            if creature.at == square and not creature.dead:
                return creature
        return None

    def no_room(self, square: int) -> str:
        """Return why nobody can be put on a square, or "" if somebody can."""
        if not self.board.enterable(square):
            return f"{self.board.name(square)} is {GROUND_NAMES[self.board.ground[square]]}, where nobody can stand."
        if occupant := self.occupant(square):
            return f"{occupant.name} is already at {self.board.name(square)}."
        return ""

    def add(self, name: str, side: str, at: int, fields: Fields) -> Creature:
        """Bring in a new creature, unhurt and fed. Whoever's turn it is keeps the turn."""
        creature = Creature(self.last_id + 1, intern(name), intern(side), at, self.setup.sheet(fields))
        self._admit(creature)
        self.rules.arrive(self, creature)
        return creature

    def add_from_scene(self, traveller: Creature, origin: Game, at: int) -> Creature:
        """Bring in a creature from another scene as it is. Its timers keep the time that they had left."""
        creature = Creature(self.last_id + 1, traveller.name, traveller.side, at, traveller.sheet)
        creature.hp, creature.temp_hp, creature.marks = traveller.hp, traveller.temp_hp, traveller.marks
        shift = self.clock - origin.clock
        effects = [
            # Ids belong to a scene, so an effect loses its source, and fear of that source ends.
            old.moved_to(self.setup.condition(old.kind.name), 0, shift)
            for old in traveller.effects
            if not old.kind.flags & AFRAID
        ]
        creature.refresh(self.setup.sheet(traveller.sheet.fields), effects)
        self._admit(creature)
        return creature

    def _admit(self, creature: Creature) -> None:
        if len(self.creatures) >= limits.CREATURES:
            raise Refusal(f"A scene holds at most {limits.CREATURES} creatures.")
        if other := self.find(creature.name):
            raise Refusal(f"There is already a creature called {other.name}. Each needs a name of its own.")
        if unfit := self.no_room(creature.at):
            raise Refusal(unfit)
        creature.side = self.side_called(creature.side)
        turn = self.turn_name(creature)
        if turn != self.turn and turn in self.order and not self.in_turn(turn):  # that place was an earlier namesake's
            self.order = tuple([other for other in self.order if other != turn])
        self.last_id = creature.id
        self.creatures = [*self.creatures, creature]
        if self.fighting:
            self.roster_changed = True
            self.rules.begin_fight(self, creature)

    def side_called(self, name: str) -> str:
        """Return a side's name as the scene already spells it."""
        return next((side for side in self.sides() if fold(side) == fold(name)), name)

    def remove(self, gone: Creature) -> None:
        """Take a creature out of the scene. If it is that creature's turn, the turn passes on as the command ends."""
        self.roster_changed = True
        self.creatures = [creature for creature in self.creatures if creature is not gone]
        self.offers = tuple([offer for offer in self.offers if gone.id not in (offer.actor, offer.target)])

    def rename(self, creature: Creature, name: str) -> None:
        """Give a creature another name, keeping its place in the order of turns."""
        old = self.turn_name(creature)
        creature.name = name
        new = self.turn_name(creature)
        self.order = tuple([new if turn == old else turn for turn in self.order if turn != new or turn == old])
        if self.turn == old:
            self.turn = new

    def rewrite(self, creature: Creature, changes: Fields) -> None:
        """Change some of a creature's fields, where None removes a field. Refuse if the new sheet would be illegal."""
        creature.refresh(self.setup.rewritten(creature.sheet, changes), list(creature.effects))
        creature.hp = min(creature.hp, creature.sheet.max_hp)
