"""The numbers that tell creatures of one kind apart. They are given so that none hints at a creature not yet seen."""

from collections.abc import Mapping, Set
from contextlib import suppress
from sys import intern

from msgspec import Struct

from wildtable.core import limits
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.dry_run import DryRun
from wildtable.core.game import Game
from wildtable.core.grammar import split
from wildtable.core.marks import SceneMark, none_of_it
from wildtable.core.names import fold, quoted
from wildtable.core.state import State
from wildtable.refusal import Refusal


class _GivenName(Struct, array_like=True):
    """An automatically numbered name. It may be reassigned until the creature with the id `holder` is renamed."""

    name: str
    holder: int
    met: bool = False
    """Whether the players have seen a creature by this name, after which it is never traded."""


NUMBERED_MARK = SceneMark("numbered", list[_GivenName], [], players_see=none_of_it)


def kind_and_number(name: str) -> tuple[str, int]:
    """Take a name apart: Rat 5 is the fifth of the kind Rat, and Rat is the first."""
    kind = name.rstrip("0123456789")
    return kind.rstrip()[: limits.NAME_LENGTH - 4] or name, int(name[len(kind) :] or 1)


def record_numbered(game: Game, creatures: list[Creature], written: str) -> None:
    """Note that the table named these creatures after the `written` name, so that it may trade their names.

    A number that is part of the written name is the Designer's, so the creature that has it is left out.
    """
    creatures = [each for each in creatures if each.name != written or not written[-1].isdigit()]
    names = {creature.name for creature in creatures}
    others = [given for given in NUMBERED_MARK.get(game) if given.name not in names]
    NUMBERED_MARK.set(game, others + [_GivenName(creature.name, creature.id) for creature in creatures])


def renumber(game: Game, seen: Set[int], party: Set[int], watched: bool) -> dict[str, str]:
    """Give each numbered foe that is seen for the first time the lowest number that the players haven't met.

    Return the new names by the old. Unless the scene is `watched`, a foe that is no longer seen counts as never met.
    """
    names, by_id = NUMBERED_MARK.get(game), {creature.id: creature for creature in game.creatures}
    for given in names:
        if given.holder not in by_id or by_id[given.holder].name != given.name:
            given.holder = 0  # it has left, or the Designer has renamed it
        given.met = given.holder in party or (given.met and (watched or given.holder in seen))
    in_use = {fold(creature.name) for creature in game.creatures}
    names = [given for given in names if given.holder or fold(given.name) not in in_use]
    unmet = sorted([given for given in names if not given.met], key=lambda given: kind_and_number(given.name))
    for given in unmet:
        if given.holder in seen:
            kind = kind_and_number(given.name)[0]
            lowest = next(each for each in unmet if not each.met and kind_and_number(each.name)[0] == kind)
            lowest.holder, given.holder, lowest.met = given.holder, lowest.holder, True
    NUMBERED_MARK.set(game, names)
    renames = {by_id[each.holder].name: each.name for each in unmet if each.holder}
    renames = {old: new for old, new in renames.items() if old != new}
    if renames:
        _rename_all(game, renames)
    return renames


def _rename_all(game: Game, renames: Mapping[str, str]) -> None:
    """Rename creatures all at once, and also in the command that is kept for a reroll or parry."""
    _rename_in(game, renames, game.rules.by_sides)
    if recall := game.recall:
        recall.before.creatures = [creature.copy() for creature in recall.before.creatures]
        _rename_in(recall.before, renames, game.rules.by_sides)
        recall.before.marks = {**recall.before.marks, NUMBERED_MARK.key: game.marks[NUMBERED_MARK.key]}
        with DryRun(game, game.chance):
            game.restore(recall.before)
            for action in (recall.action, *recall.amends):
                action.typed = with_new_names(game, action.typed, renames)


def _rename_in(state: State, renames: Mapping[str, str], by_sides: bool) -> None:
    for creature in state.creatures:
        creature.name = intern(renames.get(creature.name, creature.name))
    if not by_sides:
        state.order = tuple(renames.get(turn, turn) for turn in state.order)
        state.turn = renames.get(state.turn, state.turn)


def traded_names(before: State, now: State) -> dict[str, str]:
    """Return the creatures' new names by their old, if any name has passed from one creature to another."""
    names = {creature.id: creature.name for creature in now.creatures}
    renames = {was.name: names[was.id] for was in before.creatures if names.get(was.id, was.name) != was.name}
    return {} if renames.keys().isdisjoint(renames.values()) else renames


def with_new_names(game: Game, command: str, renames: Mapping[str, str]) -> str:
    """Return a command that means the same in a game whose creatures have been renamed.

    A weapon or the like may share a creature's name, so a word stays if the command can be read only with it.
    """
    folded, words = {fold(old): quoted(new) for old, new in renames.items()}, split(command)
    old = [word.text if word.key else f'"{word.text}"' for word in words]
    new = [folded.get(fold(word.text), same) for word, same in zip(words, old, strict=True)]
    changed = [index for index in range(len(words)) if new[index] != old[index]]
    all_but_one = [[*new[:index], old[index], *new[index + 1 :]] for index in reversed(changed)]
    for line in map(" ".join, [new, *all_but_one] if changed else []):
        with suppress(Refusal):
            read_command(game, line)
            return line
    return command
