"""Everything about a scene that commands change. It is small and plain, and copied by hand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mypy_extensions import mypyc_attr

from wildtable.core.creature import Creature
from wildtable.core.plain_data import CreatureData, RecallData, StateData

if TYPE_CHECKING:
    from wildtable.core.actions import Action
    from wildtable.core.amends import Amend
    from wildtable.core.chance import Throw


@mypyc_attr(acyclic=True)
class Offer:
    """A verb that the last action has made available to one creature, or to the Designer about one creature."""

    def __init__(self, verb: str, actor: int, target: int = 0, detail: Any = "", fleeting: bool = False) -> None:
        self.verb = verb
        self.actor = actor
        self.target = target
        self.detail = detail  # any plain data that the answer needs
        self.fleeting = fleeting  # whether it amends the last command, in which case even a reaction closes it

    def dump(self) -> list[Any]:
        return [self.verb, self.actor, self.target, self.detail, self.fleeting]


class State:
    def __init__(self) -> None:
        self.creatures: list[Creature] = []  # in scene order; the list is replaced, never changed in place
        self.last_id = 0
        self.clock = 0  # seconds
        self.round: int = 0  # 0 outside a fight
        self.order: tuple[str, ...] = ()  # the names of the turns, which are sides or creatures
        self.initiative: dict[str, list[int]] = {}  # each turn's roll and tie-breaker, by `turns.initiative_key`
        self.turn = ""
        self.offers: tuple[Offer, ...] = ()
        self.recall: AmendableCommand | None = None
        self.open_doors: tuple[int, ...] = ()  # indexes into the scene's walls
        self.hazards: tuple[str, ...] = ()  # the names of squares that play has made dangerous ground
        self.marks: dict[str, Any] = {}

    def copy_from(self, other: State) -> None:
        """Copy everything from another state except its creatures."""
        self.last_id, self.clock, self.round = other.last_id, other.clock, other.round
        self.order, self.turn, self.offers, self.recall = other.order, other.turn, other.offers, other.recall
        self.open_doors, self.hazards, self.marks = other.open_doors, other.hazards, other.marks
        self.initiative = other.initiative

    def creature(self, id: int) -> Creature | None:
        """Return the creature with that id, if it is in the scene."""
        for creature in self.creatures:
            if creature.id == id:
                return creature
        return None

    def dump(self) -> StateData:
        """Return the state as plain data, which `load_state.load` reads back."""
        data: StateData = {
            "creatures": [_dump(creature) for creature in self.creatures],
            "last_id": self.last_id,
            "clock": self.clock,
            "round": self.round,
            "order": list(self.order),
            "turn": self.turn,
            "offers": [offer.dump() for offer in self.offers],
            "recall": self.recall.dump() if self.recall else None,
            "open_doors": list(self.open_doors),
            "hazards": list(self.hazards),
            "marks": self.marks,
        }
        if self.initiative:
            data["initiative"] = self.initiative
        return data


def _dump(creature: Creature) -> CreatureData:
    return {
        "id": creature.id,
        "name": creature.name,
        "side": creature.side,
        "at": creature.at,
        "fields": creature.sheet.fields,
        "hp": creature.hp,
        "temp_hp": creature.temp_hp,
        "ap": creature.ap,
        "done": list(creature.done),
        "done_before": list(creature.done_before),
        "hurt_by": list(creature.hurt_by),
        "marks": creature.marks,
        "effects": [effect.dump() for effect in creature.effects],
    }


class Snapshot(State):
    """A state to go back to. Going back reuses the same creature objects, so actions that hold them stay valid."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.copy_from(state)
        self.originals = state.creatures
        self.creatures = [creature.frozen() for creature in state.creatures]


class AmendableCommand:
    """The last command with its dice and the state before it, kept while somebody may still amend it."""

    def __init__(self, before: Snapshot, action: Action, throws: list[Throw], amends: tuple[Amend, ...]) -> None:
        self.before = before
        self.action = action
        self.throws = throws
        self.amends = amends  # the amendments that have been made so far

    def dump(self) -> RecallData:
        data: RecallData = {
            "before": self.before.dump(),
            "command": self.action.text(),
            "throws": [throw.dump() for throw in self.throws],
            "amends": [amend.text() for amend in self.amends],
        }
        if self.action.aside:
            data["aside"] = True
        return data
