"""A creature: its sheet, which is shared and never changed, and the few values that change in play."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import mypyc_attr

from wildtable.dice import Expression
from wildtable.grid.squares import FEET

if TYPE_CHECKING:
    from wildtable.core.effects import Condition, Effect
    from wildtable.core.modifiers import Modifier
    from wildtable.core.plain_data import Fields

# A condition's flags say what it means, for code that doesn't know the condition by name.
DEAD: Final = 1
HELPLESS: Final = 2  # it takes no action and blocks no sight
LYING: Final = 4
DOWN: Final = 8  # it is in one of the states of 0 HP
DYING: Final = 16  # it will die unless something is done
AFRAID: Final = 32  # it can't step closer to the effect's source
NUMB: Final = 64  # damage has no effect on it
OWN_FLAGS: Final = 256  # this bit and those above are for a game's own use


@mypyc_attr(allow_interpreted_subclasses=True)
class Attack:
    """One way to attack, with a weapon or with a part of the body."""

    def __init__(
        self, name: str, weapon: str, dice: Expression, type: str, skills: tuple[str, ...], reach: int = FEET
    ) -> None:
        self.name = name
        self.weapon = weapon
        self.dice = dice
        self.type = type
        self.skills = skills
        self.reach = reach  # in feet
        self.ranged = reach > FEET
        self.cost = 1
        self.diameter = 0  # in feet, if it covers an area
        self.modifiers: tuple[Modifier, ...] = ()
        self.alone: tuple[Attack, ...] = (self,)  # the `choices` of a deed that uses just this attack


@mypyc_attr(allow_interpreted_subclasses=True)
class Sheet:
    """All that is worked out from a creature's fields. A game's subclass adds its own numbers."""

    def __init__(self, fields: Fields, max_hp: int, speed: int) -> None:
        self.fields = fields  # as a scene would write them, without name, side and square
        self.max_hp: int = fields.get("hp", max_hp)
        self.speed: int = fields.get("speed", speed)
        self.player: bool = fields.get("player", False)
        self.hidden: bool = fields.get("hidden", False)
        self.modifiers: tuple[Modifier, ...] = ()
        self.attacks: tuple[Attack, ...] = ()  # the attacks that it has in hand
        self.extras: dict[str, object] = {}  # what each module works out from the fields


class Creature:
    """One creature in a scene. Its values are replaced and never changed in place, so copying it is cheap."""

    def __init__(self, id: int, name: str, side: str, at: int, sheet: Sheet) -> None:
        self.id = id
        self.name = name
        self.side = side
        self.at = at
        self.sheet = sheet
        self.hp = sheet.max_hp
        self.temp_hp = 0
        self.ap = 0  # what it has left to spend, whatever the game calls it
        self.done: tuple[str, ...] = ()  # its actions since its turn began
        self.done_before: tuple[str, ...] = ()  # its actions in the round before that
        self.hurt_by: tuple[int, ...] = ()  # the ids of those who have damaged it this round
        self.marks: dict[str, Any] = {}  # a book's own plain data, which only `mark` may change
        self.effects: tuple[Effect, ...] = ()
        # `refresh` works these four out from the sheet and the effects.
        self.flags = 0
        self.hears = 0
        self.modifiers = sheet.modifiers
        self.modified_stats = -1  # every stat that one of `modifiers` changes, or all until the first `refresh`
        self._frozen: Creature | None = None

    def copy(self) -> Creature:
        copy = Creature(self.id, self.name, self.side, self.at, self.sheet)
        copy.copy_from(self)
        return copy

    def frozen(self) -> Creature:
        """Return a copy that must never be changed. The same copy is returned until the creature changes."""
        copy = self._frozen
        if copy is None or not self._is_same_as(copy):
            copy = self._frozen = self.copy()
        return copy

    def _is_same_as(self, other: Creature) -> bool:
        return (
            (self.ap == other.ap and self.hp == other.hp and self.temp_hp == other.temp_hp and self.at == other.at)
            and (self.done is other.done and self.done_before is other.done_before and self.hurt_by is other.hurt_by)
            and (self.marks is other.marks and self.effects is other.effects and self.sheet is other.sheet)
            and (self.name == other.name and self.side == other.side)
        )

    def copy_from(self, other: Creature) -> None:
        self.name, self.side, self.at, self.sheet = other.name, other.side, other.at, other.sheet
        self.hp, self.temp_hp, self.ap = other.hp, other.temp_hp, other.ap
        self.done, self.done_before, self.hurt_by = other.done, other.done_before, other.hurt_by
        self.marks, self.effects = other.marks, other.effects
        self.flags, self.hears, self.modifiers = other.flags, other.hears, other.modifiers
        self.modified_stats = other.modified_stats

    def is_(self, flags: int) -> bool:
        """Return whether any of its conditions has any of these flags."""
        return self.flags & flags != 0

    @property
    def dead(self) -> bool:
        return self.flags & DEAD != 0

    @property
    def up(self) -> bool:
        """Whether it is still in the fight: awake, and in none of the states of 0 HP."""
        return self.flags & (DEAD | HELPLESS | DOWN) == 0

    def times(self, action: str) -> int:
        """Return how often it has taken that action since its turn began."""
        return occurrences(self.done, action)

    def count(self, key: str) -> int:
        """Return a mark that is a number, or 0 if it is not set."""
        number: int = self.marks.get(key, 0)
        return number

    def mark(self, key: str, value: Any) -> None:
        """Keep some plain data with the creature. An empty value removes the mark."""
        self.marks = marked(self.marks, key, value)

    def record(self, key: str, number: int) -> None:
        """Mark a number, even if it is 0."""
        self.marks = {**self.marks, key: number}

    def effect(self, kind: Condition) -> Effect | None:
        """Return its effect of that kind, if it has one."""
        for effect in self.effects:
            if effect.kind is kind:
                return effect
        return None

    def has(self, kind: Condition) -> bool:
        return self.effect(kind) is not None

    def has_effect(self, effect: Effect) -> bool:
        """Return whether it still has that very effect."""
        return any(own is effect for own in self.effects)

    def gain(self, effect: Effect) -> None:
        """Add an effect, in place of any that the new one supersedes."""
        kept = [old for old in self.effects if not effect.kind.supersedes(effect, old)]
        kept.insert(sum(old.kind.rank <= effect.kind.rank for old in kept), effect)
        self.refresh(self.sheet, kept)

    def swap(self, old: Effect, new: Effect) -> None:
        self.refresh(self.sheet, [new if effect is old else effect for effect in self.effects])

    def drop(self, old: Effect) -> None:
        """Remove one effect, without logging it."""
        self.refresh(self.sheet, [effect for effect in self.effects if effect is not old])

    def lose(self, kind: Condition) -> None:
        """Remove every effect of a kind, without logging it."""
        if self.has(kind):
            self.refresh(self.sheet, [effect for effect in self.effects if effect.kind is not kind])

    def refresh(self, sheet: Sheet, effects: list[Effect]) -> None:
        """Give it a sheet and effects, and work out its flags and modifiers from them."""
        self.sheet, self.effects = sheet, tuple(effects)
        self.flags, self.hears, self.modifiers = 0, 0, sheet.modifiers
        for effect in effects:
            self.flags |= effect.kind.flags
            self.hears |= effect.kind.hears | effect.kind.ends
            if modifiers := effect.kind.modifiers_of(effect):
                self.modifiers += modifiers
        self.modified_stats = 0
        for modifier in self.modifiers:
            self.modified_stats |= modifier.stats


def occurrences(actions: tuple[str, ...], action: str) -> int:
    """Count an action among some. When compiled, this loop is several times as fast as `tuple.count`."""
    found = 0
    for each in actions:
        if each == action:
            found += 1
    return found


def marked(marks: dict[str, Any], key: str, value: Any) -> dict[str, Any]:
    """Return a copy of `marks` with one of them changed. An empty value removes it."""
    changed = marks.copy()
    if value:
        changed[key] = value
    else:
        changed.pop(key, None)
    return changed
